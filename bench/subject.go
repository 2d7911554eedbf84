package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// subject is a module that may be edited.
type subject struct {
	dir      string
	patterns []string

	packages   []listedPackage
	edited     listedPackage
	dependants int
	edits      int
}

type listedPackage struct {
	ImportPath, Dir string
	GoFiles, Deps   []string
}

// copySubject copies a module below root, and downloads its dependencies. Tests are left out,
// because go vet has no flag to skip them.
func copySubject(ctx context.Context, module, root string, patterns []string) (*subject, error) {
	module, err := filepath.EvalSymlinks(module)
	if err != nil {
		return nil, err
	}
	s := &subject{dir: filepath.Join(root, module), patterns: patterns}
	if err := copyTree(module, s.dir, root); err != nil {
		return nil, err
	}
	if err := linkSurroundings(module, root); err != nil {
		return nil, err
	}
	return s, s.chooseEdit(ctx)
}

func copyTree(from, to, except string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch info, err := os.Stat(path); {
		case entry.IsDir() && (entry.Name() == ".git" || path == except):
			return filepath.SkipDir
		case entry.IsDir():
			return os.MkdirAll(target, 0o755)
		case err == nil && info.IsDir():
			return os.Symlink(path, target)
		case err == nil && info.Mode().IsRegular() && !strings.HasSuffix(path, "_test.go"):
			return copyFile(path, target)
		}
		return nil
	})
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}

// linkSurroundings gives the copy the same neighbours as the original, for `replace => ../api` and go.work.
func linkSurroundings(module, root string) error {
	for dir := module; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(filepath.Dir(dir)) // what cannot be listed is unlikely to be needed
		for _, entry := range entries {
			var err error
			switch path := filepath.Join(filepath.Dir(dir), entry.Name()); {
			case entry.Name() == "go.work" || entry.Name() == "go.work.sum":
				err = copyFile(path, filepath.Join(root, path))
			case path != dir && entry.Name() != ".git":
				err = os.Symlink(path, filepath.Join(root, path))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// chooseEdit picks the package that most others depend on.
func (s *subject) chooseEdit(ctx context.Context) error {
	out, err := goCommand(ctx, s.dir, append([]string{"list", "-json=ImportPath,Dir,GoFiles,Deps"}, s.patterns...)...)
	if err != nil {
		return err
	}
	dependants := map[string]int{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		for _, path := range p.Deps {
			dependants[path]++
		}
		s.packages = append(s.packages, p)
	}
	dir, err := filepath.EvalSymlinks(s.dir)
	if err != nil {
		return err
	}
	for _, p := range s.packages {
		// A link may lead out of the copy, to files that must not be touched.
		resolved, _ := filepath.EvalSymlinks(p.Dir)
		inCopy := strings.HasPrefix(resolved+"/", dir+"/")
		if count := dependants[p.ImportPath]; inCopy && len(p.GoFiles) > 0 && (s.edited.Dir == "" || count > s.dependants) {
			s.edited, s.dependants = p, count
		}
	}
	if s.edited.Dir == "" {
		return errors.New("the patterns match no package of the module")
	}
	return nil
}

func (s *subject) editedFile() string { return filepath.Join(s.edited.Dir, s.edited.GoFiles[0]) }

// newFunction returns a declaration that no edit has made before.
func (s *subject) newFunction() string {
	s.edits++
	return fmt.Sprintf("\n// Added%d is new.\nfunc Added%[1]d() int { return %[1]d }\n", s.edits)
}

func (s *subject) addFunction() error {
	file, err := os.OpenFile(s.editedFile(), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(s.newFunction())
	return errors.Join(err, file.Close())
}

var reconcileMethod = regexp.MustCompile(`(?m)^func \(.*\) Reconcile\(.*Request\)`)

// controllerFile returns the first file that declares a Reconcile, or "".
func (s *subject) controllerFile() string {
	for _, p := range s.packages {
		for _, name := range p.GoFiles {
			if text, _ := os.ReadFile(filepath.Join(p.Dir, name)); reconcileMethod.Match(text) {
				return filepath.Join(p.Dir, name)
			}
		}
	}
	return ""
}
