// Package source fits findings to the text of the files that they are about. Checks see only summaries,
// so a fix, a message that names variables and the end of a finding's range are worked out here.
package source

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/directive"
)

// Files parses each file once, when it is first needed. It is not safe for concurrent use.
type Files struct {
	dir      func(pkg string) string
	read     func(path string) ([]byte, error)
	files    map[string]*file
	patterns map[string]ast.Node
}

// NewFiles takes the folder of each first-party package, and a reader such as os.ReadFile.
func NewFiles(dir func(pkg string) string, read func(path string) ([]byte, error)) *Files {
	return &Files{dir: dir, read: read, files: map[string]*file{}, patterns: map[string]ast.Node{}}
}

// Resolve returns the finding with the first of its wordings and the first of its offers that fit.
func (s *Files) Resolve(f check.Finding) check.Finding {
	for _, wording := range f.Wordings {
		if fit := s.fit(wording); fit != nil {
			f.Message = fit.quote(wording.Message)
			break
		}
	}
	for _, offer := range f.Offers {
		if fit := s.fit(offer); fit != nil && f.Fix == nil {
			f.Fix = fit.fix(offer.Message)
		}
	}
	f.Offers, f.Wordings = nil, nil
	return f
}

// End returns the end of the call or operand that a finding points at, or of its line if that comes first.
func (s *Files) End(at summary.Pos) summary.Pos {
	f, pos := s.locate(at)
	if f == nil {
		return at
	}
	rest, _, _ := bytes.Cut(f.text[f.offset(pos):], []byte("\n"))
	end := pos + token.Pos(len(bytes.TrimRight(rest, " \t\r")))
	for _, node := range f.around(pos) {
		if call, ok := node.(*ast.CallExpr); ok && pos < call.Lparen {
			end = min(end, call.End())
			break
		}
	}
	at.Col += int(end - pos)
	return at
}

// Declares reports whether a file has a function, named as in a finding. Code outside functions has no name,
// or that of the package's initialiser, and is in any file.
func (s *Files) Declares(path, function string) bool {
	f := s.open(path)
	if f == nil {
		return false
	}
	return function == "" || function == "init" || slices.ContainsFunc(f.syntax.Decls, func(decl ast.Decl) bool {
		declared, ok := decl.(*ast.FuncDecl)
		return ok && directive.FuncName(declared) == function
	})
}

// FuncAt names the function around a line, if any.
func (s *Files) FuncAt(path string, line int) string {
	if f := s.open(path); f != nil {
		for _, decl := range f.syntax.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && f.line(decl.Pos()) <= line && line <= f.line(decl.End()) {
				return directive.FuncName(function)
			}
		}
	}
	return ""
}

// file is a parsed source file.
type file struct {
	path   string
	text   []byte
	lines  *token.File
	syntax *ast.File
	// names are those declared in each top-level declaration.
	names map[ast.Node]map[string]bool
}

// open returns nil for a file that cannot be read or parsed.
func (s *Files) open(path string) *file {
	if f, seen := s.files[path]; seen {
		return f
	}
	s.files[path] = nil
	text, err := s.read(path)
	if err != nil {
		return nil
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, path, text, parser.ParseComments|parser.SkipObjectResolution)
	if err == nil {
		s.files[path] = &file{path, text, fset.File(syntax.Package), syntax, map[ast.Node]map[string]bool{}}
	}
	return s.files[path]
}

// locate returns a nil file for a position that the source does not have.
func (s *Files) locate(at summary.Pos) (*file, token.Pos) {
	if at.Line < 1 || at.Col < 1 {
		return nil, token.NoPos
	}
	f := s.open(filepath.Join(s.dir(at.Pkg), at.File))
	if f == nil || at.Line > f.lines.LineCount() {
		return nil, token.NoPos
	}
	pos := f.lines.LineStart(at.Line) + token.Pos(at.Col-1)
	if pos >= f.syntax.FileEnd {
		return nil, token.NoPos
	}
	return f, pos
}

// around returns the nodes that hold pos, from the innermost to the file.
func (f *file) around(pos token.Pos) []ast.Node {
	path, _ := astutil.PathEnclosingInterval(f.syntax, pos, pos+1)
	return path
}

func (f *file) offset(pos token.Pos) int { return f.lines.Offset(pos) }

// between returns source text, with plain line ends.
func (f *file) between(start, end token.Pos) string {
	return string(bytes.ReplaceAll(f.text[f.offset(start):f.offset(end)], []byte("\r\n"), []byte("\n")))
}

// line ignores //line directives.
func (f *file) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

// lineStart is where the line of pos starts, and nextLine where the following one does.
func (f *file) lineStart(pos token.Pos) token.Pos { return f.lines.LineStart(f.line(pos)) }

func (f *file) nextLine(pos token.Pos) token.Pos {
	if f.line(pos) == f.lines.LineCount() {
		return f.syntax.FileEnd
	}
	return f.lines.LineStart(f.line(pos) + 1)
}
