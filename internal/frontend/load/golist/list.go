package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/opvet/opvet/internal/support/cache"
)

// Listing is the packages that some patterns match, and all that they import.
type Listing struct {
	// Packages come after their imports, unless those form a cycle.
	Packages []*Package
	// Unmatched are the patterns that matched nothing.
	Unmatched []string
	// NestedModules are the directories of modules that a "..." pattern left out.
	NestedModules []string
	// TestImports has an entry for each module of which every package is listed: what its tests import,
	// apart from the package that they stand beside.
	TestImports map[string][]string

	// keep stores a listing that is new.
	keep func()
}

var unmatchedWarning = regexp.MustCompile(`^go: warning: "(.*)" matched no packages`)

// List returns the remembered listing if it still holds, and otherwise runs `go list`.
func (t *Tool) List(ctx context.Context, asked []string, c *cache.Cache) (*Listing, error) {
	patterns := t.normalise(asked)
	if !t.rememberable(patterns) {
		c = nil
	}
	searched := slices.Concat(asked, patterns)
	key := t.key(searched)
	if known, ok := cache.GetValue[record](c, key); ok && known.holds(t.Overlay) {
		return known.Listing, nil
	}
	start := time.Now()
	t.progress("listing packages")
	packages, notes, err := t.list(ctx, "-deps", packageFields, patterns)
	if err != nil {
		return nil, err
	}
	if t.forceCgo && slices.ContainsFunc(packages, func(p *Package) bool { return p.FirstParty() && len(p.CgoFiles) > 0 }) {
		// First-party cgo needs a real compiler, so see the code as `go build` would.
		t.forceCgo = false
		return t.List(ctx, asked, c)
	}
	listing := &Listing{Packages: packages, NestedModules: t.nestedModules(searched, packages)}
	var searching sync.WaitGroup
	searching.Go(func() { listing.TestImports = t.testImports(patterns, packages) })
	eachDependency(packages, func(p *Package) { p.Stamp = t.Overlay.stamp(p) })
	searching.Wait()
	for _, note := range notes {
		if match := unmatchedWarning.FindStringSubmatch(note); match != nil {
			listing.Unmatched = append(listing.Unmatched, match[1])
		}
	}
	if c != nil && len(notes) == 0 {
		listing.keep = func() {
			if r, ok := t.record(listing, searched, start); ok {
				c.PutValue(key, r)
			}
		}
	}
	return listing, nil
}

// eachDependency visits the packages that are not first-party, on every core.
func eachDependency(packages []*Package, visit func(*Package)) {
	var all sync.WaitGroup
	for share := range slices.Chunk(packages, len(packages)/(4*runtime.GOMAXPROCS(0))+1) {
		all.Go(func() {
			for _, p := range share {
				if !p.FirstParty() {
					visit(p)
				}
			}
		})
	}
	all.Wait()
}

// Keep remembers the listing for later runs.
func (l *Listing) Keep() {
	if l.keep != nil {
		l.keep()
	}
}

// Translate runs cgo on a package, and returns the Go files that the compiler would be given.
func (t *Tool) Translate(ctx context.Context, p *Package) ([]string, error) {
	if err := t.findCompiler(); err != nil {
		return nil, fmt.Errorf("it needs a C compiler: install one, or set CC or CGO_ENABLED=0: %w", err)
	}
	t.progress("running cgo on " + p.ImportPath)
	packages, notes, err := t.list(ctx, "-compiled", "Dir,CompiledGoFiles,Error", []string{p.ImportPath})
	switch {
	case err != nil:
		return nil, err
	case len(packages) == 1 && packages[0].Error != nil:
		return nil, errors.New(strings.TrimSpace(packages[0].Error.Err))
	case len(packages) != 1 || len(packages[0].CompiledGoFiles) < len(p.Files()):
		return nil, errors.New(strings.Join(notes, "\n"))
	}
	return packages[0].paths(packages[0].CompiledGoFiles), nil
}

func (t *Tool) list(ctx context.Context, mode, fields string, patterns []string) ([]*Package, []string, error) {
	// Profile-guided optimisation would list a second variant of each package.
	args := []string{"list", "-e", "-pgo=off", mode, "-json=" + fields}
	if t.tags != "" {
		args = append(args, "-tags="+t.tags)
	}
	if len(t.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "opvet-overlay-")
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		flag, err := t.Overlay.writeTo(dir)
		if err != nil {
			return nil, nil, err
		}
		args = append(args, flag)
	}
	out, notes, err := t.run(ctx, append(append(args, "--"), patterns...))
	if err != nil {
		return nil, nil, err
	}
	var packages []*Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(Package)
		if err := decoder.Decode(p); err != nil {
			return nil, nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, notes, nil
}
