package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Each rewrite is shown every node, and says whether to go on into it. testdata/rewritten holds what they call.
var fixtureRewrites = []struct {
	name  string
	apply func(*sourceFile, ast.Node) bool
}{
	{"pad", pad},
	{"nest", nest},
	{"iterator", loopOverIterator},
	{"swap", swapOperands},
	{"switch", switchForIf},
	{"slice", collectInSlice},
	{"wrapper", wrapClient},
	{"accessors", useAccessors},
	{"wrapped", wrapErrors},
	{"inverted", invertCondition},
	{"named", nameCondition},
	{"captured", captureVariables},
	{"result", returnHelperResult},
}

const (
	paddingStatements = 100
	nestingDepth      = 12
)

var padding = func() string {
	statements := []string{
		`stdlog.Println("step", %[1]d)`,
		`if rewritten.Verbose { stdlog.Printf("step %%d", %[1]d) }`,
		`padding%[1]d := rewritten.Level + %[1]d; stdlog.Print(padding%[1]d)`,
		`rewritten.Trace("step %[1]d")`,
	}
	var text strings.Builder
	for i := range paddingStatements {
		fmt.Fprintf(&text, statements[i%len(statements)]+"; ", i)
	}
	return text.String()
}()

func pad(f *sourceFile, node ast.Node) bool {
	var body *ast.BlockStmt
	switch function := node.(type) {
	case *ast.FuncDecl:
		body = function.Body
	case *ast.FuncLit:
		body = function.Body
	}
	if body != nil && len(body.List) > 0 && f.random.IntN(2) == 0 {
		f.insert(body.List[f.random.IntN(len(body.List))].Pos(), padding)
	}
	return true
}

// nest moves a function's body to the end of a chain of helpers.
func nest(f *sourceFile, node ast.Node) bool {
	function, ok := node.(*ast.FuncDecl)
	if !ok {
		return true
	}
	if function.Body == nil || function.Type.TypeParams != nil || function.Name.Name == "init" || f.random.IntN(2) == 0 {
		return false
	}
	var params, args []string
	for _, field := range function.Type.Params.List {
		for range max(len(field.Names), 1) {
			name := fmt.Sprint("p", len(params))
			params = append(params, name+" "+f.source(field.Type))
			if _, variadic := field.Type.(*ast.Ellipsis); variadic {
				name += "..."
			}
			args = append(args, name)
		}
	}
	receiver, call, results := "", "", ""
	if function.Recv != nil {
		receiver, call = "(self "+f.source(function.Recv.List[0].Type)+") ", "self."
	}
	if function.Type.Results != nil {
		results, call = f.source(function.Type.Results), "return "+call
	}
	name, chain := function.Name.Name, ""
	for depth := range nestingDepth {
		next := fmt.Sprint("helper", depth, "Of", function.Name.Name)
		chain += fmt.Sprintf("func %s%s(%s) %s { %s%s(%s) }; ", receiver, name, strings.Join(params, ", "), results, call, next, strings.Join(args, ", "))
		name = next
	}
	if !strings.Contains(chain, "\n") {
		f.insert(function.Pos(), chain)
		f.replace(function.Name.Pos(), function.Name.End(), name)
	}
	return false
}

func loopOverIterator(f *sourceFile, node ast.Node) bool {
	if function, ok := node.(*ast.FuncDecl); ok && function.Name.Name == "Reconcile" && function.Type.Results != nil {
		f.insert(function.Body.Lbrace+1, ` for range rewritten.Once() { `)
		f.insert(function.Body.Rbrace, `}; panic("unreachable") `)
	}
	return true
}

func swapOperands(f *sourceFile, node ast.Node) bool {
	mirrored := map[token.Token]string{token.EQL: "==", token.NEQ: "!=", token.LSS: ">", token.GTR: "<", token.LEQ: ">=", token.GEQ: "<="}
	comparison, ok := node.(*ast.BinaryExpr)
	if !ok || mirrored[comparison.Op] == "" || strings.Contains(f.source(node), "\n") {
		return true
	}
	f.replace(node.Pos(), node.End(), f.source(comparison.Y)+" "+mirrored[comparison.Op]+" "+f.source(comparison.X))
	return false
}

func switchForIf(f *sourceFile, node ast.Node) bool {
	statement, ok := node.(*ast.IfStmt)
	if !ok || slices.ContainsFunc(slices.Collect(ast.Preorder(node)), isBreak) {
		return true
	}
	if statement.Init == nil {
		f.replace(statement.If, statement.Cond.Pos(), "switch { case ")
	} else {
		f.replace(statement.If, statement.If+2, "switch")
		f.insert(statement.Cond.Pos(), "{ case ")
	}
	f.insert(statement.Cond.End(), ":")
	if statement.Else != nil {
		f.replace(statement.Body.End(), statement.Else.Pos(), "; default: ")
	}
	f.insert(statement.End(), " }")
	return true
}

func isBreak(node ast.Node) bool {
	jump, ok := node.(*ast.BranchStmt)
	return ok && jump.Tok == token.BREAK && jump.Label == nil
}

// collectInSlice sends new objects, and the errors that are returned, through a slice.
func collectInSlice(f *sourceFile, node ast.Node) bool {
	switch node := node.(type) {
	case *ast.CallExpr:
		for _, arg := range node.Args {
			if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND && strings.HasSuffix(f.source(arg), "{}") {
				f.wrap(arg, "rewritten.Collected")
			}
		}
	case *ast.ReturnStmt:
		if last := len(node.Results) - 1; last >= 0 && f.source(node.Results[last]) == "err" {
			f.wrap(node.Results[last], "rewritten.Collected")
		}
	}
	return true
}

func wrapClient(f *sourceFile, node ast.Node) bool {
	if call, ok := node.(*ast.CallExpr); ok && strings.HasSuffix(f.source(call), ".GetClient()") {
		f.wrap(call, "rewritten.Delegate")
		return false
	}
	return true
}
