package outline

import (
	"go/token"
	"iter"
	"strings"
)

// lexer splits Go source just finely enough to find declarations and the names in them. Unlike
// go/scanner it can leap over a function body, and it accepts anything.
type lexer struct {
	src string
	pos int

	kind kind
	text string
	// gap is a space if anything lay between this token and the one before.
	gap string
}

type kind uint8

const (
	end kind = iota
	word
	literal
	symbol    // a single byte
	semicolon // written, or implied by a newline
)

var (
	inWord      = byteSet(func(c byte) bool { return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' })
	affectsNest = byteSet(func(c byte) bool { return strings.IndexByte("{}\"'`/", c) >= 0 })
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func byteSet(has func(byte) bool) (set [256]bool) {
	for c := range set {
		set[c] = has(byte(c))
	}
	return set
}

func (l *lexer) next() {
	l.gap = ""
	for l.pos < len(l.src) {
		start := l.pos
		c := l.src[start]
		switch {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			l.pos++
		case c == '/' && l.skipComment():
		default:
			l.token(c)
			return
		}
		l.gap = " "
		if strings.IndexByte(l.src[start:l.pos], '\n') >= 0 && l.mayEndLine() {
			l.kind, l.text, l.gap = semicolon, ";", ""
			return
		}
	}
	l.kind, l.text = end, ""
}

func (l *lexer) token(first byte) {
	start := l.pos
	l.pos++
	switch {
	case inWord[first]:
		number := isDigit(first)
		for l.pos < len(l.src) && (inWord[l.src[l.pos]] || number && l.src[l.pos] == '.') {
			l.pos++
		}
		l.kind = word
		if number {
			l.kind = literal
		}
	case first == '"' || first == '\'' || first == '`':
		l.skipQuoted(first)
		l.kind = literal
	case first == ';':
		l.kind = semicolon
	default:
		l.kind = symbol
	}
	l.text = l.src[start:l.pos]
}

// mayEndLine tells whether a newline after the current token implies a semicolon.
func (l *lexer) mayEndLine() bool {
	switch l.text {
	case ")", "]", "}":
		return true
	case "package", "import", "const", "var", "type", "func", "struct", "interface", "map", "chan":
		return false
	}
	return l.kind == word || l.kind == literal
}

// skipComment passes a comment, if one starts here, but not the newline that ends it.
func (l *lexer) skipComment() bool {
	switch rest := l.src[l.pos:]; {
	case strings.HasPrefix(rest, "//"):
		l.skipTo("\n")
	case strings.HasPrefix(rest, "/*"):
		l.pos += len("/*")
		l.skipPast("*/")
	default:
		return false
	}
	return true
}

// skipQuoted passes the rest of a literal whose opening quote has been read.
func (l *lexer) skipQuoted(quote byte) {
	if quote == '`' {
		l.skipPast("`")
		return
	}
	i := l.pos
	for ; i < len(l.src) && l.src[i] != quote && l.src[i] != '\n'; i++ {
		if l.src[i] == '\\' {
			i++
		}
	}
	l.pos = min(i+1, len(l.src))
}

func (l *lexer) skipTo(text string) {
	if i := strings.Index(l.src[l.pos:], text); i >= 0 {
		l.pos += i
	} else {
		l.pos = len(l.src)
	}
}

func (l *lexer) skipPast(text string) {
	l.skipTo(text)
	l.pos = min(l.pos+len(text), len(l.src))
}

// skipBlock moves from an opening brace to its partner, which becomes the current token.
func (l *lexer) skipBlock() {
	src := l.src
	for depth := 1; depth > 0; {
		i := l.pos
		for i < len(src) && !affectsNest[src[i]] {
			i++
		}
		if l.pos = i; i == len(src) {
			break
		}
		if l.skipComment() {
			continue
		}
		l.pos++
		switch c := src[i]; c {
		case '{':
			depth++
		case '}':
			depth--
		case '"', '\'', '`':
			l.skipQuoted(c)
		}
	}
	l.kind, l.text, l.gap = symbol, "}", ""
}

// ExportedWords yields the identifiers in src that could name something in another package.
func ExportedWords(src string) iter.Seq[string] {
	return func(yield func(string) bool) {
		l := lexer{src: src}
		for l.next(); l.kind != end; l.next() {
			if l.kind == word && token.IsExported(l.text) && !yield(l.text) {
				return
			}
		}
	}
}
