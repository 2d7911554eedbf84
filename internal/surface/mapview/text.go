package mapview

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/report"
)

// widestColumn keeps one long predicate from pushing every position off the screen.
const widestColumn = 44

// In the margin, these mark the rows that deserve a look.
const (
	unwatchedMark  = "!"
	unresolvedMark = "?"
)

type row struct {
	mark, label, subject, detail string
	at                           report.Location
}

// Text writes one table for each controller.
func (m *Map) Text(w io.Writer, style terminal.Style) error {
	var blocks []string
	for _, unit := range m.Binaries {
		blocks = append(blocks, unit.text("binary", style)...)
	}
	for _, unit := range m.Libraries {
		blocks = append(blocks, unit.text("library", style)...)
	}
	if len(m.Unlinked) > 0 {
		rows := each(m.Unlinked, func(r Reconciler) row { return row{unresolvedMark, "unlinked", r.shortName(), "", r.Location} })
		blocks = append(blocks, style.Bold("reconcilers that belong to no controller found")+"\n"+table(rows, style))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (u Unit) text(sort string, style terminal.Style) []string {
	title := style.Bold(sort + " " + terminal.Escape(u.Package))
	if len(u.Controllers) == 0 {
		title += ": no controllers recognised"
	}
	blocks := []string{title + "\n" + table(each(u.Unresolved, unresolvedRow), style)}
	for _, c := range u.Controllers {
		blocks = append(blocks, "  "+style.Bold("controller "+terminal.Escape(c.name()))+"\n"+table(c.rows(), style))
	}
	return blocks
}

func unresolvedRow(n Note) row { return row{unresolvedMark, "unresolved", n.Message, "", n.Location} }

func (c Controller) rows() []row {
	rows := []row{{label: "set up", at: c.SetUp}}
	for _, r := range c.Reconcilers {
		rows = append(rows, row{label: "reconciler", subject: r.shortName(), at: r.Location})
	}
	if len(c.Watches) == 0 {
		rows = append(rows, row{mark: unresolvedMark, label: "watches", subject: "none found"})
	}
	for _, w := range c.Watches {
		r := row{label: w.Role, subject: w.kindLabel(), at: w.Location}
		if w.Predicate != "" {
			r.detail = "if " + w.Predicate
		}
		rows = append(rows, r)
	}
	for _, a := range c.Reads {
		r := row{"", "reads", kindLabel(a.Kind, a.Form), joinKnown("; ", strings.Join(a.Verbs, ", "), a.clientLabel(), c.unwatched(a)), a.Location}
		if c.unwatched(a) != "" {
			r.mark = unwatchedMark
		}
		rows = append(rows, r)
	}
	for _, a := range c.Writes {
		rows = append(rows, row{"", "writes", kindLabel(a.Kind, a.Form), strings.Join(a.Verbs, ", "), a.Location})
	}
	for _, n := range c.Requeues {
		rows = append(rows, row{label: "requeues", subject: n.Message, at: n.Location})
	}
	return append(rows, each(c.Unresolved, unresolvedRow)...)
}

// table pads by hand because text/tabwriter counts colour codes as width and has no widest column.
func table(rows []row, style terminal.Style) string {
	var subjects, details int
	for _, r := range rows {
		if width := utf8.RuneCountInString(r.subject); width <= widestColumn {
			subjects = max(subjects, width)
		}
		if width := utf8.RuneCountInString(r.detail); width <= widestColumn {
			details = max(details, width)
		}
	}
	var out strings.Builder
	for _, r := range rows {
		text := fmt.Sprintf("  %1s %-10s  %-*s  %s", r.mark, r.label, subjects, terminal.Escape(r.subject), terminal.Escape(r.detail))
		text = strings.TrimRight(text, " ")
		gap := strings.Repeat(" ", max(2, len("  ! unresolved  ")+subjects+2+details+2-utf8.RuneCountInString(text)))
		switch r.mark {
		case unwatchedMark:
			text = style.Fault(text)
		case unresolvedMark:
			text = style.Caution(text)
		}
		out.WriteString(joinKnown(gap, text, style.Faint(r.at.String())) + "\n")
	}
	return out.String()
}

func joinKnown(separator string, parts ...string) string {
	var known []string
	for _, part := range parts {
		if part != "" {
			known = append(known, part)
		}
	}
	return strings.Join(known, separator)
}
