// Package describe turns the model of an operator into the picture that `opvet map` prints.
package describe

import (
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
			ids = append(ids, fmt.Sprint(c.SetUp.Pos(), list[len(list)-1].Name))
		}
	}
	return ids
}

// Unit describes the model.
func Unit(m *operator.Operator) opmap.Unit {
	unit := opmap.Unit{Package: m.Code.Program.Root.Path, Binary: m.Code.IsBinary(), Unresolved: looseEnds(m)}
	var linked []opmap.Reconciler
	for _, c := range m.Controllers.All() {
		reads, writes := accesses(m, c)
		described := opmap.Controller{
			Reconcilers: reconcilers(m, c), SetUp: c.SetUp.Pos(), Watches: watches(m, c),
			Reads: reads, Writes: writes, Requeues: requeues(m, c), Unresolved: blindSpots(m, c),
		}
		// A set-up that is called from several places is still one controller to the reader.
		if !slices.ContainsFunc(unit.Controllers, func(other opmap.Controller) bool { return isRepeat(other, described) }) {
			unit.Controllers = append(unit.Controllers, described)
		}
		linked = append(linked, described.Reconcilers...)
	}
	for _, pkg := range m.Code.Packages {
		for i := range pkg.Decls {
			if decl := &pkg.Decls[i]; (m.Code.IsBinary() || pkg == m.Code.Program.Root) && declaresReconcile(m, decl) && !slices.Contains(linked, named(decl)) {
				unit.Unlinked = append(unit.Unlinked, named(decl))
			}
		}
	}
	return unit
}

func isRepeat(a, b opmap.Controller) bool {
	return a.SetUp == b.SetUp && slices.Equal(a.Reconcilers, b.Reconcilers) && slices.Equal(a.Watches, b.Watches)
}

// declaresReconcile leaves out the types that only embed a reconciler, to borrow its fields.
func declaresReconcile(m *operator.Operator, decl *summary.Decl) bool {
	method := m.Code.Method(decl.Type.Named, "Reconcile")
	return decl.Type.Is(summary.Reconciler) && method != nil && len(method.Through) == 0 && m.Code.Func(method.Func) != nil
}

func named(decl *summary.Decl) opmap.Reconciler {
	return opmap.Reconciler{Name: decl.Type.Named, Pos: decl.Pos}
}

// reconcilers lists what a controller runs, each before the reconcilers that it calls.
func reconcilers(m *operator.Operator, c *controllers.Controller) (list []opmap.Reconciler) {
	for _, tree := range c.Trees {
		for _, frame := range tree.Frames {
			if frame == tree.Top || m.Code.IsReconcile(frame.Func) {
				list = appendNew(list, reconcilersOf(m, frame)...)
			}
		}
	}
	return list
}

// reconcilersOf names a Reconcile method by its type, after any type that it is promoted to, and a function by itself.
func reconcilersOf(m *operator.Operator, frame *flow.Frame) (list []opmap.Reconciler) {
	f := frame.Func
	owner, name := summary.SplitName(f.Name)
	decl := m.Code.Decl(owner)
	if decl == nil || name != "Reconcile" {
		return []opmap.Reconciler{{Name: f.Pkg.Path + "." + f.ShortName(), Pos: f.Pos}}
	}
	if receiver := frame.Args[0]; receiver.Valid() && !receiver.Path.Empty() {
		if outer := m.Code.Decl(receiver.Type().Named); outer != nil && len(outer.Methods) > 0 && outer.Type.Is(summary.Reconciler) {
			list = append(list, named(outer))
		}
	}
	return append(list, named(decl))
}

func watches(m *operator.Operator, c *controllers.Controller) (list []opmap.Watch) {
	for _, w := range c.Watches {
		for _, kind := range withUnknown(w.Kinds) {
			list = appendNew(list, opmap.Watch{
				Role: string(w.Role), Kind: kind.String(), Form: string(kind.Form), Predicate: m.Controllers.Filter(w).String(), Pos: w.At.Pos(),
			})
		}
	}
	return list
}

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
