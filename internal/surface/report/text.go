package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/opvet/opvet/internal/support/terminal"
)

// Text writes "file:line:col: message (check)", and the path to the fault on indented lines.
// showSource adds the line of source, and a blank line after each finding.
func Text(w io.Writer, findings []Finding, style terminal.Style, showSource bool) error {
	var out []byte
	files := sources{}
	for _, f := range findings {
		out = fmt.Appendf(out, "%s %s %s\n", style.Bold(f.String()+":"), terminal.Escape(f.Message), style.Fault("("+f.Check+")"))
		if showSource {
			out = append(out, excerpt(files, f.Location, style)...)
		}
		for _, step := range f.Related {
			out = fmt.Appendf(out, "    %s %s\n", style.Place(step.String()+":"), terminal.Escape(step.Message))
		}
		if showSource {
			out = append(out, '\n')
		}
	}
	_, err := w.Write(out)
	return err
}

// excerptReach is how many characters of a line are shown on either side of the column.
const excerptReach = 100

func excerpt(files sources, at Location, style terminal.Style) string {
	before, after, ok := files.split(at)
	if !ok {
		return ""
	}
	printable := func(text string) []rune { return []rune(strings.ReplaceAll(terminal.Escape(text), "\t", " ")) }
	left, right := printable(strings.TrimLeft(before, " \t")), printable(after)
	before, after = string(left), string(right)
	if len(left) > excerptReach {
		before = "..." + string(left[len(left)-excerptReach:])
	}
	if len(right) > excerptReach {
		after = string(right[:excerptReach]) + "..."
	}
	gutter := fmt.Sprintf("    %d |", at.Line)
	return fmt.Sprintf("%s %s%s\n%s %s%s\n", style.Faint(gutter), before, after,
		style.Faint(fmt.Sprintf("%*s", len(gutter), "|")), strings.Repeat(" ", utf8.RuneCountInString(before)), style.Fault("^"))
}
