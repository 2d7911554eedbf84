package analyzers_test

import (
	"go/ast"
	"go/token"
	"slices"
)

// These rewrites spell a statement in another way that operators use.

var (
	// The fixtures give these names to typed objects only.
	objectNames    = []string{"w", "g", "widget", "gadget", "pod", "secret", "deployment"}
	metadataFields = []string{
		"Name", "Namespace", "Labels", "Annotations", "Finalizers", "Generation", "DeletionTimestamp",
		"ResourceVersion", "OwnerReferences", "UID",
	}
)

func isMetadata(node ast.Node) (*ast.SelectorExpr, bool) {
	field, ok := node.(*ast.SelectorExpr)
	if !ok {
		return nil, false
	}
	object, ok := field.X.(*ast.Ident)
	return field, ok && slices.Contains(objectNames, object.Name) && slices.Contains(metadataFields, field.Sel.Name)
}

// useAccessors turns w.Name into w.GetName(), and w.Labels = labels into w.SetLabels(labels).
func useAccessors(f *sourceFile, node ast.Node) bool {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		_, isField := isMetadata(node.X)
		return node.Op != token.AND || !isField
	case *ast.IncDecStmt:
		return false
	case *ast.AssignStmt:
		if !slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool { _, ok := isMetadata(target); return ok }) {
			return true
		}
		if field, _ := isMetadata(node.Lhs[0]); len(node.Lhs) == 1 && node.Tok == token.ASSIGN {
			f.replace(field.Sel.Pos(), node.Rhs[0].Pos(), "Set"+field.Sel.Name+"(")
			ast.Inspect(node.Rhs[0], func(inner ast.Node) bool { return useAccessors(f, inner) })
			f.insert(node.End(), ")")
		}
		return false
	}
	if field, ok := isMetadata(node); ok {
		f.replace(field.Sel.Pos(), field.End(), "Get"+field.Sel.Name+"()")
	}
	return true
}

func wrapErrors(f *sourceFile, node ast.Node) bool {
	if exit, ok := node.(*ast.ReturnStmt); ok && len(exit.Results) > 0 {
		if last := exit.Results[len(exit.Results)-1]; f.source(last) == "err" {
			f.wrap(last, "rewritten.Wrapped")
		}
	}
	return true
}

func invertCondition(f *sourceFile, node ast.Node) bool {
	if statement, ok := node.(*ast.IfStmt); ok && statement.Else == nil {
		f.insert(statement.Cond.Pos(), "!(")
		f.insert(statement.Body.Pos(), ") {} else ")
	}
	return true
}

func nameCondition(f *sourceFile, node ast.Node) bool {
	if statement, ok := node.(*ast.IfStmt); ok && statement.Init == nil {
		f.insert(statement.Cond.Pos(), "holds := ")
		f.insert(statement.Body.Pos(), "; holds ")
	}
	return true
}

// captureVariables has a deferred function log each object and error, which makes them live in memory.
func captureVariables(f *sourceFile, node ast.Node) bool {
	block, ok := node.(*ast.BlockStmt)
	if !ok {
		return true
	}
	for _, statement := range block.List {
		if declaration, ok := statement.(*ast.AssignStmt); ok && declaration.Tok == token.DEFINE {
			for _, variable := range declaration.Lhs {
				if name := f.source(variable); name == "err" || slices.Contains(objectNames, name) {
					f.insert(statement.End(), "; defer func() { stdlog.Print("+name+") }()")
				}
			}
		}
	}
	return true
}

func returnHelperResult(f *sourceFile, node ast.Node) bool {
	exit, ok := node.(*ast.ReturnStmt)
	if !ok || len(exit.Results) != 2 || f.source(exit.Results[0]) != "ctrl.Result{}" {
		return true
	}
	f.replace(exit.Pos(), exit.Results[1].Pos(), "return rewritten.Done(")
	f.insert(exit.End(), ")")
	return false
}
