// Package excerpt cuts a parsed package down to the declarations that some names can reach. Unlike an
// outline, an excerpt keeps function bodies and positions.
package excerpt

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// Config says what to keep.
type Config struct {
	Names []string
	// NameOf gives the package name of an import as written.
	NameOf func(path string) string
	// Generated tells the files whose functions keep their signature only.
	Generated func(*ast.File) bool
	// Opaque tells other such functions, by "F" or "T.M".
	Opaque func(function string) bool
	// Need is told of each name that the excerpt takes from an import, and whether generated code does.
	Need func(path, name string, generated bool)
}

// declaration is a function, a type, a variable or a group of constants.
type declaration struct {
	node ast.Node
	file *file
}

type file struct {
	generated bool
	imports   map[string][]*ast.ImportSpec // by their name in the file
}

type cutter struct {
	Config
	// byName also has, for a type, its methods, and for a variable, the init functions that mention it.
	byName map[string][]declaration
	queue  []declaration
	kept   map[ast.Node]bool
}

// Cut removes the rest from files. It reports whether anything written by hand is left.
func Cut(files []*ast.File, config Config) (handWritten bool) {
	c := cutter{Config: config, byName: map[string][]declaration{}, kept: map[ast.Node]bool{}}
	c.index(files)
	for _, name := range c.Names {
		c.reach(name)
	}
	for i := 0; i < len(c.queue); i++ {
		handWritten = handWritten || !c.queue[i].file.generated
		c.visit(c.queue[i])
	}
	for _, f := range files {
		f.Imports = slices.DeleteFunc(f.Imports, func(spec *ast.ImportSpec) bool { return !c.kept[spec] })
		f.Decls = slices.DeleteFunc(f.Decls, func(decl ast.Decl) bool {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !c.kept[spec] })
				return len(group.Specs) == 0
			}
			return !c.kept[decl]
		})
	}
	return handWritten
}

func (c *cutter) index(files []*ast.File) {
	var inits []declaration
	for _, syntax := range files {
		f := &file{generated: c.Generated(syntax), imports: map[string][]*ast.ImportSpec{}}
		for _, spec := range syntax.Imports {
			name := c.NameOf(importPath(spec))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			f.imports[name] = append(f.imports[name], spec)
		}
		for _, decl := range syntax.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				c.indexGroup(decl, f)
			case *ast.FuncDecl:
				if decl.Recv == nil && decl.Name.Name == "init" {
					inits = append(inits, declaration{decl, f})
				} else {
					c.indexFunction(decl, f)
				}
			}
		}
	}
	for _, init := range inits {
		for node := range ast.Preorder(init.node) {
			if id, ok := node.(*ast.Ident); ok && c.isVariable(id.Name) {
				c.add(id.Name, init.node, init.file)
			}
		}
	}
}

func (c *cutter) indexGroup(group *ast.GenDecl, f *file) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			c.add(spec.Name.Name, spec, f)
		case *ast.ValueSpec:
			var node ast.Node = spec
			if group.Tok == token.CONST {
				node = group // iota and repetition tie its members together
			}
			for _, name := range spec.Names {
				c.add(name.Name, node, f)
			}
		}
	}
}

func (c *cutter) indexFunction(function *ast.FuncDecl, f *file) {
	owner, name := function.Name.Name, function.Name.Name
	if function.Recv != nil && len(function.Recv.List) > 0 {
		// func (r *Reconciler[T]) Reconcile(...)
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if id, ok := node.(*ast.Ident); ok {
				owner, name = id.Name, id.Name+"."+name
				break
			}
		}
	}
	if f.generated || c.Opaque(name) {
		function.Body = nil
	}
	c.add(owner, function, f)
}

func (c *cutter) add(name string, node ast.Node, f *file) {
	if name != "_" {
		c.byName[name] = append(c.byName[name], declaration{node, f})
	}
}

func (c *cutter) isVariable(name string) bool {
	if len(c.byName[name]) == 0 {
		return false
	}
	_, ok := c.byName[name][0].node.(*ast.ValueSpec)
	return ok
}

func (c *cutter) reach(name string) {
	for _, d := range c.byName[name] {
		if !c.kept[d.node] {
			c.kept[d.node] = true
			c.queue = append(c.queue, d)
		}
	}
}

// visit goes by spelling, so a local variable may bring in a namesake that is not needed.
func (c *cutter) visit(d declaration) {
	need := func(importName, name string) {
		for _, spec := range d.file.imports[importName] {
			c.kept[spec] = true
			c.Need(importPath(spec), name, d.file.generated)
		}
	}
	ast.PreorderStack(d.node, nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok {
			return true
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			if id == parent.Sel {
				return false
			}
			need(id.Name, parent.Sel.Name)
		case *ast.FuncDecl:
			return false // its own name
		case *ast.Field:
			if id != parent.Type {
				return false
			}
		}
		if c.reach(id.Name); id.IsExported() {
			need(".", id.Name)
		}
		return false
	})
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}
