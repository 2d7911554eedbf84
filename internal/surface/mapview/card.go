package mapview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/surface/audit"
)

// pageUnit is a binary or a library on the page.
type pageUnit struct {
	ID, Sort, Package string
	Matrix            matrix
	Cards             []card
}

// card is a part of the page that opens and closes.
type card struct {
	ID, Title, Summary string
	Open               bool
	Sections           []section
}

type section struct {
	Title string
	Rows  []row
}

// mostOpenCards keeps the page of a large operator short until a controller is chosen.
const mostOpenCards = 4

// newPageUnit has a card for each controller, and one each for the other code, the informers and the permissions.
func newPageUnit(id string, u Unit, permissions *audit.Report) pageUnit {
	link := func(name string) string {
		if at := slices.IndexFunc(u.Controllers, func(c Controller) bool { return c.Name == name }); at >= 0 {
			return fmt.Sprintf("%s-controller-%d", id, at+1)
		}
		return ""
	}
	cards := each(u.Controllers, func(c Controller) card {
		isOpen := len(u.Controllers) <= mostOpenCards
		return card{ID: link(c.Name), Title: c.Name, Summary: c.primaryKind(), Open: isOpen, Sections: c.sections(link)}
	})
	if len(u.Entries) > 0 {
		cards = append(cards, card{
			ID: id + "-entries", Title: "Requests outside the controllers", Summary: fmt.Sprint(len(u.Entries)),
			Sections: each(u.Entries, func(e Entry) section {
				wakes := each(u.wokenBy(e.Writes), func(w Wake) row { return wakeRow(w, link) })
				return section{e.title(), append(e.rows(), wakes...)}
			}),
		})
	}
	if len(u.Informers) > 0 {
		cards = append(cards, card{
			ID: id + "-informers", Title: "Informers", Sections: []section{{Rows: each(u.Informers, informerRow)}},
			Summary: fmt.Sprint(len(u.Informers), "; each keeps every object of its scope in memory"),
		})
	}
	if permissions != nil {
		if lines := permissions.Lines(u.Package); len(lines) > 0 {
			cards = append(cards, permissionsCard(id+"-permissions", lines))
		}
	}
	return pageUnit{ID: id, Sort: "binary", Package: u.Package, Matrix: newMatrix(u.Controllers, link), Cards: cards}
}

func permissionsCard(id string, lines []audit.Line) card {
	var states []string
	verbs := map[string]int{}
	for _, line := range lines {
		states = append(states, line.State)
		verbs[line.State] += strings.Count(line.Verb, ",") + 1
	}
	counts := each(slices.Compact(states), func(state string) string { return fmt.Sprint(verbs[state], " ", state) })
	rows := each(lines, permissionRow)
	return card{ID: id, Title: "Permissions", Summary: strings.Join(counts, ", "), Sections: []section{{Rows: rows}}}
}

func (c Controller) sections(link func(name string) string) []section {
	woken := append(c.sourceRows(), noteRows("requeues", c.Requeues)...)
	var wakes []row
	for _, w := range c.Wakes {
		r := wakeRow(w, link)
		if w.Controller != c.Name {
			wakes = append(wakes, r)
			continue
		}
		r.Label, r.Subject, r.Link = "own write", w.Kind, ""
		r.Detail = joinKnown("; ", strings.Join(w.Verbs, ", "), w.condition())
		woken = append(woken, r)
	}
	return []section{
		{"Woken by", woken}, {"Its writes wake", wakes}, {"Requests", c.accessRows()},
		{"Unresolved", each(c.Unresolved, unresolvedRow)}, {"Code", c.codeRows()},
	}
}

func wakeRow(w Wake, link func(name string) string) row {
	detail := joinKnown("; ", strings.Join(w.Verbs, ", ")+" "+withoutGroup(w.Kind), w.condition())
	return row{Label: "wakes", Subject: w.Controller, Detail: detail, At: w.write.Location, Link: link(w.Controller)}
}
