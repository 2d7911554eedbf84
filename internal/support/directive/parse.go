package directive

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

const ignoreOpening = "//opvet:ignore"

// Parse returns the directives of a package's files, in the order of the files and their comments.
// Test files are left out, since no check reports in them.
func Parse(fset *token.FileSet, files []*ast.File) []Directive {
	var directives []Directive
	for _, file := range files {
		if strings.HasSuffix(Position(fset, file.Package).Filename, "_test.go") {
			continue
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				for _, d := range parseComment(comment.Text) {
					directives = append(directives, source{fset, file}.place(d, group, comment))
				}
			}
		}
	}
	return directives
}

// parseComment can find two directives: an //opvet:ignore may follow a //nolint on its line.
func parseComment(text string) []Directive {
	body, ok := strings.CutPrefix(text, "//")
	if !ok {
		return nil
	}
	// A tab after the slashes starts a code block, which may well show a directive.
	body = strings.TrimLeft(body, " ")
	if strings.HasPrefix(body, "opvet:") {
		return parseIgnore(text, body)
	}
	if !strings.HasPrefix(body, "nolint") {
		return nil
	}
	var directives []Directive
	if namesOpvet(body) {
		directives = append(directives, Directive{Nolint: true})
	}
	if i := strings.Index(body, "//opvet:"); i >= 0 {
		directives = append(directives, parseComment(body[i:])...)
	}
	return directives
}

func parseIgnore(text, body string) []Directive {
	verb, rest := cutWord(body)
	opening := text[:len(text)-len(body)] + verb
	if !strings.HasPrefix(text, "//opvet:") && verb != "opvet:ignore" {
		return nil // prose, such as "// opvet: a linter"
	}
	d := Directive{Opening: opening}
	for more := true; more && !strings.HasPrefix(rest, "//"); {
		var word string
		word, rest = cutWord(rest)
		for name := range strings.SplitSeq(word, ",") {
			if name != "" && !slices.Contains(d.Checks, name) {
				d.Checks = append(d.Checks, name)
			}
		}
		more = strings.HasSuffix(word, ",")
	}
	if strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		d.Reason = strings.TrimSpace(strings.TrimLeft(rest, "/-:"))
	}
	return []Directive{d}
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func namesOpvet(body string) bool {
	list, ok := strings.CutPrefix(body, "nolint:")
	list, _, _ = strings.Cut(list, "//")
	return ok && slices.ContainsFunc(strings.Split(list, ","), func(linter string) bool {
		return strings.EqualFold(strings.TrimSpace(linter), "opvet")
	})
}

// source works out which lines of a file a comment covers.
type source struct {
	fset *token.FileSet
	file *ast.File
}

func (s source) line(pos token.Pos) int { return Position(s.fset, pos).Line }

func (s source) place(d Directive, group *ast.CommentGroup, comment *ast.Comment) Directive {
	at := Position(s.fset, comment.Pos())
	d.File, d.Line, d.Col = filepath.Base(at.Filename), at.Line, at.Column
	d.Func = s.funcAround(comment.Pos())
	d.From, d.To = at.Line, at.Line

	subject := at.Line
	alone := !s.followsCode(comment)
	if alone {
		subject = max(at.Line, s.line(group.End())+1)
		d.To = subject
	}
	s.walk(func(node ast.Node) {
		if s.line(node.Pos()) != subject {
			return
		}
		if d.Nolint && alone || !d.Nolint && isFunc(node) {
			d.To = max(d.To, s.line(node.End()))
		}
	})
	return d
}

func (s source) followsCode(comment *ast.Comment) bool {
	line, found := s.line(comment.Pos()), false
	s.walk(func(node ast.Node) {
		for _, edge := range []token.Pos{node.Pos(), node.End()} {
			found = found || edge <= comment.Pos() && s.line(edge) == line
		}
	})
	return found
}

// walk visits every node but comments.
func (s source) walk(visit func(ast.Node)) {
	ast.Inspect(s.file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || node == nil {
			return false
		}
		visit(node)
		return true
	})
}

func isFunc(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

func (s source) funcAround(pos token.Pos) string {
	for _, decl := range s.file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		start := fn.Pos()
		if fn.Doc != nil {
			start = fn.Doc.Pos()
		}
		if start <= pos && pos < fn.End() {
			return FuncName(fn)
		}
	}
	return ""
}

// FuncName is "Name" or "Type.Name", as findings name their function.
func FuncName(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "." + fn.Name.Name
			}
		}
	}
	return fn.Name.Name
}
