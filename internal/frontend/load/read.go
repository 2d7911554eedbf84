package load

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// source is a first-party file. It is read once, so that an edit during the run cannot put one
// version's summary under another's key.
type source struct {
	path     string
	text     []byte
	testCode bool
}

func (l *loader) read(ctx context.Context, n *node) {
	if !n.FirstParty() {
		return
	}
	paths := n.Files()
	if len(n.CgoFiles) > 0 {
		var err error
		if paths, err = l.tool.Translate(ctx, n.Package); err != nil {
			n.fail("%s: cgo failed: %v", n.ImportPath, err)
			return
		}
	}
	for _, path := range paths {
		text, err := l.tool.Overlay.ReadFile(path)
		if err != nil {
			n.fail("%v", err)
			return
		}
		n.sources = append(n.sources, source{path: path, text: text})
	}
	n.home = home(n)
	n.markTestCode()
}

// home is the directory that the user would edit: for a replaced module that is also vendored, the
// original, as long as the copy is up to date.
func home(n *node) string {
	original := filepath.Join(n.ModuleDir(), strings.TrimPrefix(n.ImportPath, n.Module.Path))
	if original == n.Dir || slices.ContainsFunc(n.Files(), func(path string) bool {
		vendored, _ := os.ReadFile(path)
		text, err := os.ReadFile(filepath.Join(original, filepath.Base(path)))
		return err != nil || !bytes.Equal(text, vendored)
	}) {
		return n.Dir
	}
	return original
}
