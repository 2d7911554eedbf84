package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// holeSyntax finds ${alias path}, and $name with what follows it.
var holeSyntax = regexp.MustCompile(`\$\{(?:(\w+) )?([^{} ]+)\}|\$([A-Za-z_]\w*)(\.\.\.|:name|:literal)?`)

// hole is a place in a pattern that the source fills.
type hole struct {
	alias, pkg string
	// name is empty for a package. sort is "...", ":name", ":literal" or nothing.
	name, sort string
}

func parseHole(text string) (hole, bool) {
	parts := holeSyntax.FindStringSubmatch(text)
	if parts == nil {
		return hole{}, false
	}
	return hole{parts[1], parts[2], parts[3], parts[4]}, true
}

// holeAt returns the hole that a node of a pattern is, if any.
func holeAt(node any) (hole, bool) {
	if statement, ok := node.(*ast.ExprStmt); ok {
		node = statement.X
	}
	if name, ok := node.(*ast.Ident); ok && name != nil {
		return parseHole(name.Name)
	}
	return hole{}, false
}

// pattern parses a Rewrite's Match, whose holes become identifiers with their own text as the name.
// It returns nil for text that is no pattern.
func (s *Files) pattern(text string) ast.Node {
	if node, seen := s.patterns[text]; seen {
		return node
	}
	holes := map[string]string{}
	plain := holeSyntax.ReplaceAllStringFunc(text, func(hole string) string {
		name := strings.Repeat("_", len(holes)+2)
		holes[name] = hole
		return name
	})
	node := parseFragment(plain)
	if node != nil {
		for node := range ast.Preorder(node) {
			if name, ok := node.(*ast.Ident); ok && holes[name.Name] != "" {
				name.Name = holes[name.Name]
			}
		}
	}
	s.patterns[text] = node
	return node
}

// parseFragment reads an expression, an element of a literal or a statement.
func parseFragment(text string) ast.Node {
	if node, err := parser.ParseExpr("T{" + text + "}"); err == nil {
		if literal, ok := node.(*ast.CompositeLit); ok && len(literal.Elts) == 1 {
			return literal.Elts[0]
		}
	}
	if node, err := parser.ParseExpr("func() {" + text + "\n}"); err == nil {
		if literal, ok := node.(*ast.FuncLit); ok && len(literal.Body.List) == 1 {
			return literal.Body.List[0]
		}
	}
	return nil
}

// filling is the source in a hole. nodes are its expressions or statements.
type filling struct {
	text  string
	nodes []ast.Node
}

// matcher compares patterns with the syntax of one file.
type matcher struct {
	file   *file
	filled map[string]filling
}

// find returns the nodes from the one that matches up to the file, or nil.
func (m *matcher) find(pattern ast.Node, pos token.Pos) []ast.Node {
	path := m.file.around(pos)
	near := path[:statementEnd(path)]
	for i, node := range near {
		if m.try(pattern, node) {
			return path[i:]
		}
	}
	// A constant has no position of its own: return ctrl.Result{RequeueAfter: 30}, nil
	for i, outer := range near {
		var found [][]ast.Node
		ast.PreorderStack(outer, nil, func(node ast.Node, stack []ast.Node) bool {
			if trial := (matcher{m.file, maps.Clone(m.filled)}); trial.node(pattern, node) {
				found = append(found, append(slices.Clone(stack), node))
			}
			_, isBody := node.(*ast.BlockStmt)
			return !isBody
		})
		if len(found) > 1 {
			return nil
		}
		if len(found) == 1 {
			slices.Reverse(found[0])
			m.try(pattern, found[0][0])
			return append(found[0], path[i+1:]...)
		}
	}
	return nil
}

// statementEnd counts the nodes of a path that lie within one statement of a block, or one declaration.
func statementEnd(path []ast.Node) int {
	return slices.IndexFunc(path, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause, *ast.File:
			return true
		}
		return false
	})
}

// try fills no hole unless the whole pattern matches.
func (m *matcher) try(pattern, node ast.Node) bool {
	trial := matcher{m.file, maps.Clone(m.filled)}
	if !trial.node(pattern, node) {
		return false
	}
	maps.Copy(m.filled, trial.filled)
	return true
}

