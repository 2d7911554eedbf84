// Package apigroup reads which Kubernetes API group a Go package declares.
package apigroup

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
)

// Group is the API group and version of a package's types. The core group has an empty Name.
type Group struct {
	Name, Version string
}

// Names are the declarations that Read starts from.
var Names = []string{"GroupVersion", "SchemeGroupVersion", "GroupName"}

// Read finds the group in the package-level declarations GroupVersion, SchemeGroupVersion and
// GroupName. It needs no function bodies and no types.Info.
func Read(pkg *types.Package, files []*ast.File) (Group, bool) {
	for _, name := range []string{"GroupVersion", "SchemeGroupVersion"} {
		if _, ok := pkg.Scope().Lookup(name).(*types.Var); !ok {
			continue
		}
		if group, ok := (reader{pkg, files}).variable(name); ok {
			return group, true
		}
	}
	if name, ok := (reader{pkg, files}).text(nil, ast.NewIdent("GroupName"), 0); ok {
		return Group{Name: name}, true
	}
	return Group{}, false
}

// groupVariables are the groups that well-known APIs keep in a variable of another package, whose value types do not tell.
var groupVariables = map[string]string{
	"github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring.GroupName": "monitoring.coreos.com",
}

type reader struct {
	pkg   *types.Package
	files []*ast.File
}

// maxHops ends a cycle of variables, which only code with type errors has.
const maxHops = 8

func (r reader) variable(name string) (Group, bool) {
	file, value := r.initialiser(name)
	groupExpr := r.field(value, "Group", 0)
	group, ok := r.text(file, groupExpr, 0)
	version, _ := r.text(file, r.field(value, "Version", 1), 0)
	return Group{group, version}, ok
}

// field picks one field of a GroupVersion literal, or of the variable that holds one.
func (r reader) field(value ast.Expr, name string, index int) ast.Expr {
	for range maxHops {
		id, ok := value.(*ast.Ident)
		if !ok {
			break
		}
		_, value = r.initialiser(id.Name)
	}
	literal, ok := value.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	for i, element := range literal.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if !keyed && i == index {
			return element
		}
		if keyed && types.ExprString(pair.Key) == name {
			return pair.Value
		}
	}
	return &ast.BasicLit{Kind: token.STRING, Value: `""`}
}

func (r reader) initialiser(name string) (*ast.File, ast.Expr) {
	for _, file := range r.files {
		for _, decl := range file.Decls {
			general, ok := decl.(*ast.GenDecl)
			if !ok || general.Tok != token.VAR {
				continue
			}
			for _, spec := range general.Specs {
				values := spec.(*ast.ValueSpec)
				for i, id := range values.Names {
					if id.Name == name && i < len(values.Values) {
						return file, values.Values[i]
					}
				}
			}
		}
	}
	return nil, nil
}

func (r reader) text(file *ast.File, expr ast.Expr, hops int) (string, bool) {
	if hops > maxHops {
		return "", false
	}
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := r.text(file, expr.X, hops+1)
		right, rightOK := r.text(file, expr.Y, hops+1)
		return left + right, leftOK && rightOK
	case *ast.Ident:
		object := r.pkg.Scope().Lookup(expr.Name)
		if _, ok := object.(*types.Var); ok {
			home, value := r.initialiser(expr.Name)
			return r.text(home, value, hops+1)
		}
		return constantText(object)
	case *ast.SelectorExpr:
		if imported := r.imported(file, types.ExprString(expr.X)); imported != nil {
			if text, ok := groupVariables[imported.Path()+"."+expr.Sel.Name]; ok {
				return text, true
			}
			return constantText(imported.Scope().Lookup(expr.Sel.Name))
		}
		return r.text(file, r.field(expr.X, expr.Sel.Name, -1), hops+1)
	}
	return "", false
}

func (r reader) imported(file *ast.File, name string) *types.Package {
	if file == nil {
		return nil
	}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		for _, pkg := range r.pkg.Imports() {
			if pkg.Path() == path && (spec.Name == nil && pkg.Name() == name || spec.Name != nil && spec.Name.Name == name) {
				return pkg
			}
		}
	}
	return nil
}

func constantText(object types.Object) (string, bool) {
	c, ok := object.(*types.Const)
	if !ok || c.Val().Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(c.Val()), true
}
