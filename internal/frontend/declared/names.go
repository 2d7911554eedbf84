// Package declared holds models against the source of the packages that they describe.
package declared

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// NotFunc is the number of arguments of a type, a constant or a variable.
const NotFunc = -1

// Names returns the qualified names that a package's files declare, each function and method with
// its number of arguments. A receiver counts as one, and so do variadic arguments together.
func Names(pkg string, files []string) (map[string]int, error) {
	names := map[string]int{}
	for _, file := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(syntax, func(node ast.Node) bool { return note(names, pkg+".", node) })
	}
	return names, nil
}

// note adds what a node declares, and reports whether its children may declare more.
func note(names map[string]int, prefix string, node ast.Node) bool {
	switch node := node.(type) {
	case *ast.File, *ast.GenDecl:
		return true
	case *ast.FuncDecl:
		if node.Recv.NumFields() > 0 {
			// func (b *Builder[T]) For(...)
			receiver, _, _ := strings.Cut(types.ExprString(node.Recv.List[0].Type), "[")
			prefix += strings.TrimPrefix(receiver, "*") + "."
		}
		names[prefix+node.Name.Name] = node.Recv.NumFields() + node.Type.Params.NumFields()
	case *ast.ValueSpec:
		for _, name := range node.Names {
			names[prefix+name.Name] = NotFunc
		}
	case *ast.TypeSpec:
		names[prefix+node.Name.Name] = NotFunc
		if iface, ok := node.Type.(*ast.InterfaceType); ok {
			for _, field := range iface.Methods.List {
				if method, ok := field.Type.(*ast.FuncType); ok {
					names[prefix+node.Name.Name+"."+field.Names[0].Name] = 1 + method.Params.NumFields()
				}
			}
		}
	}
	return false
}
