package load

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
)

// standInForC declares each C name that a dependency's declarations use, so that they type-check
// without a C compiler or headers. Importers cannot name C's types, so a likeness is enough.
// Constants get an unknown value, which go/types lets fit anywhere.
func standInForC(files []*ast.File) *types.Package {
	pkg := types.NewPackage("C", "C")
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			selector, ok := n.(*ast.SelectorExpr)
			if !ok || types.ExprString(selector.X) != "C" {
				return true
			}
			name, exported := selector.Sel.Name, "C_"+selector.Sel.Name
			if selector.Sel.Name = exported; isValue(selector, stack[len(stack)-1]) {
				pkg.Scope().Insert(types.NewConst(token.NoPos, pkg, exported, types.Typ[types.UntypedInt], constant.MakeUnknown()))
			} else {
				pkg.Scope().Insert(types.NewNamed(types.NewTypeName(token.NoPos, pkg, exported, nil), likeness(name), nil).Obj())
			}
			return false
		})
	}
	pkg.MarkComplete()
	return pkg
}

func isValue(expr ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ValueSpec:
		return expr != parent.Type
	case *ast.CallExpr:
		return expr != parent.Fun
	case *ast.CompositeLit:
		return expr != parent.Type
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.KeyValueExpr, *ast.ParenExpr:
		return true
	}
	return false
}

func likeness(name string) types.Type {
	switch {
	case strings.HasPrefix(name, "struct_"), strings.HasPrefix(name, "union_"):
		return types.NewStruct(nil, nil)
	case name == "float", name == "double":
		return types.Typ[types.Float64]
	case name == "bool", name == "_Bool":
		return types.Typ[types.Bool]
	case strings.HasPrefix(name, "u"), name == "size_t":
		return types.Typ[types.Uint64]
	}
	return types.Typ[types.Int64]
}
