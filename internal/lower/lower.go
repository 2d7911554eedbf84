// Package lower turns a type-checked first-party package into its summary.
// It is the only package that imports honnef.co/go/tools/go/ir, whose API is unstable.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/opvet/opvet/internal/apigroup"
	"github.com/opvet/opvet/internal/directive"
	"github.com/opvet/opvet/internal/summary"
)

// Input is a package without type errors, parsed with comments.
type Input struct {
	Fset   *token.FileSet
	Files  []*ast.File // _test.go files are ignored
	Pkg    *types.Package
	Info   *types.Info // with all its maps filled
	Module string
	// FirstParty and Group are asked about direct imports only.
	FirstParty func(path string) bool
	Group      func(path string) (apigroup.Group, bool)
}

// Package summarises one package. It may run for several packages at once.
func Package(in Input) (*summary.Package, error) {
	p := &summary.Package{Path: in.Pkg.Path(), Name: in.Pkg.Name(), Module: in.Module, Directives: directive.Parse(in.Fset, in.Files)}
	for _, imported := range in.Pkg.Imports() {
		if in.FirstParty(imported.Path()) {
			p.Imports = append(p.Imports, imported.Path())
		}
	}
	slices.Sort(p.Imports)
	return p, nil
}
