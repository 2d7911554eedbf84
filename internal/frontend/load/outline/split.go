package outline

import (
	"strconv"
	"strings"
)

// maxValue is the length in bytes beyond which a literal in a variable's initialiser is emptied.
// Its type stays the same, and the small values that name an API group stay readable.
const maxValue = 1024

// splitter cuts one file into declarations.
type splitter struct {
	lexer
	outline *Outline
	file    *File
	out     []byte
	nameOf  func(path string) string
}

// Add adds a file, and keeps no reference to src. Broken source gives broken declarations, never an error.
// nameOf gives the package name of an import as written.
func (o *Outline) Add(src string, nameOf func(path string) string) {
	s := splitter{lexer: lexer{src: strings.TrimPrefix(src, "\uFEFF")}, outline: o, file: new(File), nameOf: nameOf}
	o.files = append(o.files, s.file)
	for s.next(); s.kind != end; {
		keyword := s.text
		s.next()
		switch keyword {
		case "import":
			s.group(s.importSpec)
		case "const":
			s.constants()
		case "var":
			s.group(s.variable)
		case "type":
			s.group(s.typeSpec)
		case "func":
			s.function()
		}
	}
}

// group calls spec for a lone specification, or for each one in parentheses.
func (s *splitter) group(spec func()) {
	if s.text != "(" {
		spec()
		return
	}
	for s.next(); s.kind != end && s.text != ")"; {
		if s.kind == semicolon {
			s.next()
		} else {
			spec()
		}
	}
}

func (s *splitter) importSpec() {
	var name string
	if s.kind != literal {
		name = strings.Clone(s.text)
		s.next()
	}
	if path, err := strconv.Unquote(s.text); err == nil && name != "_" {
		if name == "" {
			name = s.nameOf(path)
		}
		s.file.imports = append(s.file.imports, Import{Name: name, Path: strings.Clone(path)})
	}
	s.next()
}

// constants keeps a group whole, since iota and repetition tie its members together.
func (s *splitter) constants() {
	var names []string
	s.begin("const (")
	s.group(func() {
		names = append(names, s.names()...)
		s.rest(verbatim)
		s.out = append(s.out, ';')
	})
	s.out = append(s.out, ')')
	s.finish(Decl{}, names...)
}

func (s *splitter) variable() {
	s.begin("var ")
	names := s.names()
	s.rest(initialiser)
	s.finish(Decl{}, names...)
}

func (s *splitter) typeSpec() {
	s.begin("type ")
	names := s.names()
	alias := s.text == "="
	s.rest(verbatim)
	s.finish(Decl{alias: alias}, names...)
}

// function files a method under the name of its receiver's type.
func (s *splitter) function() {
	s.begin("func ")
	name, method := s.text, s.text == "("
	for brackets := 0; method && s.kind != end && s.text != ")"; s.take() {
		switch {
		case s.text == "[":
			brackets++
		case s.text == "]":
			brackets--
		case s.kind == word && brackets == 0:
			name = s.text
		}
	}
	for method && s.text == ")" {
		s.take()
	}
	s.rest(signature)
	if method || name != "init" {
		s.finish(Decl{Function: !method}, name)
	}
}

func (s *splitter) names() []string {
	var names []string
	for s.kind == word {
		names = append(names, s.text)
		if s.take(); s.text != "," {
			break
		}
		s.take()
	}
	return names
}

type mode uint8

const (
	verbatim mode = iota
	signature
	initialiser
)

// rest copies up to the end of a specification, leaving out what cannot affect its type.
func (s *splitter) rest(m mode) {
	var before, beforeThat string
	depth, sawFunc, counted := 0, false, false
	// Nothing within a struct or interface type is left out: its tags are part of it.
	typeDepth := -1
	for s.kind != end && (depth > 0 || s.kind != semicolon && s.text != ")") {
		trim := m == initialiser && typeDepth < 0
		switch s.text {
		case "func":
			sawFunc = true
		case "(", "[":
			depth++
		case ")", "]", "}":
			// The length of a [...]T is the number of its elements.
			counted = counted || s.text == "]" && before == "." && beforeThat == "."
			if depth--; depth == typeDepth {
				typeDepth = -1
			}
		case "{":
			switch {
			case before == "struct" || before == "interface":
				if typeDepth < 0 {
					typeDepth = depth
				}
			case m == signature && depth == 0:
				s.skipBlock()
				return
			case trim && !counted && (sawFunc || s.longBlock()):
				s.out = append(s.out, '{')
				s.skipBlock()
				depth--
			}
			depth++
		default:
			if trim && !counted && s.kind == literal && len(s.text) > maxValue && !isDigit(s.text[0]) {
				s.text = `""`
			}
		}
		before, beforeThat = s.text, before
		s.take()
	}
}

func (s *splitter) longBlock() bool {
	ahead := lexer{src: s.src[s.pos:min(s.pos+maxValue, len(s.src))]}
	ahead.skipBlock()
	return ahead.pos == maxValue
}

func (s *splitter) begin(keyword string) {
	s.out = append(s.out[:0], keyword...)
	s.gap = ""
}

func (s *splitter) take() {
	s.out = append(append(s.out, s.gap...), s.text...)
	s.next()
}

func (s *splitter) finish(decl Decl, names ...string) {
	decl.File, decl.Text = s.file, string(s.out)
	for _, name := range names {
		if name == "_" {
			continue
		}
		if last := len(s.file.decls) - 1; last < 0 || s.file.decls[last] != &decl {
			s.file.decls = append(s.file.decls, &decl)
		}
		s.outline.byName[strings.Clone(name)] = append(s.outline.byName[name], &decl)
	}
}
