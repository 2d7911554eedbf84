package mapview

import (
	"cmp"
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
	Title string
	Style template.CSS
	Units []pageUnit
	// Idle are the binaries of which there is nothing to show.
	Idle       []string
	Findings   []pageFinding
	Unresolved []row
	Problems   []string
}

type pageFinding struct {
	row
	Steps []row
}

// HTML writes one page that needs no network and runs no script.
func (m *Map) HTML(w io.Writer, linted Linted) error {
	p := page{Map: m, Title: "opvet map", Style: template.CSS(pageStyle), Problems: linted.Problems}
	notes := each(linted.Undecided, func(step report.Step) Note { return Note{step.Message, &step.Location} })
	for i, unit := range slices.Concat(mainFirst(m.Binaries), m.Libraries) {
		shown := newPageUnit(fmt.Sprintf("unit-%d", i+1), unit, linted.Permissions)
		if i >= len(m.Binaries) {
			shown.Sort = "library"
		}
		if len(shown.Cards) == 0 {
			p.Idle = append(p.Idle, unit.Package)
		} else {
			p.Units = append(p.Units, shown)
		}
		notes = append(notes, unit.Unresolved...)
		for _, c := range unit.Controllers {
			notes = append(notes, c.Unresolved...)
		}
	}
	if len(p.Units) > 0 {
		p.Title += ": " + p.Units[0].Package
	}
	p.Findings = m.findings(linted.Findings)
	p.Unresolved = append(each(m.onePerPlace(notes), unresolvedRow), each(m.Unlinked, unlinkedRow)...)

	functions := template.FuncMap{
		"where": where, "text": terminal.Escape, "source": sourceLines(linted.ReadFile), "splitAfter": strings.SplitAfter,
	}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

// mainFirst puts the operator before its tools and tests, which as a rule lie deeper in the module.
func mainFirst(binaries []Unit) []Unit {
	return slices.SortedStableFunc(slices.Values(binaries), func(a, b Unit) int {
		return cmp.Or(
			min(len(b.Controllers), 1)-min(len(a.Controllers), 1),
			strings.Count(a.Package, "/")-strings.Count(b.Package, "/"),
			len(b.Controllers)-len(a.Controllers))
	})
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
	isBeside := func(r row) bool { return r.At != nil && path.Dir(r.At.File) == path.Dir(at.File) }
	for _, unit := range slices.Concat(m.Binaries, m.Libraries) {
		for _, c := range unit.Controllers {
			if slices.ContainsFunc(c.rows(), isBeside) {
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
		line := strings.TrimSpace(lines[at.Line-1])
		if strings.HasSuffix(line, "(") && at.Line < len(lines) { // Watches(
			line += strings.TrimSpace(lines[at.Line])
		}
		return terminal.Escape(strings.ReplaceAll(line, "\t", " "))
	}
}
