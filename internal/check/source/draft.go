package source

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"go/version"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/modfile"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
)

// fit is a draft whose patterns all match.
type fit struct {
	*Files
	filled  map[string]filling
	matches []match

	// The rest is the fix that is being written.
	edits    []check.Edit
	imported map[string]string // names by path
	failed   bool
}

// match is where a rewrite applies.
type match struct {
	check.Rewrite
	file *file
	// path runs from the node that matched up to the file.
	path []ast.Node
}

func (s *Files) fit(draft check.Draft) *fit {
	d := &fit{Files: s, filled: map[string]filling{}, imported: map[string]string{}}
	for _, rewrite := range draft.Rewrites {
		f, pos := s.locate(rewrite.At)
		pattern := s.pattern(rewrite.Match)
		if f == nil || pattern == nil || !s.allows(f, rewrite.Since) {
			return nil
		}
		path := (&matcher{f, d.filled}).find(pattern, pos)
		if path == nil {
			return nil
		}
		d.matches = append(d.matches, match{rewrite, f, path})
	}
	return d
}

// allows reports whether the file's module may use the given release of Go.
func (s *Files) allows(f *file, release string) bool {
	if release == "" {
		return true
	}
	for dir := filepath.Dir(f.path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if data, err := s.read(filepath.Join(dir, "go.mod")); err == nil {
			module, err := modfile.ParseLax("go.mod", data, nil)
			return err == nil && module.Go != nil && version.Compare("go"+module.Go.Version, "go"+release) >= 0
		}
	}
	return false
}

// quote fills the holes of a message, on one line. Any other dollar sign is the user's text.
func (d *fit) quote(message string) string {
	return holeSyntax.ReplaceAllStringFunc(message, func(text string) string {
		h, _ := parseHole(text)
		if filled, ok := d.filled[h.name]; ok {
			return strings.Join(strings.Fields(strings.TrimPrefix(filled.text, "&")), " ")
		}
		return text
	})
}

// fix returns nil unless every rewrite can be made safely, all in one hand-written file.
func (d *fit) fix(message string) *check.Fix {
	if d.repeatsCall() {
		return nil
	}
	var edited match
	for _, m := range d.matches {
		if m.Before+m.Replace+m.After != "" {
			edited = m
		}
		if m.Before != "" {
			d.insertBefore(m)
		}
		if m.Replace != "" {
			d.replace(m)
		}
		if m.After != "" {
			d.insertAfter(m)
		}
	}
	for _, pkg := range slices.Sorted(maps.Keys(d.imported)) {
		d.addImport(edited, d.imported[pkg], pkg)
	}
	inAnotherFile := func(e check.Edit) bool {
		return e.Start.Pkg != d.edits[0].Start.Pkg || e.Start.File != d.edits[0].Start.File
	}
	if d.failed || len(d.edits) == 0 || slices.ContainsFunc(d.edits, inAnotherFile) {
		return nil
	}
	slices.SortStableFunc(d.edits, func(a, b check.Edit) int { return a.Start.Compare(b.Start) })
	// SARIF and the language server protocol leave the order of edits at one place open.
	edits := d.edits[:1]
	for _, edit := range d.edits[1:] {
		if last := &edits[len(edits)-1]; last.End == edit.Start {
			last.End, last.Text = edit.End, last.Text+edit.Text
		} else {
			edits = append(edits, edit)
		}
	}
	return &check.Fix{Message: d.quote(message), Edits: edits}
}

// repeatsCall reports whether the new code would evaluate an expression with an effect more often.
func (d *fit) repeatsCall() bool {
	extra := map[string]int{}
	count := func(text string, by int) {
		for _, found := range holeSyntax.FindAllString(text, -1) {
			h, _ := parseHole(found)
			extra[h.name] += by
		}
	}
	for _, m := range d.matches {
		count(m.Before+" "+m.Replace+" "+m.After, 1)
		if m.Replace != "" {
			count(m.Match, -1)
		}
	}
	for name, times := range extra {
		if times > 0 && slices.ContainsFunc(d.filled[name].nodes, hasEffect) {
			return true
		}
	}
	return false
}

// hasEffect is about expressions. Statements are repeated only on purpose, as an error branch is.
func hasEffect(root ast.Node) bool {
	if _, ok := root.(ast.Expr); !ok {
		return false
	}
	for node := range ast.Preorder(root) {
		_, isCall := node.(*ast.CallExpr)
		if unary, ok := node.(*ast.UnaryExpr); isCall || ok && unary.Op == token.ARROW {
			return true
		}
	}
	return false
}

func (d *fit) replace(m match) {
	node, text := m.path[0], d.expand(m, m.Replace)
	if _, isStatement := node.(ast.Stmt); isStatement || strings.Contains(m.Replace, "\n") {
		text = strings.TrimSpace(d.laidOut(m, node, text))
	}
	if _, isBinary := parseFragment(text).(*ast.BinaryExpr); isBinary && isOperand(m.path[1]) {
		text = "(" + text + ")"
	}
	// Only what differs is touched, so that a fix inside the match can be made as well.
	old := string(m.file.text[m.file.offset(node.Pos()):m.file.offset(node.End())])
	text = m.file.withLineEnds(text)
	head, tail := sharedEnds(old, text)
	d.edit(m, node.Pos()+token.Pos(head), node.End()-token.Pos(tail), text[head:len(text)-tail])
}

