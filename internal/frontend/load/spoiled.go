package load

import (
	"fmt"
	"go/ast"
	"go/types"
)

// spoiled finds the first use of a dependency's declaration that did not type-check. go/types says
// nothing there, taking the error to have been reported, and skips the code around it.
func (l *loader) spoiled(n *node, info *types.Info) []error {
	var first *ast.Ident
	for id, object := range info.Uses {
		if _, isImport := object.(*types.PkgName); isImport || object.Pkg() == nil || object.Pkg() == types.Unsafe || object.Pkg().Path() == n.ImportPath {
			continue
		}
		if (first == nil || id.Pos() < first.Pos()) && invalid(object.Type().Underlying()) {
			first = id
		}
	}
	if first == nil {
		return nil
	}
	path := info.Uses[first].Pkg().Path()
	err := fmt.Errorf("%s: the declaration of %s in %s does not type-check", l.fset.Position(first.Pos()), first.Name, path)
	if owner := n.byPath[path]; owner != nil && owner.flaw != nil {
		err = fmt.Errorf("%w: %w", err, owner.flaw)
	}
	return []error{err}
}

func invalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Signature:
		return invalid(t.Params()) || invalid(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if invalid(v.Type()) {
				return true
			}
		}
	case interface{ Elem() types.Type }:
		return invalid(t.Elem())
	}
	return false
}
