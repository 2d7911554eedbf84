package golist

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/opvet/opvet/internal/support/cache"
)

// record is a listing with the evidence that tells whether `go list` would give it again.
type record struct {
	Listing *Listing
	Inputs  []input
}

// input is a first-party file or directory that the go command read, or would have if it existed.
type input struct {
	Path  string
	Stamp cache.Key
	// Gist covers only the part that the go command looks at, so most edits leave it alone.
	Gist cache.Key
}

// rememberable rules out the settings and patterns whose inputs a record does not cover.
func (t *Tool) rememberable(patterns []string) bool {
	return !strings.Contains(t.Env["GOFLAGS"], "-modfile") &&
		!slices.ContainsFunc(patterns, func(pattern string) bool { return !isDirectory(pattern) })
}

func (t *Tool) key(patterns []string) cache.Key {
	h := cache.NewHash().Text("listing", t.Dir, t.tags, strconv.FormatBool(t.forceCgo))
	for _, name := range settings {
		h.Text(t.Env[name])
	}
	t.Overlay.digest(h)
	return h.Text(patterns...).Sum()
}

func (r record) holds(overlay Overlay) bool {
	for _, in := range r.Inputs {
		if cache.StampOf(in.Path).Key != in.Stamp && gist(in.Path) != in.Gist {
			return false
		}
	}
	var changed atomic.Bool
	eachDependency(r.Listing.Packages, func(p *Package) {
		if overlay.stamp(p).Key != p.Stamp.Key {
			changed.Store(true)
		}
	})
	return !changed.Load()
}

// record fails if the listing has errors, or if anything changed after `go list` started.
func (t *Tool) record(listing *Listing, patterns []string, start time.Time) (record, bool) {
	if slices.ContainsFunc(listing.Packages, func(p *Package) bool { return p.Error != nil || p.Stamp.Settled.After(start) }) {
		return record{}, false
	}
	r := record{Listing: listing}
	for _, path := range t.inputs(listing, patterns) {
		// The stamp comes second, so that it also vouches for the gist.
		in := input{Path: path, Gist: gist(path)}
		stamp := cache.StampOf(path)
		if stamp.Settled.After(start) {
			return record{}, false
		}
		in.Stamp = stamp.Key
		r.Inputs = append(r.Inputs, in)
	}
	return r, true
}

func (t *Tool) inputs(listing *Listing, patterns []string) []string {
	paths := t.moduleFiles()
	withFiles := map[string]bool{}
	for _, pattern := range patterns {
		if root, ok := t.wildcardRoot(pattern); ok {
			walk(root, func(dir string) bool {
				withFiles[dir] = true
				return true
			})
		}
	}
	for _, p := range listing.Packages {
		if !p.FirstParty() {
			continue
		}
		withFiles[p.Dir] = true
		// A go.mod put in any of these would move the package to another module.
		for dir := p.Dir; within(dir, p.ModuleDir()) && dir != p.ModuleDir(); dir = filepath.Dir(dir) {
			paths = append(paths, dir)
		}
	}
	for dir := range withFiles {
		paths = append(paths, dir)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".go") {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// moduleFiles returns the files that decide which modules, in which versions, make up the build.
func (t *Tool) moduleFiles() []string {
	var paths []string
	addReplacements := func(dir string, replacements []*modfile.Replace) {
		for _, replace := range replacements {
			if replace.New.Version == "" {
				paths = append(paths, filepath.Join(join(dir, replace.New.Path), "go.mod"))
			}
		}
	}
	roots := t.workspaceModules()
	if t.Env["GOMOD"] != os.DevNull {
		roots = append(roots, filepath.Dir(t.Env["GOMOD"]))
	}
	for _, dir := range roots {
		path := filepath.Join(dir, "go.mod")
		paths = append(paths, path, filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor"), filepath.Join(dir, "vendor", "modules.txt"))
		data, _ := os.ReadFile(path)
		if file, err := modfile.Parse(path, data, nil); err == nil {
			addReplacements(dir, file.Replace)
		}
	}
	if path := t.workFile(); path != "" {
		dir := filepath.Dir(path)
		paths = append(paths, path, path+".sum", filepath.Join(dir, "vendor"), filepath.Join(dir, "vendor", "modules.txt"))
		data, _ := os.ReadFile(path)
		if file, err := modfile.ParseWork(path, data, nil); err == nil {
			addReplacements(dir, file.Replace)
		}
	}
	return paths
}

// gist digests the names in a directory that the go command heeds, a Go file up to the end of its
// imports, or any other file whole.
func gist(path string) cache.Key {
	h := cache.NewHash()
	if entries, err := os.ReadDir(path); err == nil {
		h.Text("directory")
		for _, entry := range entries {
			if name := entry.Name(); isSearched(name) && (entry.IsDir() || name == "go.mod" || slices.Contains(sourceExtensions, filepath.Ext(name))) {
				h.Text(name, entry.Type().String())
			}
		}
		return h.Sum()
	}
	data, err := os.ReadFile(path)
	return fileGist(path, data, err)
}

func fileGist(path string, data []byte, err error) cache.Key {
	h := cache.NewHash()
	if err != nil {
		return h.Text(err.Error()).Sum()
	}
	if strings.HasSuffix(path, ".go") {
		if file, err := parser.ParseFile(token.NewFileSet(), path, data, parser.ImportsOnly|parser.SkipObjectResolution); err == nil {
			data = data[:file.End()-file.FileStart]
		}
	}
	return h.Text("file").Bytes(data).Sum()
}

// sourceExtensions are Go's, and those that make a package without cgo an error.
var sourceExtensions = []string{".go", ".c", ".cc", ".cpp", ".cxx", ".m", ".f", ".F", ".for", ".f90", ".swig", ".swigcxx"}
