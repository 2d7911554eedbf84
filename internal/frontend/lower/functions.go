package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"honnef.co/go/tools/go/ir"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

func (l *lowerer) functions() {
	program := ir.NewProgram(l.Fset, ir.BareInits|ir.BuildSerially)
	program.SetNoReturn(func(function *types.Func) bool { return library.EndsProcess(l.funcName(function)) })
	l.declareImports(program)
	files := make([]*ast.File, len(l.Files))
	for i, file := range l.Files {
		files[i] = l.withoutIgnoredBodies(file)
	}
	pkg := program.CreatePackage(l.Pkg, files, withPlainLoops(l.Info), false)
	pkg.Build()

	declared := slices.Clone(pkg.Functions)
	slices.SortStableFunc(declared, func(a, b *ir.Function) int { return l.pos(a.Pos()).Compare(l.pos(b.Pos())) })
	for _, function := range declared {
		l.function(function)
	}
	slices.SortStableFunc(l.out.Funcs, func(a, b *summary.Func) int { return cmp.Compare(a.Name, b.Name) })
}

// declareImports creates each imported package with only the functions and variables that are used.
// Creating all their members, as the IR builder would, costs more than building the package.
func (l *lowerer) declareImports(program *ir.Program) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	used := map[*types.Package]*ast.File{}
	for _, imported := range l.Pkg.Imports() {
		used[imported] = &ast.File{}
	}
	seen := map[types.Object]bool{}
	for _, object := range l.Info.Uses {
		file := used[object.Pkg()]
		if file == nil || object.Parent() != object.Pkg().Scope() || seen[object] {
			continue
		}
		seen[object] = true
		name := ast.NewIdent(object.Name())
		info.Defs[name] = object
		// The builder takes the sort of member from the object, and gives a type's no syntax.
		file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{&ast.TypeSpec{Name: name}}})
	}
	for imported, file := range used {
		program.CreatePackage(imported, []*ast.File{file}, info, true)
	}
}

// irName names a function as summaries do. Wrappers and instances go by what they stand for.
func (l *lowerer) irName(function *ir.Function) string {
	if parent := function.Parent(); parent != nil {
		return l.irName(parent) + "$" + strconv.Itoa(slices.Index(parent.AnonFuncs, function)+1)
	}
	object, ok := function.Object().(*types.Func)
	switch {
	case !ok:
		return l.out.Path + ".init"
	case object.Name() == "init" && object.Signature().Recv() == nil:
		pos := l.pos(object.Pos())
		return l.out.Path + ".init#" + strconv.Itoa(int(l.file(pos.File))) + "#" + strconv.Itoa(pos.Line)
	}
	return l.funcName(object)
}

func (l *lowerer) function(function *ir.Function) {
	role := l.role(function.Pos())
	if len(function.Blocks) == 0 || role == testCode {
		return
	}
	out := &summary.Func{
		Name:      l.irName(function),
		Pos:       l.pos(function.Pos()),
		Params:    len(function.Params),
		Free:      len(function.FreeVars),
		Sig:       l.typ(function.Signature),
		Generated: role == generated,
	}
	for parameter := range function.TypeParams().TypeParams() {
		out.TypeParams = append(out.TypeParams, l.typ(parameter).Name)
	}
	newBody(l, function, out).lower()
	normalise(out)
	l.out.Funcs = append(l.out.Funcs, out)
	for _, literal := range function.AnonFuncs {
		l.function(literal)
	}
}
