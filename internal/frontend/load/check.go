package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/frontend/lower"
)

// maxErrors is how many errors of one package are reported.
const maxErrors = 10

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// check leaves n.types nil if n, or something that it needs, does not type-check.
func (l *loader) check(n *node) {
	switch {
	case n.ImportPath == "unsafe":
		n.types = types.Unsafe
	case slices.ContainsFunc(n.imports, func(i *node) bool { return (i.stale || i.wanted != nil) && i.types == nil }):
		return
	case n.stale:
		l.checkInFull(n)
	case n.wanted != nil && !l.session.recallTypes(n):
		l.checkDeclarations(n)
	}
	if n.excerpt != nil {
		n.release()
		l.lowerExcerpt(n)
	}
}

func (n *node) Import(written string) (*types.Package, error) {
	if imported := n.lookup(written); imported != nil && imported.types != nil {
		return imported.types, nil
	}
	return nil, errors.New("it was not loaded")
}

func (n *node) publish(pkg *types.Package, files []*ast.File) {
	if group, ok := apigroup.Read(pkg, files); ok {
		n.group = &group
	}
	n.types = pkg
	n.release()
}

func (l *loader) checkDeclarations(n *node) {
	note := func(message string) {
		if n.flaw == nil {
			n.flaw = errors.New(message)
		}
	}
	files := make([]*ast.File, len(n.chosen))
	for i, source := range n.chosen {
		var err error
		files[i], err = parser.ParseFile(l.fset, n.ImportPath, "package "+n.Name+"\n"+source, parser.SkipObjectResolution)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			note(list[0].Msg)
		}
	}
	config := types.Config{
		IgnoreFuncBodies: true, Sizes: l.sizes,
		Error: func(err error) {
			if e := (types.Error{}); errors.As(err, &e) && !e.Soft {
				note(e.Msg)
			}
		},
		Importer: importer(func(written string) (*types.Package, error) {
			if written == "C" {
				return standInForC(files), nil
			}
			return n.Import(written)
		}),
	}
	pkg := types.NewPackage(n.ImportPath, n.Name)
	_ = types.NewChecker(&config, l.fset, pkg, nil).Files(files)
	n.publish(pkg, files)
	l.session.keepTypes(n, l.fset, files)
	n.chosen = nil
}

func (l *loader) checkInFull(n *node) {
	var found []error
	files := make([]*ast.File, len(n.sources))
	for i, file := range n.sources {
		path := file.path
		if filepath.Dir(path) == n.Dir {
			path = filepath.Join(n.home, filepath.Base(path))
		}
		var err error
		files[i], err = parser.ParseFile(l.fset, path, file.text, parser.ParseComments|parser.SkipObjectResolution)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			found = append(found, list[0]) // the rest tend to follow from the first
		}
	}
	if found != nil {
		l.reject(n, found)
		return
	}
	config := types.Config{GoVersion: n.goVersion(), Sizes: l.sizes, Importer: n}
	config.Error = func(err error) { found = append(found, err) }
	size := 0
	for _, file := range n.sources {
		size += min(len(file.text), 1<<18)
	}
	info := newInfo(size)
	pkg, _ := config.Check(n.ImportPath, l.fset, files, info)
	if found == nil {
		found = l.spoiled(n, info)
	}
	if found != nil {
		l.reject(n, found)
		return
	}
	n.publish(pkg, files)

	s, err := lower.Package(l.input(n, files, pkg, info))
	if err != nil {
		n.fail("%s: not analysed: %v", n.ImportPath, err)
		return
	}
	l.remember(n, n.key, s)
	n.lowered = true
}

func (l *loader) input(n *node, files []*ast.File, pkg *types.Package, info *types.Info) lower.Input {
	return lower.Input{
		Fset: l.fset, Files: files, Pkg: pkg, Info: info, Module: n.Module.Path, Dependency: !n.FirstParty(),
		Followed:   func(path string) bool { return n.follows(n.byPath[path]) },
		FirstParty: func(path string) bool { return n.byPath[path] != nil && n.byPath[path].FirstParty() },
		Group: func(path string) (apigroup.Group, bool) {
			if imported := n.byPath[path]; imported != nil && imported.group != nil {
				return *imported.group, true
			}
			return apigroup.Group{}, false
		},
	}
}

func isSoft(err error) bool {
	e, ok := errors.AsType[types.Error](err)
	return ok && e.Soft
}

// newInfo sizes the largest maps for so many bytes of typical code, which saves growing them.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/20),
		Uses:         make(map[*ast.Ident]types.Object, size/25),
		Defs:         map[*ast.Ident]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}

func (l *loader) reject(n *node, found []error) {
	for _, err := range found[:min(len(found), maxErrors)] {
		n.fail("%v", err)
	}
	if len(found) > maxErrors {
		n.fail("%s: and %d more errors", n.ImportPath, len(found)-maxErrors)
	}
}
