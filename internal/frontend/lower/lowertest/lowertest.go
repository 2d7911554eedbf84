// Package lowertest makes summaries from source text, for tests of the engine.
package lowertest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/lower"
	"github.com/opvet/opvet/internal/summary"
)

// Path is the import path of the package that Package makes.
const Path = "example.com/p"

// Package summarises declarations that import nothing. Their first line is line 1.
func Package(t testing.TB, declarations string) *summary.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p; "+declarations, parser.ParseComments)
	require.NoError(t, err)
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	checked, err := new(types.Config).Check(Path, fset, []*ast.File{file}, info)
	require.NoError(t, err, declarations)
	pkg, err := lower.Package(lower.Input{Fset: fset, Files: []*ast.File{file}, Pkg: checked, Info: info, Module: Path})
	require.NoError(t, err)
	return pkg
}
