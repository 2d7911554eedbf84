// Package summary is the plain-data form of a package: all that the checks see of it.
// It holds no token.Pos, no go/types object and no absolute path, so it can be cached and shared.
package summary

import (
	"cmp"
	"sync"

	"github.com/opvet/opvet/internal/support/directive"
)

// Pos is a place in the source of a package that has a summary. The zero value is no place.
type Pos struct {
	Pkg       string // import path
	File      string // base name
	Line, Col int
}

// Compare orders positions by package, file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Pkg, q.Pkg), cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// Package is the summary of one package. It is not changed once built.
type Package struct {
	Path, Name, Module string
	// Dependency marks another module's package that is read because the project hands it a client or
	// the like. It has only what the project can reach, and neither directives nor markers.
	Dependency bool
	// Imports are the direct imports that may have a summary, sorted.
	Imports    []string
	Directives []directive.Directive
	Files      []string
	Groups     []Group // of the package itself and its direct imports
	Markers    []Marker
	Decls      []Decl
	// Funcs leaves out the functions of test helpers, and of generated files all but initialisers
	// and reconcilers.
	Funcs []*Func

	derive  sync.Once
	derived any
}

// Derived returns what build made of the package the first time it was asked.
// It lets every unit that imports the package share one index of it.
func (p *Package) Derived(build func() any) any {
	p.derive.Do(func() { p.derived = build() })
	return p.derived
}

// Group is the API group that a Go package declares.
type Group struct {
	Pkg, Name, Version string
}

// Marker is a +kubebuilder:rbac comment.
type Marker struct {
	Text string // the whole comment
	Pos  Pos
	// Attached is set in the doc comment of a declaration, or inside one, where controller-gen does not look.
	Attached bool
}

// Decl is a named type that the package declares.
type Decl struct {
	Type    *Type
	Pos     Pos
	Methods []Method // of a pointer to the type; none for an interface
	// Markers are the type's +kubebuilder: comments, without that prefix.
	Markers []string
}

// Method says where a call of a type's method ends up.
type Method struct {
	Name string
	// Func is the declared method, or the interface method of an embedded interface.
	Func string
	// Through lists the embedded fields that the method is promoted through.
	Through []Field
	// Abstract is set when Func belongs to an embedded interface.
	Abstract bool
}

// Field names a struct's field. Owner is the Type.Named of the struct.
type Field struct {
	Owner, Name string
}
