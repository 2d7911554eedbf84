package mapview

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/report"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// Linted is what the page shows of a lint run on the same packages.
type Linted struct {
	Findings []report.Finding
	// Undecided are the places where a check got no answer.
	Undecided []report.Step
	// Permissions is nil if they were not judged.
	Permissions *audit.Report
	// Problems name what could not be analysed.
	Problems []string
	// ReadFile gives the source as it was analysed.
	ReadFile func(path string) ([]byte, error)
}

type page struct {
	*Map
	Title       string
	Style       template.CSS
	Controllers int
	Units       []pageUnit
	// Idle are the binaries of which there is nothing to show.
	Idle       []string
	Findings   []pageFinding
	Unresolved []row
	Problems   []string
}

type pageUnit struct {
	ID, Sort, Package      string
	Matrix                 matrix
	Cards                  []card
	Informers, Permissions []row
}

// card is a controller, or another part that makes requests.
type card struct {
	ID, Title, Summary string
	Open               bool
	Sections           []section
}

type section struct {
	Title string
	Rows  []row
}

type pageFinding struct {
	row
	Steps []row
}

// mostOpenCards keeps the page of a large operator short until a controller is chosen.
const mostOpenCards = 4

// HTML writes one page that needs no network and runs no script.
func (m *Map) HTML(w io.Writer, linted Linted) error {
	p := page{Map: m, Title: "opvet map", Style: template.CSS(pageStyle), Problems: linted.Problems}
	notes := each(linted.Undecided, func(step report.Step) Note { return Note{step.Message, &step.Location} })
	for i, unit := range slices.Concat(m.Binaries, m.Libraries) {
		sort := "library"
		if i < len(m.Binaries) {
			sort = "binary"
		}
		if len(unit.Controllers)+len(unit.Entries)+len(unit.Informers) == 0 {
			p.Idle = append(p.Idle, unit.Package)
		} else {
			shown := newPageUnit(fmt.Sprintf("unit-%d", i+1), sort, unit)
			if linted.Permissions != nil {
				shown.Permissions = each(linted.Permissions.Lines(unit.Package), permissionRow)
			}
			p.Units = append(p.Units, shown)
		}
		p.Controllers, notes = p.Controllers+len(unit.Controllers), slices.Concat(notes, unit.Unresolved)
		for _, c := range unit.Controllers {
			notes = append(notes, c.Unresolved...)
		}
	}
	if len(p.Units) > 0 {
		p.Title += ": " + p.Units[0].Package
	}
	p.Findings = m.findings(linted.Findings)
	p.Unresolved = append(each(m.onePerPlace(notes), unresolvedRow), each(m.Unlinked, unlinkedRow)...)

	functions := template.FuncMap{"where": where, "text": terminal.Escape, "source": sourceLines(linted.ReadFile)}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

func newPageUnit(id, sort string, u Unit) pageUnit {
	link := func(name string) string {
		if at := slices.IndexFunc(u.Controllers, func(c Controller) bool { return c.Name == name }); at >= 0 {
			return fmt.Sprintf("%s-controller-%d", id, at+1)
		}
		return ""
	}
	shown := pageUnit{
		ID: id, Sort: sort, Package: u.Package,
		Matrix: newMatrix(u.Controllers, link), Informers: each(u.Informers, informerRow),
	}
	for _, c := range u.Controllers {
		shown.Cards = append(shown.Cards, card{
			ID: link(c.Name), Title: c.Name, Summary: c.primaryKind(), Open: len(u.Controllers) <= mostOpenCards,
			Sections: c.sections(link),
		})
	}
	for i, e := range u.Entries {
		wakes := each(u.wokenBy(e.Writes), func(w Wake) row { return wakeRow(w, link) })
		shown.Cards = append(shown.Cards, card{
			ID: fmt.Sprintf("%s-entry-%d", id, i+1), Title: e.shortName(), Summary: e.Role,
			Sections: []section{{"Its writes wake", wakes}, {"Requests", e.rows()}},
		})
	}
	return shown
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

func (m *Map) findings(findings []report.Finding) (shown []pageFinding) {
	for _, f := range findings {
		steps := each(f.Related, func(step report.Step) row { return row{Detail: step.Message, At: &step.Location} })
		if m.concerns(&f.Location) || slices.ContainsFunc(steps, func(step row) bool { return m.concerns(step.At) }) {
			first := row{Mark: unwatchedMark, Label: f.Severity.String(), Subject: f.Check, Detail: f.Message, At: &f.Location}
			shown = append(shown, pageFinding{first, steps})
		}
	}
	return shown
}

// concerns reports whether a place belongs on the page: any does, or with Only one in a folder of its controllers.
func (m *Map) concerns(at *report.Location) bool {
	if !m.narrowed {
		return true
	}
	for _, unit := range slices.Concat(m.Binaries, m.Libraries) {
		for _, c := range unit.Controllers {
			if slices.ContainsFunc(c.rows(), func(r row) bool { return r.At != nil && path.Dir(r.At.File) == path.Dir(at.File) }) {
				return true
			}
		}
	}
	return false
}

// onePerPlace keeps the first note at each place, since the checks and the map may meet the same one.
func (m *Map) onePerPlace(notes []Note) []Note {
	seen := map[report.Location]bool{}
	return slices.DeleteFunc(slices.Clone(notes), func(n Note) bool {
		repeated := seen[*n.Location]
		seen[*n.Location] = true
		return repeated || !m.concerns(n.Location)
	})
}

// sourceLines returns a function that gives the line at a place, or "" if that cannot be read.
func sourceLines(read func(string) ([]byte, error)) func(*report.Location) string {
	files := map[string][]string{}
	return func(at *report.Location) string {
		lines, known := files[at.Path]
		if !known {
			if data, err := read(at.Path); err == nil {
				lines = strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n")
			}
			files[at.Path] = lines
		}
		if at.Line < 1 || at.Line > len(lines) {
			return ""
		}
		return terminal.Escape(strings.TrimSpace(strings.ReplaceAll(lines[at.Line-1], "\t", " ")))
	}
}
