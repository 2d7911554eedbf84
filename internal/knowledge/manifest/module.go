// Package manifest reads the CRDs, roles and bindings in a module's YAML and JSON files.
//
// A repository may hold tens of megabytes of CRDs, so the files are first only indexed, and a
// document is parsed when something asks for it.
package manifest

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/opvet/opvet/internal/support/cache"
)

// Place is a position in a manifest. File is slash-separated, from the module's root.
type Place struct {
	File      string
	Line, Col int
}

// Module is the files of a module. It is safe for concurrent use, and does not see later changes to them.
type Module struct {
	fs.FS

	cache     *cache.Cache
	documents func() []document
	digest    func() cache.Key
	access    func() access
	crds      sync.Map // from the digest of a document to func() []*CRD
	mains     sync.Map // from a folder to whether it is a main package
}

// Open returns the module in a folder, without reading anything yet. The cache may be nil.
func Open(dir string, c *cache.Cache) *Module {
	if dir == "" {
		return Of(nil)
	}
	files := os.DirFS(dir)
	return newModule(files, c, func() []document {
		names := candidates(files)
		paths := make([]string, len(names))
		for i, name := range names {
			paths[i] = filepath.Join(dir, name)
		}
		key := cache.NewHash().Text("manifest index", dir).Key(cache.StampOf(paths...).Key).Sum()
		return cached(c, key, func() []document { return index(files, names) })
	})
}

// Of returns the module that has these files. One that [Open] gave is shared, and nil has no manifests.
func Of(files fs.FS) *Module {
	if module, ok := files.(*Module); ok {
		return module
	}
	return newModule(files, nil, func() []document {
		if files == nil {
			return nil
		}
		return index(files, candidates(files))
	})
}

func newModule(files fs.FS, c *cache.Cache, documents func() []document) *Module {
	m := &Module{FS: files, cache: c, documents: sync.OnceValue(documents)}
	m.access = sync.OnceValue(m.readAccess)
	m.digest = sync.OnceValue(func() cache.Key {
		h := cache.NewHash().Bytes(m.goMod())
		for _, d := range m.documents() {
			h.Key(d.Digest).Text(m.programAround(d.File))
		}
		return h.Sum()
	})
	return m
}

// Digest changes when a CRD, a role, a binding or go.mod does.
func (m *Module) Digest() cache.Key { return m.digest() }

func (m *Module) goMod() (text []byte) {
	if m.FS != nil {
		text, _ = fs.ReadFile(m.FS, "go.mod")
	}
	return text
}

// MayRequireBefore reports whether go.mod may ask for an older version of a module than this one.
func (m *Module) MayRequireBefore(module, version string) bool {
	file, err := modfile.ParseLax("go.mod", m.goMod(), nil)
	return err != nil || !slices.ContainsFunc(file.Require, func(r *modfile.Require) bool {
		return r.Mod.Path == module && semver.Compare(r.Mod.Version, version) >= 0
	})
}

func cached[T any](c *cache.Cache, key cache.Key, build func() T) T {
	value, known := cache.GetValue[T](c, key)
	if !known {
		value = build()
		c.PutValue(key, value)
	}
	return value
}

var (
	extensions = []string{".yaml", ".yml", ".json", ".tpl"}
	// dependencyFolders are filled by package managers.
	dependencyFolders = []string{"vendor", "node_modules"}
)

// candidates lists the files that may hold manifests.
func candidates(files fs.FS) (names []string) {
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			if strings.HasPrefix(entry.Name(), ".") || slices.Contains(dependencyFolders, entry.Name()) {
				return fs.SkipDir
			}
		case slices.Contains(extensions, strings.ToLower(path.Ext(name))), isBuildFile(name):
			if info, err := fs.Stat(files, name); err == nil && info.Mode().IsRegular() {
				names = append(names, name)
			}
		}
		return nil
	})
	return names
}
