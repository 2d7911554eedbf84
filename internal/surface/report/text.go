package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
)

// Layout is how text looks. The zero value is the plain form that scripts read.
type Layout struct {
	Style terminal.Style
	// Terminal puts the gravest findings first, each with its line of source, its fix and a blank line.
	Terminal bool
	// Severity starts each message with it.
	Severity bool
	// Fold shows the first note of each check, and counts the others.
	Fold bool
}

// Text writes "file:line:col: message (check)", and the path to the fault on indented lines.
func (r Run) Text(w io.Writer, layout Layout) error {
	findings, style := slices.Clone(r.Findings), layout.Style
	if layout.Terminal {
		slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	}
	var folded map[string]int
	if layout.Fold {
		findings, folded = foldNotes(findings)
	}
	var out []byte
	files := r.sources()
	for _, f := range findings {
		out = append(out, layout.headline(f)...)
		if layout.Terminal {
			out = append(out, excerpt(files, f.Location, style)...)
		}
		for _, step := range f.Related {
			out = fmt.Appendf(out, "    %s %s\n", style.Place(step.String()+":"), terminal.Escape(step.Message))
		}
		if layout.Terminal && f.Fix != nil {
			out = fmt.Appendf(out, "    %s %s\n", style.Faint("fix:"), terminal.Escape(f.Fix.Message))
		}
		if others := folded[f.Check]; others > 0 && f.Severity == check.Note {
			more := fmt.Sprintf("and %d more from %s; -min-severity=note shows every note", others, f.Check)
			out = fmt.Appendf(out, "    %s\n", style.Faint(more))
		}
		if layout.Terminal {
			out = append(out, '\n')
		}
	}
	if r.UnresolvedFails {
		for _, place := range r.Coverage.Unresolved {
			out = fmt.Appendf(out, "%s %s %s\n",
				style.Bold(place.String()+":"), terminal.Escape(place.Message), style.Caution("(unresolved)"))
		}
	}
	_, err := w.Write(out)
	return err
}

func (l Layout) headline(f Finding) string {
	paint := l.Style.Fault
	switch f.Severity {
	case check.Warning:
		paint = l.Style.Caution
	case check.Note:
		paint = l.Style.Faint
	}
	message := terminal.Escape(f.Message)
	if l.Severity {
		message = paint(f.Severity.String()+":") + " " + message
	}
	return fmt.Sprintf("%s %s %s\n", l.Style.Bold(f.String()+":"), message, paint("("+f.Check+")"))
}

// foldNotes keeps the first note of each check, and counts by check those that it drops.
func foldNotes(findings []Finding) (kept []Finding, dropped map[string]int) {
	dropped = map[string]int{}
	for _, f := range findings {
		if f.Severity != check.Note {
			kept = append(kept, f)
		} else if _, repeated := dropped[f.Check]; repeated {
			dropped[f.Check]++
		} else {
			kept, dropped[f.Check] = append(kept, f), 0
		}
	}
	return kept, dropped
}

// excerptReach is how many characters of a line are shown on either side of the column.
const excerptReach = 100

func excerpt(files sources, at Location, style terminal.Style) string {
	before, after, ok := files.split(at.Path, at.Line, at.Column)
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
	gutter, margin := fmt.Sprintf("    %d |", at.Line), strings.Repeat(" ", utf8.RuneCountInString(before))
	return fmt.Sprintf("%s %s%s\n%s %s%s\n", style.Faint(gutter), before, after,
		style.Faint(fmt.Sprintf("%*s", len(gutter), "|")), margin, style.Fault("^"))
}
