package mapview

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/report"
)

// In the margin, these mark the rows that deserve a look.
const (
	unwatchedMark  = "!"
	unresolvedMark = "?"
)

// row is one fact, as the text and the page show it.
type row struct {
	Mark, Label, Subject, Detail string
	At                           *report.Location
	// Link is the page's anchor for the subject, if it has one.
	Link string
}

func unresolvedRow(n Note) row {
	return row{Mark: unresolvedMark, Label: "unresolved", Subject: n.Message, At: n.Location}
}

func unlinkedRow(r Reconciler) row {
	return row{Mark: unresolvedMark, Label: "unlinked", Subject: r.shortName(), At: r.Location}
}

func noteRows(label string, notes []Note) []row {
	return each(notes, func(n Note) row { return row{Label: label, Subject: n.Message, At: n.Location} })
}

func (c Controller) rows() []row {
	return slices.Concat(c.codeRows(), c.sourceRows(), c.accessRows(), noteRows("requeues", c.Requeues),
		each(c.Unresolved, unresolvedRow))
}

func (c Controller) codeRows() (rows []row) {
	if c.SetUp != nil {
		rows = append(rows, row{Label: "set up", At: c.SetUp})
	}
	for _, r := range c.Reconcilers {
		rows = append(rows, row{Label: "reconciler", Subject: r.shortName(), At: r.Location})
	}
	return rows
}

func (c Controller) sourceRows() (rows []row) {
	if len(c.Watches)+len(c.Timers) == 0 {
		rows = append(rows, row{Mark: unresolvedMark, Label: "watches", Subject: "none found"})
	}
	for _, w := range c.Watches {
		r := row{Label: w.Role, Subject: w.kindLabel(), At: w.Location}
		if w.Predicate != "" {
			r.Detail = "if " + w.Predicate
		}
		rows = append(rows, r)
	}
	return append(rows, noteRows("runs", c.Timers)...)
}

func (c Controller) accessRows() []row {
	reads := each(c.Reads, func(a Access) row {
		r := readRow(a)
		if remark := c.unwatched(a); remark != "" {
			r.Mark, r.Detail = unwatchedMark, r.Detail+"; "+remark
		}
		return r
	})
	return append(reads, each(c.Writes, writeRow)...)
}

func readRow(a Access) row {
	r := writeRow(a)
	r.Label, r.Detail = "reads", joinKnown("; ", r.Detail, a.clientLabel())
	return r
}

func writeRow(a Access) row {
	return row{Label: "writes", Subject: kindLabel(a.Kind, a.Form), Detail: strings.Join(a.Verbs, ", "), At: a.Location}
}

func (e Entry) title() string { return e.Role + " " + e.shortName() }
func (e Entry) rows() []row   { return append(each(e.Reads, readRow), each(e.Writes, writeRow)...) }

// unaskedInformers are the causes that start an informer on the side.
var unaskedInformers = map[string]string{"read": "started by a read", "index": "started by an index"}

func informerRow(i Informer) row {
	detail := joinKnown("; ", i.Scope, i.Selector, unaskedInformers[i.Cause])
	return row{Label: "informer", Subject: kindLabel(i.Kind, i.Form), Detail: detail, At: i.Location}
}

var permissionMarks = map[string]string{"missing": unwatchedMark, "unused": unresolvedMark, "stale": unresolvedMark}

func permissionRow(line audit.Line) row {
	return row{
		Mark: permissionMarks[line.State], Label: line.State, Subject: line.Name(),
		Detail: joinKnown("; ", strings.ReplaceAll(line.Verb, ",", ", "), line.Reason), At: &line.Location,
	}
}
