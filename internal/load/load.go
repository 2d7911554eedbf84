// Package load turns package patterns into summaries of first-party packages, compiling nothing.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/opvet/opvet/internal/apigroup"
	"github.com/opvet/opvet/internal/lower"
	"github.com/opvet/opvet/internal/summary"
)

// Config says what to load.
type Config struct {
	Dir      string
	Patterns []string // "./..." if empty
	Tags     string
	// BuildKey stands in for the identity of the running executable in cache keys. It must change
	// whenever loading, lowering or the form of summaries does.
	BuildKey string
	// Progress, if set, is told what is going on, from any goroutine.
	Progress func(status string)
}

// Program is the first-party code that loaded, and why the rest did not.
type Program struct {
	Packages      map[string]*Package // by import path
	Problems      []string
	NestedModules []string
}

// Package is a first-party package that loaded, as did all that it imports.
type Package struct {
	Path, Dir, ModuleDir string
	Requested            bool
	Summary              *summary.Package
}

// Lookup returns a package's summary, or nil. It suits engine.NewUnit.
func (p *Program) Lookup(path string) *summary.Package {
	if pkg := p.Packages[path]; pkg != nil {
		return pkg.Summary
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

type node struct {
	*listed
	done    chan struct{}
	types   *types.Package
	group   *apigroup.Group
	summary *summary.Package
	err     error
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// Load loads the matching packages. An error means that nothing could be loaded.
func Load(ctx context.Context, config Config) (*Program, error) {
	if len(config.Patterns) == 0 {
		config.Patterns = []string{"./..."}
	}
	packages, err := list(ctx, config)
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("no packages match %s", strings.Join(config.Patterns, " "))
	}
	nodes := map[string]*node{}
	for _, p := range packages {
		nodes[p.ImportPath] = &node{listed: p, done: make(chan struct{})}
	}
	fset := token.NewFileSet()
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	earlier := map[string]*node{}
	for _, p := range packages {
		n := nodes[p.ImportPath]
		imports := map[string]*node{}
		for _, path := range n.Imports {
			if imported := earlier[path]; imported != nil {
				imports[path] = imported
			}
		}
		earlier[p.ImportPath] = n
		all.Go(func() {
			defer close(n.done)
			for _, imported := range imports {
				<-imported.done
			}
			slots <- struct{}{}
			defer func() { <-slots }()
			n.err = n.check(fset, imports)
		})
	}
	all.Wait()
	program := &Program{Packages: map[string]*Package{}}
	for _, p := range packages {
		n := nodes[p.ImportPath]
		if n.err != nil {
			program.Problems = append(program.Problems, n.err.Error())
		} else if n.summary != nil {
			program.Packages[p.ImportPath] = &Package{p.ImportPath, p.Dir, p.Module.Dir, !p.DepOnly, n.summary}
		}
	}
	return program, nil
}

func (n *node) check(fset *token.FileSet, imports map[string]*node) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%s: internal error: %v", n.ImportPath, r)
		}
	}()
	if n.Error != nil && len(n.files()) == 0 {
		return errors.New(strings.TrimPrefix(n.Error.Pos+": "+n.Error.Err, ": "))
	}
	if n.ImportPath == "unsafe" {
		n.types = types.Unsafe
		return nil
	}
	own := n.firstParty()
	if own && len(n.files()) == 0 {
		return nil
	}
	for _, path := range n.Imports {
		if imported := imports[path]; own && imported != nil && imported.err != nil {
			return fmt.Errorf("%s: not analysed: it imports %s, which did not load", n.ImportPath, path)
		}
	}
	mode := parser.SkipObjectResolution
	if own {
		mode |= parser.ParseComments
	}
	var files []*ast.File
	for _, path := range n.files() {
		file, err := parser.ParseFile(fset, path, nil, mode)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	config := types.Config{
		IgnoreFuncBodies: !own, FakeImportC: true, Error: func(error) {},
		Importer: importer(func(path string) (*types.Package, error) {
			if imported := imports[n.resolve(path)]; imported != nil && imported.types != nil {
				return imported.types, nil
			}
			return nil, errors.New("it did not load")
		}),
	}
	var info *types.Info
	if own {
		if n.Module.GoVersion != "" {
			config.GoVersion = "go" + n.Module.GoVersion
		}
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
		}
	}
	n.types, err = config.Check(n.ImportPath, fset, files, info)
	if group, ok := apigroup.Read(n.types, files); ok {
		n.group = &group
	}
	if !own {
		return nil
	}
	if err != nil {
		return err
	}
	n.summary, err = lower.Package(lower.Input{
		Fset: fset, Files: files, Pkg: n.types, Info: info, Module: n.Module.Path,
		FirstParty: func(path string) bool { return imports[path] != nil && imports[path].firstParty() },
		Group: func(path string) (apigroup.Group, bool) {
			if imported := imports[path]; imported != nil && imported.group != nil {
				return *imported.group, true
			}
			return apigroup.Group{}, false
		},
	})
	return err
}
