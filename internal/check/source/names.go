package source

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func importPath(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value)
	return unquoted
}

// nameOf takes a package to be named after its folder, as nearly all are.
func nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return identifier(path.Base(importPath(spec)))
}

var (
	notInIdentifier = regexp.MustCompile(`\..*|\W`)
	apiVersion      = regexp.MustCompile(`^v\d`)
)

func identifier(folder string) string { return notInIdentifier.ReplaceAllString(folder, "") }

// importName is empty unless the file can qualify the package's names.
func (f *file) importName(pkg string) string {
	for _, spec := range f.syntax.Imports {
		if name := nameOf(spec); importPath(spec) == pkg && name != "_" && name != "." {
			return name
		}
	}
	return ""
}

// packageName returns the name for a package in new code, and notes it if the file lacks the import.
func (d *fit) packageName(m match, h hole) string {
	if name := cmp.Or(d.imported[h.pkg], m.file.importName(h.pkg)); name != "" {
		d.failed = d.failed || m.file.locals(m.declaration())[name]
		return name
	}
	// k8s.io/api/core/v1 is corev1, and k8s.io/client-go/tools/cache is toolscache if cache is taken.
	short := identifier(path.Base(h.pkg))
	long := cmp.Or(identifier(path.Base(path.Dir(h.pkg))), "std") + short
	if apiVersion.MatchString(short) {
		short = long
	}
	for _, name := range []string{cmp.Or(h.alias, short), long} {
		if !d.isTaken(m.file, name) {
			d.imported[h.pkg] = name
			return name
		}
	}
	d.failed = true
	return short
}

// isTaken looks at the whole file, so that all its fixes agree on one name.
func (s *Files) isTaken(f *file, name string) bool {
	if slices.ContainsFunc(f.syntax.Imports, func(spec *ast.ImportSpec) bool { return nameOf(spec) == name }) ||
		slices.ContainsFunc(f.syntax.Decls, func(decl ast.Decl) bool { return f.locals(decl)[name] }) {
		return true
	}
	// An import may not have the name of anything that the package declares, in any file.
	siblings, _ := os.ReadDir(filepath.Dir(f.path))
	return slices.ContainsFunc(siblings, func(entry os.DirEntry) bool {
		if filepath.Ext(entry.Name()) != ".go" {
			return false
		}
		sibling := s.open(filepath.Join(filepath.Dir(f.path), entry.Name()))
		return sibling != nil && sibling.declares(name)
	})
}

func (f *file) declares(name string) bool {
	return slices.ContainsFunc(f.syntax.Decls, func(decl ast.Decl) bool {
		if function, ok := decl.(*ast.FuncDecl); ok {
			return function.Recv == nil && function.Name.Name == name
		}
		return f.locals(decl)[name]
	})
}

// locals returns the names that are declared anywhere within a top-level declaration.
func (f *file) locals(decl ast.Node) map[string]bool {
	if names := f.names[decl]; names != nil {
		return names
	}
	names := map[string]bool{}
	add := func(node ast.Node) {
		if name, ok := node.(*ast.Ident); ok {
			names[name.Name] = true
		}
	}
	ast.PreorderStack(decl, nil, func(node ast.Node, stack []ast.Node) bool {
		if len(stack) == 0 {
			return true
		}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.AssignStmt:
			if parent.Tok == token.DEFINE && node.Pos() < parent.TokPos {
				add(node)
			}
		case *ast.RangeStmt:
			if node != parent.X {
				add(node)
			}
		case *ast.Field, *ast.ValueSpec, *ast.TypeSpec:
			add(node)
		}
		_, isStruct := node.(*ast.StructType) // a field hides nothing
		return !isStruct
	})
	f.names[decl] = names
	return names
}

func (m match) declaration() ast.Node { return m.path[max(len(m.path)-2, 0)] }

// newVariable numbers a name until the function around the match does not mention it.
func (m match) newVariable(name string) string {
	decl := m.declaration()
	text := m.file.text[m.file.offset(decl.Pos()):m.file.offset(decl.End())]
	fresh := name
	for n := 2; bytes.Contains(text, []byte(fresh)) && mentions(decl, fresh); n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}

func mentions(root ast.Node, name string) bool {
	for node := range ast.Preorder(root) {
		if identifier, ok := node.(*ast.Ident); ok && identifier.Name == name {
			return true
		}
	}
	return false
}

// addImport puts the line beside the import with the most similar path, where gofmt would keep it.
func (d *fit) addImport(m match, name, pkg string) {
	f, line := m.file, strconv.Quote(pkg)+"\n"
	if name != path.Base(pkg) || apiVersion.MatchString(name) {
		line = name + " " + line
	}
	if len(f.syntax.Imports) == 0 {
		at := f.nextLine(f.syntax.Name.End())
		d.edit(m, at, at, f.withLineEnds("\nimport "+line))
		return
	}
	neighbour := slices.MaxFunc(f.syntax.Imports, func(a, b *ast.ImportSpec) int {
		return slices.Compare(nearness(importPath(a), pkg, a), nearness(importPath(b), pkg, b))
	})
	at := f.nextLine(neighbour.End())
	if pkg < importPath(neighbour) && neighbour.Doc == nil {
		at = f.lineStart(neighbour.Pos())
	}
	if f.startsLine(neighbour.Pos()) {
		line = "\t" + line
	} else { // import "context"
		at, line = f.nextLine(neighbour.End()), "import "+line
	}
	d.edit(m, at, at, f.withLineEnds(line))
}

// nearness ranks an import as a neighbour: the same origin, a long shared start, then next in order.
func nearness(imported, pkg string, spec *ast.ImportSpec) []int {
	isStandard := func(p string) bool { return !strings.Contains(strings.Split(p, "/")[0], ".") }
	sameOrigin, shared := 0, 0
	if isStandard(imported) == isStandard(pkg) {
		sameOrigin = 1
	}
	for shared < min(len(imported), len(pkg)) && imported[shared] == pkg[shared] {
		shared++
	}
	if imported < pkg {
		return []int{sameOrigin, shared, int(spec.Pos())}
	}
	return []int{sameOrigin, shared, -int(spec.Pos())}
}
