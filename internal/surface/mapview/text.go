package mapview

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/opvet/opvet/internal/support/terminal"
)

// widestColumn keeps one long predicate from pushing every position off the screen.
const widestColumn = 44

// Text writes one table for each controller, for each other part that makes requests, and for the informers.
func (m *Map) Text(w io.Writer, style terminal.Style) error {
	t := typesetter{style, m.stable}
	var blocks []string
	for _, unit := range m.Binaries {
		blocks = append(blocks, t.unit("binary", unit)...)
	}
	for _, unit := range m.Libraries {
		blocks = append(blocks, t.unit("library", unit)...)
	}
	if len(m.Unlinked) > 0 {
		title := style.Bold("reconcilers that belong to no controller found")
		blocks = append(blocks, title+"\n"+t.table(each(m.Unlinked, unlinkedRow)))
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

type typesetter struct {
	terminal.Style
	// fixed columns keep a new row from changing the others.
	fixed bool
}

func (t typesetter) unit(sort string, u Unit) []string {
	title := t.Bold(sort + " " + terminal.Escape(u.Package))
	if len(u.Controllers) == 0 {
		title += ": no controllers recognised"
	}
	blocks := []string{title + "\n" + t.table(each(u.Unresolved, unresolvedRow))}
	add := func(title string, rows []row) {
		blocks = append(blocks, "  "+t.Bold(terminal.Escape(title))+"\n"+t.table(rows))
	}
	for _, c := range u.Controllers {
		add("controller "+c.Name, c.rows())
	}
	for _, e := range u.Entries {
		add(e.title(), e.rows())
	}
	if len(u.Informers) > 0 {
		add("informers", each(u.Informers, informerRow))
	}
	return blocks
}

// table pads by hand because text/tabwriter counts colour codes as width and has no widest column.
func (t typesetter) table(rows []row) string {
	var subjects, details int
	for _, r := range rows {
		if width := utf8.RuneCountInString(r.Subject); width <= widestColumn {
			subjects = max(subjects, width)
		}
		if width := utf8.RuneCountInString(r.Detail); width <= widestColumn {
			details = max(details, width)
		}
	}
	if t.fixed {
		subjects = widestColumn
	}
	var out strings.Builder
	for _, r := range rows {
		text := fmt.Sprintf("  %1s %-10s  %-*s  ", r.Mark, r.Label, subjects, terminal.Escape(r.Subject))
		text = strings.TrimRight(text+terminal.Escape(r.Detail), " ")
		gap := strings.Repeat(" ", max(2, len("  ! unresolved  ")+subjects+2+details+2-utf8.RuneCountInString(text)))
		switch r.Mark {
		case unwatchedMark:
			text = t.Fault(text)
		case unresolvedMark:
			text = t.Caution(text)
		}
		if r.At != nil {
			text = joinKnown(gap, text, t.Faint(r.At.String()))
		}
		out.WriteString(text + "\n")
	}
	return out.String()
}
