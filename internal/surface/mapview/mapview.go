// Package mapview arranges what opvet understood of an operator, and draws it for `opvet map`.
package mapview

import (
	"cmp"
	"path"
	"slices"

	"github.com/opvet/opvet/internal/surface/opmap"
	"github.com/opvet/opvet/internal/surface/report"
)

// Map is the whole picture. Its JSON form is the output of -format=json.
type Map struct {
	Binaries []Unit `json:"binaries"`
	// Libraries hold only what no binary shows.
	Libraries []Unit `json:"libraries"`
	// Unlinked are the reconcilers that belong to no controller in any unit.
	Unlinked []Reconciler `json:"unlinked"`
	// Reconcilers counts all of them, and Linked those whose controller has a known watch.
	Reconcilers int `json:"reconcilers"`
	Linked      int `json:"linked"`
}

// Unit is a binary or a library.
type Unit struct {
	Package     string       `json:"package"`
	Controllers []Controller `json:"controllers"`
	Unresolved  []Note       `json:"unresolved"`
}

// Reconciler is a type or function that reconciles.
type Reconciler struct {
	Name string `json:"name"`
	report.Location
}

// Controller is opmap.Controller, placed in files.
type Controller struct {
	Reconcilers []Reconciler    `json:"reconcilers"`
	SetUp       report.Location `json:"setup"`
	Watches     []Watch         `json:"watches"`
	Reads       []Access        `json:"reads"`
	Writes      []Access        `json:"writes"`
	Requeues    []Note          `json:"requeues"`
	Unresolved  []Note          `json:"unresolved"`
}

// Watch is opmap.Watch, placed in a file.
type Watch struct {
	Role      string `json:"role"`
	Kind      string `json:"kind"`
	Form      string `json:"form"`
	Predicate string `json:"predicate"`
	report.Location
}

// Access is opmap.Access, placed in a file.
type Access struct {
	Kind    string   `json:"kind"`
	Form    string   `json:"form"`
	Verbs   []string `json:"verbs"`
	Client  string   `json:"client,omitempty"`
	Watched bool     `json:"watched"`
	report.Location
}

// Note is a requeue or a blind spot.
type Note struct {
	Message string `json:"message"`
	report.Location
}

// New arranges the units of the requested packages.
func New(units []opmap.Unit, locator report.Locator) *Map {
	p := placer{locator}
	m := &Map{Binaries: []Unit{}, Libraries: []Unit{}}
	for _, unit := range withoutRepeats(units) {
		placed := Unit{unit.Package, each(unit.Controllers, p.controller), each(unit.Unresolved, p.unresolved)}
		if unit.Binary {
			m.Binaries = append(m.Binaries, placed)
		} else if len(unit.Controllers)+len(unit.Unresolved) > 0 {
			m.Libraries = append(m.Libraries, placed)
		}
	}
	unlinked, linked, total := countReconcilers(units)
	m.Unlinked, m.Linked, m.Reconcilers = each(unlinked, p.reconciler), linked, total
	return m
}

// withoutRepeats strips the libraries of what another unit shows: a unit includes its imports.
func withoutRepeats(units []opmap.Unit) []opmap.Unit {
	type claim struct {
		unit       int
		controller opmap.Controller
	}
	var claims []claim
	result, shownUnresolved := slices.Clone(units), map[opmap.Unresolved]bool{}
	var shown []opmap.Controller
	for i, unit := range units {
		if unit.Binary {
			shown = append(shown, unit.Controllers...)
			for _, u := range unit.Unresolved {
				shownUnresolved[u] = true
			}
			continue
		}
		result[i].Controllers, result[i].Unresolved = nil, nil
		for _, c := range unit.Controllers {
			claims = append(claims, claim{i, c})
		}
	}
	// The unit that knows a controller best shows it, and of equals the package that sets it up.
	rank := func(c claim) int {
		if c.controller.SetUp.Pkg == units[c.unit].Package {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(len(b.controller.Reconcilers)-len(a.controller.Reconcilers),
			len(b.controller.Watches)-len(a.controller.Watches), rank(a)-rank(b))
	})
	owners := slices.Repeat([]int{-1}, len(shown))
	for _, c := range claims {
		if i := slices.IndexFunc(shown, func(s opmap.Controller) bool { return covers(s, c.controller) }); i < 0 || owners[i] == c.unit {
			shown, owners = append(shown, c.controller), append(owners, c.unit)
			result[c.unit].Controllers = append(result[c.unit].Controllers, c.controller)
		}
	}
	for i, unit := range units {
		// If others show all of a library's controllers, their view of its blind spots is the better one.
		if unit.Binary || len(unit.Controllers) > 0 && len(result[i].Controllers) == 0 {
			continue
		}
		slices.SortStableFunc(result[i].Controllers, func(a, b opmap.Controller) int {
			return cmp.Or(cmp.Compare(a.SetUp.Pkg, b.SetUp.Pkg), cmp.Compare(a.SetUp.File, b.SetUp.File), a.SetUp.Line-b.SetUp.Line)
		})
		for _, u := range unit.Unresolved {
			if !shownUnresolved[u] {
				shownUnresolved[u] = true
				result[i].Unresolved = append(result[i].Unresolved, u)
			}
		}
	}
	return result
}