func (m *matcher) node(pattern, node ast.Node) bool {
	if h, ok := holeAt(pattern); ok {
		return m.hole(h, node)
	}
	if reflect.TypeOf(pattern) != reflect.TypeOf(node) {
		return false
	}
	want, got := reflect.ValueOf(pattern).Elem(), reflect.ValueOf(node).Elem()
	for i := range want.NumField() {
		if !m.field(want.Field(i), got.Field(i), node) {
			return false
		}
	}
	// f(xs...) fits only a pattern that spreads too, or ends in a run, which takes the dots along.
	if call, ok := node.(*ast.CallExpr); ok {
		wanted := pattern.(*ast.CallExpr)
		endsInRun := len(wanted.Args) > 0 && isRun(wanted.Args[len(wanted.Args)-1])
		return endsInRun || call.Ellipsis.IsValid() == wanted.Ellipsis.IsValid()
	}
	return true
}

func (m *matcher) field(want, got reflect.Value, parent ast.Node) bool {
	switch want.Interface().(type) {
	case token.Pos, *ast.CommentGroup, *ast.Object: //nolint:staticcheck // the deprecated field is skipped
		return true
	}
	switch want.Kind() {
	case reflect.Slice:
		return m.list(nodesOf(want), nodesOf(got), parent)
	case reflect.Pointer, reflect.Interface:
		if want.IsNil() || got.IsNil() {
			return want.IsNil() == got.IsNil()
		}
		return m.node(want.Interface().(ast.Node), got.Interface().(ast.Node))
	}
	return want.Equal(got)
}

func nodesOf(list reflect.Value) []ast.Node {
	nodes := make([]ast.Node, list.Len())
	for i := range nodes {
		nodes[i] = list.Index(i).Interface().(ast.Node)
	}
	return nodes
}

func isRun(pattern ast.Node) bool {
	h, _ := holeAt(pattern)
	return h.sort == "..."
}

// list matches arguments, elements or statements. A run takes as few as it can.
func (m *matcher) list(patterns, nodes []ast.Node, parent ast.Node) bool {
	if len(patterns) == 0 {
		return len(nodes) == 0
	}
	if !isRun(patterns[0]) {
		return len(nodes) > 0 && m.node(patterns[0], nodes[0]) && m.list(patterns[1:], nodes[1:], parent)
	}
	run, _ := holeAt(patterns[0])
	for n := range len(nodes) + 1 {
		trial := matcher{m.file, maps.Clone(m.filled)}
		if trial.list(patterns[1:], nodes[n:], parent) && trial.fill(run, m.runText(nodes[:n], parent), nodes[:n]...) {
			maps.Copy(m.filled, trial.filled)
			return true
		}
	}
	return false
}

func (m *matcher) runText(run []ast.Node, parent ast.Node) string {
	// A whole body keeps the comments at its ends.
	if block, ok := parent.(*ast.BlockStmt); ok && len(run) == len(block.List) {
		return strings.TrimSpace(m.file.between(block.Lbrace+1, block.Rbrace))
	}
	if len(run) == 0 {
		return ""
	}
	last := run[len(run)-1]
	text := m.file.between(run[0].Pos(), last.End())
	if call, ok := parent.(*ast.CallExpr); ok && call.Ellipsis.IsValid() && last == call.Args[len(call.Args)-1] {
		text += "..."
	}
	return text
}

func (m *matcher) hole(h hole, node ast.Node) bool {
	if _, ok := node.(ast.Expr); !ok {
		return false
	}
	name, isName := node.(*ast.Ident)
	_, isLiteral := node.(*ast.BasicLit)
	switch {
	case h.pkg != "":
		return isName && name.Name == m.file.importName(h.pkg)
	case h.sort == ":name" && (!isName || name.Name == "_"), h.sort == ":literal" && !isLiteral:
		return false
	}
	return m.fill(h, m.file.between(node.Pos(), node.End()), node)
}

func (m *matcher) fill(h hole, text string, nodes ...ast.Node) bool {
	if earlier, ok := m.filled[h.name]; ok {
		return earlier.text == text
	}
	if h.name != "_" {
		m.filled[h.name] = filling{text, nodes}
	}
	return true
}
