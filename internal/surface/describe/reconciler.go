package describe

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// reconcilers lists the project's code that a controller runs, each before the reconcilers that it calls.
func reconcilers(m *operator.Operator, c *controllers.Controller) (list []opmap.Reconciler) {
	for _, tree := range c.Trees {
		var own []opmap.Reconciler
		hooks := map[opmap.Reconciler]int{}
		for _, frame := range tree.Frames {
			isHook := frame != tree.Top && isHook(frame, tree)
			if isOwn(frame) && (frame == tree.Top || isHook || m.Code.IsReconcile(frame.Func)) {
				named := reconcilersOf(m, frame, frame == tree.Top)
				if own = appendNew(own, named...); isHook {
					hooks[named[0]]++
				}
			}
		}
		// Of the types that a framework calls, the one that it calls most gives the controller its name.
		slices.SortStableFunc(own, func(a, b opmap.Reconciler) int { return hooks[b] - hooks[a] })
		if len(own) == 0 {
			own = innermostReconciler(m, c, tree.Top)
		}
		list = appendNew(list, own...)
	}
	return list
}

func isOwn(frame *flow.Frame) bool { return !frame.Func.Pkg.Dependency && !frame.Func.Generated }

// isHook reports whether a frame is a method of the project that a framework's reconciler calls.
func isHook(frame *flow.Frame, tree *flow.Tree) bool {
	isMethod := !frame.Func.IsLiteral() && frame.Func.Params > 0 && !frame.At(0).Type().Is(summary.Object)
	return isMethod && frame.Blocks(tree.Top) && controllers.IsFrameworks(frame.Caller, tree.Top)
}

// innermostReconciler follows a framework's wrappers to a reconciler that makes no request, and so is in
// no tree, or to a whole controller that a library provides.
func innermostReconciler(m *operator.Operator, c *controllers.Controller, frame *flow.Frame) []opmap.Reconciler {
	for !isOwn(frame) {
		inner := wrappedBy(m, frame)
		if inner == nil {
			return []opmap.Reconciler{{Name: reconcilersOf(m, frame, true)[0].Name, Pos: place(c.SetUp)}}
		}
		frame = inner
	}
	return reconcilersOf(m, frame, true)
}

// wrappedBy returns the Reconcile method that a function calls, or nil.
func wrappedBy(m *operator.Operator, frame *flow.Frame) *flow.Frame {
	for index := range frame.Func.Instrs {
		if call := frame.At(index); call.Instr().IsCall() && code.CallName(call) == "Reconcile" {
			if callees := m.Code.Callees(call).Frames; len(callees) == 1 {
				return callees[0]
			}
		}
	}
	return nil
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