// covers allows for a library that sees fewer reconcilers, because its caller passes them in.
func covers(shown, c opmap.Controller) bool {
	return shown.SetUp == c.SetUp && !slices.ContainsFunc(c.Reconcilers, func(r opmap.Reconciler) bool {
		return !slices.Contains(shown.Reconcilers, r)
	})
}

func countReconcilers(units []opmap.Unit) (unlinked []opmap.Reconciler, linked, total int) {
	hasWatch := map[string]bool{}
	for _, unit := range units {
		for _, c := range unit.Controllers {
			for _, r := range c.Reconcilers {
				if len(c.Watches) > 0 && !hasWatch[r.Name] {
					linked++
				}
				hasWatch[r.Name] = hasWatch[r.Name] || len(c.Watches) > 0
			}
		}
	}
	for _, unit := range units {
		for _, r := range unit.Unlinked {
			if _, seen := hasWatch[r.Name]; !seen {
				hasWatch[r.Name] = false
				unlinked = append(unlinked, r)
			}
		}
	}
	slices.SortFunc(unlinked, func(a, b opmap.Reconciler) int { return cmp.Compare(a.Name, b.Name) })
	return unlinked, linked, len(hasWatch)
}

type placer struct{ report.Locator }

func (p placer) controller(c opmap.Controller) Controller {
	return Controller{
		Reconcilers: each(c.Reconcilers, p.reconciler),
		SetUp:       p.Locate(c.SetUp),
		Watches: each(c.Watches, func(w opmap.Watch) Watch {
			return Watch{w.Role, w.Kind, w.Form, w.Predicate, p.Locate(w.Pos)}
		}),
		Reads:      each(c.Reads, p.access),
		Writes:     each(c.Writes, p.access),
		Requeues:   each(c.Requeues, func(r opmap.Requeue) Note { return Note{r.How, p.Locate(r.Pos)} }),
		Unresolved: each(c.Unresolved, p.unresolved),
	}
}

func (p placer) reconciler(r opmap.Reconciler) Reconciler { return Reconciler{r.Name, p.Locate(r.Pos)} }
func (p placer) unresolved(u opmap.Unresolved) Note       { return Note{u.What, p.Locate(u.Pos)} }

func (p placer) access(a opmap.Access) Access {
	return Access{a.Kind, a.Form, append([]string{}, a.Verbs...), a.Client, a.Watched, p.Locate(a.Pos)}
}

// each never returns nil, so that JSON has [] and not null.
func each[From, To any](list []From, convert func(From) To) []To {
	result := make([]To, len(list))
	for i, element := range list {
		result[i] = convert(element)
	}
	return result
}

func (r Reconciler) shortName() string { return path.Base(r.Name) }

func (c Controller) name() string {
	if len(c.Reconcilers) == 0 {
		return "(unknown reconciler)"
	}
	return c.Reconcilers[0].shortName()
}

// unwatched is the remark on a read that no watch is known to cover, else "".
func (c Controller) unwatched(read Access) string {
	switch {
	case read.Watched || read.Kind == "":
		return ""
	case len(c.Watches) == 0 || slices.ContainsFunc(c.Watches, func(w Watch) bool { return w.Kind == "" && w.Role != channelRole }):
		return "no known watch"
	}
	return "not watched"
}

const channelRole = "channel"

func (w Watch) kindLabel() string {
	if w.Role == channelRole && w.Kind == "" {
		return "(events)"
	}
	return kindLabel(w.Kind, w.Form)
}

func kindLabel(kind, form string) string {
	kind = cmp.Or(kind, "(unknown kind)")
	if form != "" && form != "typed" {
		kind += " (" + form + ")"
	}
	return kind
}

func (a Access) clientLabel() string {
	if a.Client == "unknown" {
		return "unknown client"
	}
	return a.Client
}
