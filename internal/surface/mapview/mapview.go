// Package mapview arranges what opvet understood of an operator, and draws it for `opvet map`.
package mapview

import (
	"fmt"
	"path"
	"slices"

	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
	"github.com/opvet/opvet/internal/surface/report"
)

// Map is the whole picture. Its JSON form is the output of -format=json. A stable map has no Locations.
type Map struct {
	Binaries []Unit `json:"binaries"`
	// Libraries hold only what no binary shows.
	Libraries []Unit `json:"libraries"`
	// Unlinked are the reconcilers that belong to no controller in any unit.
	Unlinked []Reconciler `json:"unlinked"`
	// Reconcilers counts all of them, and Linked those whose controller has a known watch.
	Reconcilers int `json:"reconcilers"`
	Linked      int `json:"linked"`

	stable, narrowed bool
}

// Unit is a binary or a library.
type Unit struct {
	Package     string       `json:"package"`
	Controllers []Controller `json:"controllers"`
	Entries     []Entry      `json:"entries"`
	Informers   []Informer   `json:"informers"`
	Unresolved  []Note       `json:"unresolved"`
}

// Reconciler is a type or function that reconciles.
type Reconciler struct {
	Name string `json:"name"`
	*report.Location
}

// Controller is opmap.Controller, placed in files.
type Controller struct {
	// Name is unique in its unit.
	Name        string           `json:"name"`
	Reconcilers []Reconciler     `json:"reconcilers"`
	SetUp       *report.Location `json:"setup,omitempty"`
	Watches     []Watch          `json:"watches"`
	Timers      []Note           `json:"timers"`
	Reads       []Access         `json:"reads"`
	Writes      []Access         `json:"writes"`
	Requeues    []Note           `json:"requeues"`
	Wakes       []Wake           `json:"wakes"`
	Unresolved  []Note           `json:"unresolved"`

	folder string
}

// Watch is opmap.Watch, placed in a file.
type Watch struct {
	Role      string `json:"role"`
	Kind      string `json:"kind"`
	Form      string `json:"form"`
	Predicate string `json:"predicate"`
	*report.Location

	primary, ignoresStatus bool
}

// Access is opmap.Access, placed in a file.
type Access struct {
	Kind    string   `json:"kind"`
	Form    string   `json:"form"`
	Verbs   []string `json:"verbs"`
	Client  string   `json:"client,omitempty"`
	Watched bool     `json:"watched"`
	*report.Location
}

// Entry is opmap.Entry, placed in files.
type Entry struct {
	Role string `json:"role"`
	Reconciler
	Reads  []Access `json:"reads"`
	Writes []Access `json:"writes"`
}

// Informer is opmap.Informer, placed in a file.
type Informer struct {
	Kind     string `json:"kind"`
	Form     string `json:"form"`
	Scope    string `json:"scope"`
	Selector string `json:"selector"`
	Cause    string `json:"cause"`
	*report.Location
}

// Note is a requeue, a timer or a blind spot.
type Note struct {
	Message string `json:"message"`
	*report.Location
}

// New arranges the units of the requested packages.
func New(units []opmap.Unit, locator report.Locator) *Map {
	return arrange(units, func(pos summary.Pos) *report.Location { return new(locator.Locate(pos)) })
}

func arrange(units []opmap.Unit, p placer) *Map {
	m, shown := &Map{Binaries: []Unit{}, Libraries: []Unit{}}, withoutRepeats(units)
	for _, unit := range shown {
		if unit.Binary {
			m.Binaries = append(m.Binaries, p.unit(unit))
		} else if len(unit.Controllers)+len(unit.Unresolved) > 0 {
			m.Libraries = append(m.Libraries, p.unit(unit))
		}
	}
	unlinked, linked, total := countReconcilers(units, shown)
	m.Unlinked, m.Linked, m.Reconcilers = each(unlinked, p.reconciler), linked, total
	return m
}

type placer func(summary.Pos) *report.Location

func (p placer) unit(u opmap.Unit) Unit {
	unit := Unit{
		Package:     u.Package,
		Controllers: each(u.Controllers, p.controller),
		Entries: each(u.Entries, func(e opmap.Entry) Entry {
			return Entry{e.Role, Reconciler{e.Name, p(e.Pos)}, each(e.Reads, p.access), each(e.Writes, p.access)}
		}),
		Informers: each(u.Informers, func(i opmap.Informer) Informer {
			return Informer{i.Kind, i.Form, i.Scope, i.Selector, i.Cause, p(i.Pos)}
		}),
		Unresolved: each(u.Unresolved, p.unresolved),
	}
	unit.nameControllers()
	for i, c := range unit.Controllers {
		unit.Controllers[i].Wakes = unit.wokenBy(c.Writes)
	}
	return unit
}

// nameControllers tells controllers of one name apart by what they wrap, by their kinds, by the folder
// above their packages, and last by number.
func (u Unit) nameControllers() {
	details := []func(Controller) string{
		func(c Controller) string {
			if len(c.Reconcilers) < 2 {
				return ""
			}
			return c.Reconcilers[len(c.Reconcilers)-1].shortName()
		},
		Controller.primaryKind,
		func(c Controller) string { return c.folder },
	}
	for _, detail := range details {
		before := slices.Clone(u.Controllers)
		for i, c := range before {
			differs := func(other Controller) bool { return other.Name == c.Name && detail(other) != detail(c) }
			if detail(c) != "" && slices.ContainsFunc(before, differs) {
				u.Controllers[i].Name += "/" + detail(c)
			}
		}
	}
	count := map[string]int{}
	for i, c := range u.Controllers {
		if count[c.Name]++; count[c.Name] > 1 {
			u.Controllers[i].Name = fmt.Sprintf("%s/%d", c.Name, count[c.Name])
		}
	}
}

func (p placer) controller(c opmap.Controller) Controller {
	placed := Controller{
		Name:        "(unknown reconciler)",
		Reconcilers: each(c.Reconcilers, p.reconciler),
		SetUp:       p(c.SetUp),
		Watches: each(c.Watches, func(w opmap.Watch) Watch {
			return Watch{w.Role, w.Kind, w.Form, w.Predicate, p(w.Pos), w.Primary, w.IgnoresStatus}
		}),
		Timers:     each(c.Timers, p.requeue),
		Reads:      each(c.Reads, p.access),
		Writes:     each(c.Writes, p.access),
		Requeues:   each(c.Requeues, p.requeue),
		Unresolved: each(c.Unresolved, p.unresolved),
		folder:     path.Base(path.Dir(c.SetUp.Pkg)),
	}
	if len(c.Reconcilers) > 0 {
		placed.Name = placed.Reconcilers[0].shortName()
	}
	return placed
}

func (p placer) reconciler(r opmap.Reconciler) Reconciler { return Reconciler{r.Name, p(r.Pos)} }
func (p placer) requeue(r opmap.Requeue) Note             { return Note{r.How, p(r.Pos)} }
func (p placer) unresolved(u opmap.Unresolved) Note       { return Note{u.What, p(u.Pos)} }

func (p placer) access(a opmap.Access) Access {
	return Access{a.Kind, a.Form, append([]string{}, a.Verbs...), a.Client, a.Watched, p(a.Pos)}
}

// each never returns nil, so that JSON has [] and not null.
func each[From, To any](list []From, convert func(From) To) []To {
	result := make([]To, len(list))
	for i, element := range list {
		result[i] = convert(element)
	}
	return result
}

func where(at *report.Location) string {
	if at == nil {
		return ""
	}
	return at.String()
}
