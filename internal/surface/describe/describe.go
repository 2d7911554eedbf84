// Package describe turns the model of an operator into the picture that `opvet map` prints.
package describe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// ControllerIDs identifies the model's controllers.
func ControllerIDs(m *operator.Operator) (ids []string) {
	for _, c := range m.Controllers.All() {
		// Controllers may share their set-up and a wrapper, and differ only in what that wraps.
		if list := reconcilers(m, c); len(list) > 0 {
			ids = append(ids, fmt.Sprint(place(c.SetUp), list[len(list)-1].Name))
		} else if m.Code.IsBinary() {
			ids = append(ids, fmt.Sprint(place(c.SetUp)))
		}
	}
	return ids
}

// Unit describes the model.
func Unit(m *operator.Operator) opmap.Unit {
	unit := opmap.Unit{Package: m.Code.Program.Root.Path, Binary: m.Code.IsBinary(), Unresolved: looseEnds(m)}
	var linked []opmap.Reconciler
	for _, c := range withAlternativesJoined(m.Controllers.All()) {
		reads, writes := controllerAccesses(m, c)
		described := opmap.Controller{
			Reconcilers: reconcilers(m, c), SetUp: place(c.SetUp), Watches: watches(m, c), Timers: timers(c),
			Reads: reads, Writes: writes, Requeues: requeues(m, c), Unresolved: blindSpots(m, c),
		}
		// A set-up that is called from several places is still one controller to the reader.
		if !slices.ContainsFunc(unit.Controllers, isRepeatOf(described)) {
			unit.Controllers = append(unit.Controllers, described)
		}
		linked = append(linked, described.Reconcilers...)
	}
	if unit.Binary {
		unit.Entries, unit.Informers = entries(m), informers(m)
	}
	for _, pkg := range m.Code.Packages {
		if pkg.Dependency || !unit.Binary && pkg != m.Code.Program.Root {
			continue
		}
		for i := range pkg.Decls {
			if decl := &pkg.Decls[i]; declaresReconcile(m, decl) && !slices.Contains(linked, named(decl)) {
				unit.Unlinked = append(unit.Unlinked, named(decl))
			}
		}
	}
	return unit
}

// withAlternativesJoined makes one controller of those that one call completes, from whichever builder it is given.
func withAlternativesJoined(all []*controllers.Controller) (joined []*controllers.Controller) {
	for _, c := range all {
		at := slices.IndexFunc(joined, func(other *controllers.Controller) bool { return other.SetUp == c.SetUp })
		if at < 0 {
			joined = append(joined, c)
			continue
		}
		both := *joined[at]
		both.Watches, both.Escapes = slices.Concat(both.Watches, c.Watches), slices.Concat(both.Escapes, c.Escapes)
		both.Timers, both.Trees = slices.Concat(both.Timers, c.Timers), slices.Concat(both.Trees, c.Trees)
		joined[at] = &both
	}
	return joined
}

func isRepeatOf(a opmap.Controller) func(opmap.Controller) bool {
	return func(b opmap.Controller) bool {
		return a.SetUp == b.SetUp && slices.Equal(a.Reconcilers, b.Reconcilers) && slices.Equal(a.Watches, b.Watches)
	}
}

// declaresReconcile leaves out the types that only embed a reconciler, to borrow its fields.
func declaresReconcile(m *operator.Operator, decl *summary.Decl) bool {
	method := m.Code.Method(decl.Type.Named, "Reconcile")
	return decl.Type.Is(summary.Reconciler) && method != nil && len(method.Through) == 0 && m.Code.Func(method.Func) != nil
}

func named(decl *summary.Decl) opmap.Reconciler {
	return opmap.Reconciler{Name: decl.Type.Named, Pos: decl.Pos}
}

// place is the position of a step or, if that is in a dependency, of the project's call that leads there.
func place(at flow.Ref) summary.Pos { return cmp.Or(at.InProject(), at).Pos() }

// withUnknown lists the kinds, with a zero one for those that are not known.
func withUnknown(possible kinds.Set) []kinds.Kind {
	if possible.Open || len(possible.List) == 0 {
		return append(slices.Clone(possible.List), kinds.Kind{})
	}
	return possible.List
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
