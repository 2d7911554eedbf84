// Package lower turns a type-checked first-party package into its summary.
// It is the only package that imports honnef.co/go/tools/go/ir, whose API is unstable.
package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
)

// Input is a package without type errors, parsed with comments.
type Input struct {
	Fset   *token.FileSet
	Files  []*ast.File // _test.go files are ignored
	Pkg    *types.Package
	Info   *types.Info // with all its maps filled
	Module string
	// Dependency is set for another module's package, whose comments mean nothing to the project.
	Dependency bool
	// Followed, if set, tells which imported dependencies may have a summary.
	Followed func(path string) bool
	// FirstParty and Group are asked about direct imports only.
	FirstParty func(path string) bool
	Group      func(path string) (apigroup.Group, bool)
}

type lowerer struct {
	Input
	out        *summary.Package
	firstParty map[string]bool
	roles      map[*token.File]fileRole
	fileIndex  map[string]uint16
	types      map[types.Type]*summary.Type
	typeNames  map[string]*summary.Type
	funcNames  map[*types.Func]string

	generatedReconciler bool
}

// Package summarises one package. It may run for several packages at once.
func Package(in Input) (out *summary.Package, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			out, err = nil, fmt.Errorf("internal error while reading %s: %v", in.Pkg.Path(), cause)
		}
	}()
	l := &lowerer{
		Input:      in,
		out:        &summary.Package{Path: in.Pkg.Path(), Name: in.Pkg.Name(), Module: in.Module, Dependency: in.Dependency},
		firstParty: map[string]bool{in.Pkg.Path(): true},
		roles:      map[*token.File]fileRole{},
		fileIndex:  map[string]uint16{},
		types:      map[types.Type]*summary.Type{},
		typeNames:  map[string]*summary.Type{},
		funcNames:  map[*types.Func]string{},
	}
	sources := l.sortFiles()
	if !in.Dependency {
		l.out.Directives = directive.Parse(in.Fset, sources)
	}
	l.imports(sources)
	for _, file := range sources {
		l.declarations(file)
	}
	l.functions()
	return l.out, nil
}

func (l *lowerer) imports(sources []*ast.File) {
	if group, ok := apigroup.Marked(l.Pkg, sources); ok {
		l.out.Groups = append(l.out.Groups, summary.Group{Pkg: l.Pkg.Path(), Name: group.Name, Version: group.Version})
	}
	for _, path := range importPaths(sources) {
		if !slices.ContainsFunc(l.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == path }) {
			continue
		}
		if l.FirstParty(path) {
			l.firstParty[path] = true
			l.out.Imports = append(l.out.Imports, path)
			continue
		}
		if l.Followed != nil && l.Followed(path) {
			l.out.Imports = append(l.out.Imports, path)
		}
		if group, ok := l.Group(path); ok {
			l.out.Groups = append(l.out.Groups, summary.Group{Pkg: path, Name: group.Name, Version: group.Version})
		}
	}
	slices.SortFunc(l.out.Groups, func(a, b summary.Group) int { return cmp.Compare(a.Pkg, b.Pkg) })
}

func (l *lowerer) pos(pos token.Pos) summary.Pos {
	if !pos.IsValid() {
		return summary.Pos{}
	}
	position := directive.Position(l.Fset, pos)
	return summary.Pos{Pkg: l.out.Path, File: filepath.Base(position.Filename), Line: position.Line, Col: max(position.Column, 1)}
}

func (l *lowerer) file(name string) uint16 {
	index, ok := l.fileIndex[name]
	if !ok {
		index = uint16(len(l.out.Files))
		l.fileIndex[name] = index
		l.out.Files = append(l.out.Files, name)
	}
	return index
}
