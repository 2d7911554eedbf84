package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/cache"
	"github.com/opvet/opvet/internal/support/directive"
)

// Program is the code that loaded, and why the rest did not.
type Program struct {
	Packages map[string]*Package // by import path
	// Problems name the cause and the place of each thing that did not load.
	Problems []string
	// NestedModules are the directories, relative to Config.Dir, of modules that a "..." pattern left out.
	NestedModules []string
	// Lowered are the packages whose summaries did not come from the cache.
	Lowered []string
	// TestCode are the requested packages that were left out because only tests use them.
	TestCode []string
	// Overlay has the files that were not taken from disk. Its ReadFile gives any file as it was analysed.
	Overlay golist.Overlay
}

// Package is a package that has a summary. All that it imports loaded too.
type Package struct {
	Path, Name     string
	Dir, ModuleDir string // absolute
	Requested      bool
	Dependency     bool     // see summary.Package
	Imports        []string // direct; not all of them are in Program.Packages
	Directives     []directive.Directive
	// Digest and Size are those of the encoded summary.
	Digest  cache.Key
	Size    int
	parts   parts
	summary func() *summary.Package
}

// Summary decodes a cached summary on first use.
func (p *Package) Summary() *summary.Package { return p.summary() }

// Lookup returns a package's summary, or nil. It suits engine.NewUnit.
func (p *Program) Lookup(path string) *summary.Package {
	if pkg := p.Packages[path]; pkg != nil {
		return pkg.Summary()
	}
	return nil
}

// Requested returns the packages that the patterns matched, sorted by path.
func (p *Program) Requested() []*Package {
	var requested []*Package
	for _, pkg := range p.Packages {
		if pkg.Requested {
			requested = append(requested, pkg)
		}
	}
	slices.SortFunc(requested, func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	return requested
}

func (l *loader) program(listing *golist.Listing) *Program {
	program := &Program{Packages: map[string]*Package{}, Overlay: l.tool.Overlay}
	for _, dir := range listing.NestedModules {
		if relative, err := filepath.Rel(l.tool.Dir, dir); err == nil {
			dir = relative
		}
		program.NestedModules = append(program.NestedModules, dir)
	}
	var causes, effects []string
	for _, pattern := range listing.Unmatched {
		causes = append(causes, "no packages match "+pattern)
	}
	rejected := false
	for _, n := range l.nodes {
		switch {
		case n.problems != nil:
			causes = append(causes, n.problems...)
			rejected = rejected || n.stale
		case !n.FirstParty() && !n.DepOnly:
			effects = append(effects, n.ImportPath+": not analysed: it is a dependency, and opvet analyses first-party code only")
		case n.FirstParty() && n.blocked:
			effects = append(effects, fmt.Sprintf("%s: not analysed: it depends on %s, which did not load", n.ImportPath, n.culprit().ImportPath))
		case n.testOnly:
			program.TestCode = append(program.TestCode, n.ImportPath)
		case n.result != nil:
			p := n.result
			p.Path, p.Dir, p.ModuleDir, p.Requested = n.ImportPath, n.home, n.ModuleDir(), !n.DepOnly
			p.Dependency = !n.FirstParty()
			program.Packages[p.Path] = p
			if n.lowered {
				program.Lowered = append(program.Lowered, p.Path)
			}
		}
	}
	if err := golist.Supported("the installed standard library", strings.TrimPrefix(l.tool.Env["GOVERSION"], "go")); rejected && err != nil {
		causes = append(causes, "these errors may be opvet's own: "+err.Error())
	}
	seen := map[string]bool{}
	for _, problem := range append(causes, effects...) {
		if !seen[problem] {
			seen[problem] = true
			program.Problems = append(program.Problems, l.shorten(problem))
		}
	}
	return program
}

// shorten makes the place at the start of a message relative to the working directory.
func (l *loader) shorten(message string) string {
	return strings.TrimPrefix(message, l.tool.Dir+string(filepath.Separator))
}
