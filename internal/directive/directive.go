// Package directive reads the comments that suppress findings.
package directive

import (
	"go/ast"
	"go/token"
)

// Directive is one suppression comment. It is plain data, so that it can travel in facts.
type Directive struct {
	File      string // base name
	Line, Col int
}

// Parse returns the directives of a package's files.
func Parse(fset *token.FileSet, files []*ast.File) []Directive { return nil }
