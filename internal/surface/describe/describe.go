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
	for _, c := range m.Controllers.All() {
		reads, writes := controllerAccesses(m, c)
		described := opmap.Controller{
			Reconcilers: reconcilers(m, c), SetUp: place(c.SetUp), Watches: watches(m, c), Timers: timers(c),
			Reads: reads, Writes: writes, Requeues: requeues(m, c), Unresolved: blindSpots(m, c),
		}
		// A set-up that is called from several places is still one controller to the reader.
		if !slices.ContainsFunc(unit.Controllers, func(other opmap.Controller) bool { return isRepeat(other, described) }) {
			unit.Controllers = append(unit.Controllers, described)
		}
		linked = append(linked, described.Reconcilers...)
	}
	if unit.Binary {
		unit.Entries = entries(m)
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

// reconcilers lists the project's code that a controller runs, each before the reconcilers that it calls.
func reconcilers(m *operator.Operator, c *controllers.Controller) (list []opmap.Reconciler) {
	for _, tree := range c.Trees {
		known := len(list)
		for _, frame := range tree.Frames {
			isEntry := frame == tree.Top || m.Code.IsReconcile(frame.Func) || isHook(frame, tree)
			if isEntry && !frame.Func.Pkg.Dependency && !frame.Func.Generated {
				list = appendNew(list, reconcilersOf(m, frame, frame == tree.Top)...)
			}
		}
		// A whole controller that a library provides.
		if len(list) == known {
			for _, r := range reconcilersOf(m, innermostReconcile(m, tree), true) {
				list = appendNew(list, opmap.Reconciler{Name: r.Name, Pos: place(c.SetUp)})
			}
		}
	}
	return list
}

// isHook reports whether a frame is a method of the project that a framework's reconciler calls.
func isHook(frame *flow.Frame, tree *flow.Tree) bool {
	if frame.Func.IsLiteral() || !frame.Blocks(tree.Top) || frame.Func.Params == 0 || frame.At(0).Type().Is(summary.Object) {
		return false
	}
	return !slices.ContainsFunc(frame.Caller.Chain(tree.Top), func(call flow.Ref) bool {
		return !call.Frame.Func.Pkg.Dependency && !call.Frame.Func.Generated
	})
}

func innermostReconcile(m *operator.Operator, tree *flow.Tree) *flow.Frame {
	for _, frame := range slices.Backward(tree.Frames) {
		if m.Code.IsReconcile(frame.Func) {
			return frame
		}
	}
	return tree.Top
}

// reconcilersOf names a Reconcile method, or a hook, by its type, after any type that it is promoted to.
// Any other function goes by its own name.
func reconcilersOf(m *operator.Operator, frame *flow.Frame, isTop bool) (list []opmap.Reconciler) {
	f := frame.Func
	owner, name := summary.SplitName(f.Name)
	decl := m.Code.Decl(owner)
	if decl == nil || name != "Reconcile" && isTop {
		return []opmap.Reconciler{{Name: f.Pkg.Path + "." + f.ShortName(), Pos: f.Pos}}
	}
	if receiver := frame.Args[0]; receiver.Valid() && !receiver.Path.Empty() {
		outer := m.Code.Decl(receiver.Type().Named)
		if outer != nil && outer.Type.Is(summary.Reconciler) && !m.Code.Home(outer.Type.Named).Dependency {
			list = append(list, named(outer))
		}
	}
	return append(list, named(decl))
}

// place is the position of a step or, if that is in a dependency, of the project's call that leads there.
func place(at flow.Ref) summary.Pos { return controllers.InProject(at).Pos() }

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