func isOperand(parent ast.Node) bool {
	switch parent.(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.StarExpr, *ast.SelectorExpr:
		return true
	}
	return false
}

// sharedEnds counts the bytes, in whole words, that two texts start with and end with alike.
func sharedEnds(a, b string) (head, tail int) {
	x, y := word.FindAllString(a, -1), word.FindAllString(b, -1)
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		head, x, y = head+len(x[0]), x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		tail, x, y = tail+len(x[len(x)-1]), x[:len(x)-1], y[:len(y)-1]
	}
	return head, tail
}

var word = regexp.MustCompile(`(?s)[\pL\pN_]+|\r\n|.`)

func (d *fit) insertBefore(m match) {
	statement := d.statement(m)
	if statement == nil {
		return
	}
	// Comments above the statement stay with it: one may be a directive.
	start := m.file.lineStart(statement.Pos())
	for _, comment := range slices.Backward(m.file.syntax.Comments) {
		if m.file.nextLine(comment.End()) == start && m.file.startsLine(comment.Pos()) {
			start = m.file.lineStart(comment.Pos())
		}
	}
	d.edit(m, start, start, m.file.withLineEnds(d.laidOut(m, statement, d.expand(m, m.Before))))
}

func (d *fit) insertAfter(m match) {
	if statement := d.statement(m); statement != nil {
		end := m.file.nextLine(statement.End())
		d.edit(m, end, end, m.file.withLineEnds(d.laidOut(m, statement, d.expand(m, m.After))))
	}
}

// statement returns the statement of a block that holds the match. It must have its lines to itself, and
// reach the match once and first thing, or code beside it would not run when the match does.
func (d *fit) statement(m match) ast.Node {
	path := m.path[:statementEnd(m.path)]
	statement, ok := path[len(path)-1].(ast.Stmt)
	for i := 1; i < len(path); i++ {
		ok = ok && runsFirst(path[i-1], path[i])
	}
	if ok {
		rest := strings.TrimSpace(m.file.between(statement.End(), m.file.nextLine(statement.End())))
		ok = m.file.startsLine(statement.Pos()) && (rest == "" || strings.HasPrefix(rest, "//"))
	}
	if !ok {
		d.failed = true
		return nil
	}
	return statement
}

func runsFirst(child, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.BinaryExpr: // ok && save()
		return child == parent.X || parent.Op != token.LAND && parent.Op != token.LOR
	case *ast.IfStmt: // if err := save(); err != nil
		return child == parent.Init || parent.Init == nil && child == parent.Cond
	case *ast.SwitchStmt:
		return child == parent.Init || parent.Init == nil
	case *ast.TypeSwitchStmt:
		return child == parent.Init || parent.Init == nil
	case *ast.ForStmt:
		return child == parent.Init
	case *ast.LabeledStmt:
		return false
	}
	return true
}

// laidOut formats statements as whole lines, indented like the line of a node.
func (d *fit) laidOut(m match, like ast.Node, text string) string {
	line := m.file.between(m.file.lineStart(like.Pos()), like.Pos())
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	formatted, err := format.Source([]byte(indent + strings.TrimSpace(text) + "\n"))
	d.failed = d.failed || err != nil
	return string(formatted)
}

// expand fills the holes of new code.
func (d *fit) expand(m match, template string) string {
	var out string
	done := 0
	for _, at := range holeSyntax.FindAllStringIndex(template, -1) {
		h, _ := parseHole(template[at[0]:at[1]])
		out, done = out+template[done:at[0]], at[1]
		if h.pkg != "" {
			out += d.packageName(m, h)
			continue
		}
		if _, ok := d.filled[h.name]; !ok {
			d.filled[h.name] = filling{text: m.newVariable(h.name)}
		}
		switch filled := d.filled[h.name]; {
		case filled.text == "": // f($ctx, $none...)
			out = strings.TrimSuffix(out, ", ")
		case len(filled.nodes) == 1 && h.sort != "..." && needsParentheses(filled.nodes[0], out, template[done:]):
			out += "(" + filled.text + ")"
		default:
			out += filled.text
		}
	}
	return out + template[done:]
}

func needsParentheses(node ast.Node, before, after string) bool {
	const operators = "+-*/%&|^!<>"
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, unicode.IsSpace))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	isSelected := strings.ContainsRune(".[(", next)
	switch node.(type) {
	case *ast.UnaryExpr, *ast.StarExpr: // (&pod).DeepCopy()
		return isSelected
	case *ast.BinaryExpr: // (a + b) * time.Second
		return isSelected || strings.ContainsRune(operators, next) || strings.ContainsRune(operators, previous)
	}
	return false
}

func (d *fit) edit(m match, start, end token.Pos, text string) {
	place := func(pos token.Pos) summary.Pos {
		position := m.file.lines.PositionFor(pos, false)
		return summary.Pos{Pkg: m.At.Pkg, File: m.At.File, Line: position.Line, Col: position.Column}
	}
	d.failed = d.failed || ast.IsGenerated(m.file.syntax)
	d.edits = append(d.edits, check.Edit{Start: place(start), End: place(end), Text: text})
}

func (f *file) startsLine(pos token.Pos) bool {
	return strings.TrimSpace(f.between(f.lineStart(pos), pos)) == ""
}

// withLineEnds gives text the line ends that the file's first line has.
func (f *file) withLineEnds(text string) string {
	if first, _, _ := bytes.Cut(f.text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
