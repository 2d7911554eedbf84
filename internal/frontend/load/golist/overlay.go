package golist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opvet/opvet/internal/support/cache"
)

// Overlay is the content that stands in for files on disk, by absolute path. Nil content is a file
// that counts as deleted.
type Overlay map[string][]byte

// overlayFile is what the go command's -overlay flag names.
type overlayFile struct{ Replace map[string]string }

// ReadFile is os.ReadFile through the overlay.
func (o Overlay) ReadFile(path string) ([]byte, error) {
	text, replaced := o[path]
	switch {
	case !replaced:
		return os.ReadFile(path)
	case text == nil:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return text, nil
}

// ReadInto is ReadFile into a buffer, whose content it replaces.
func (o Overlay) ReadInto(buffer *bytes.Buffer, path string) error {
	buffer.Reset()
	if _, replaced := o[path]; replaced {
		text, err := o.ReadFile(path)
		buffer.Write(text)
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = buffer.ReadFrom(file)
	return errors.Join(err, file.Close())
}

// overlayFlag matches the flag in GOFLAGS, whose members may be quoted as a whole.
var overlayFlag = regexp.MustCompile(`(?:^|\s)(?:--?overlay=(\S*)|"--?overlay=([^"]*)"|'--?overlay=([^']*)')`)

// flagOverlay reads the overlay that GOFLAGS names, if it does.
func (t *Tool) flagOverlay() (Overlay, error) {
	overlay, name := Overlay{}, ""
	for _, match := range overlayFlag.FindAllStringSubmatch(t.Env["GOFLAGS"], -1) {
		name = strings.Join(match[1:], "")
	}
	if name == "" {
		return overlay, nil
	}
	var file overlayFile
	data, err := os.ReadFile(t.absolute(name))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return nil, fmt.Errorf("the overlay %s in GOFLAGS: %w", name, err)
	}
	for _, path := range slices.Sorted(maps.Keys(file.Replace)) {
		var text []byte
		if replacement := file.Replace[path]; replacement != "" {
			if text, err = os.ReadFile(t.absolute(replacement)); err != nil {
				return nil, fmt.Errorf("the overlay %s in GOFLAGS, for %s: %w", name, path, err)
			}
		}
		overlay[t.absolute(path)] = text
	}
	return overlay, nil
}

// writeTo stores the overlay in dir for the go command, and returns the flag that names it.
func (o Overlay) writeTo(dir string) (flag string, err error) {
	file := overlayFile{Replace: map[string]string{}}
	for path, text := range o {
		if file.Replace[path] = ""; text != nil {
			file.Replace[path] = filepath.Join(dir, strconv.Itoa(len(file.Replace))+"-"+filepath.Base(path))
			if err := os.WriteFile(file.Replace[path], text, 0o600); err != nil {
				return "", err
			}
		}
	}
	name := filepath.Join(dir, "overlay.json")
	data, err := json.Marshal(file)
	return "-overlay=" + name, errors.Join(err, os.WriteFile(name, data, 0o600))
}

// digest adds those replacements that make a difference to the go command. Most edits make none.
func (o Overlay) digest(h *cache.Hash) {
	for _, path := range slices.Sorted(maps.Keys(o)) {
		text, err := o.ReadFile(path)
		if replaced := fileGist(path, text, err); replaced != gist(path) {
			h.Text(path).Key(replaced)
		}
	}
}

// stamp extends the stamp of a dependency's files on disk to their replacements.
func (o Overlay) stamp(p *Package) cache.Stamp {
	stamp := cache.StampOf(append(p.paths(p.GoFiles, p.CgoFiles, p.IgnoredGoFiles), p.Dir)...)
	if len(o) == 0 {
		return stamp
	}
	for _, path := range p.Files() {
		if text, ok := o[path]; ok {
			stamp.Key = cache.NewHash().Key(stamp.Key).Text(path).Bytes(text).Sum()
		}
	}
	return stamp
}
