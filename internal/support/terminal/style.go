// Package terminal holds what is special about writing to a terminal: colour, a progress line, and
// keeping foreign text from acting as control codes.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// Is says whether w is a terminal that understands escape sequences.
func Is(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Style colours text, or leaves it alone if Colour is false.
type Style struct{ Colour bool }

// Bold is for what the eye looks for first.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Faint is for detail.
func (s Style) Faint(text string) string { return s.paint("2", text) }

// Fault is for what is wrong.
func (s Style) Fault(text string) string { return s.paint("1;31", text) }

// Caution is for what deserves a look.
func (s Style) Caution(text string) string { return s.paint("33", text) }

// Place is for positions in source.
func (s Style) Place(text string) string { return s.paint("36", text) }

func (s Style) paint(code, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Escape spells out, as Go would, whatever could end the line, drive a terminal or reorder the text.
func Escape(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '\t' || unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(text[:size])
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// EscapeLines is Escape for a message of several lines. All but the first get the indent.
func EscapeLines(text, indent string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Escape(line)
	}
	return strings.Join(lines, "\n"+indent)
}
