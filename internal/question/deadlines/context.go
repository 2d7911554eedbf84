// Package deadlines asks whether a wait in Reconcile can end.
package deadlines

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
)

// Reconcile answers questions about time in one controller's Reconcile.
type Reconcile struct {
	*code.Code
	tree *code.Tree
	// timeless is set when the context that Reconcile is given certainly has no deadline.
	timeless bool
}

// Of returns the Reconcile of one of a controller's trees, as the controller's own options make it.
func Of(o *operator.Operator, c *controllers.Controller, tree *code.Tree) Reconcile {
	r := Reconcile{Code: o.Code, tree: tree}
	r.timeless = c.SetUp.Valid() && !r.mayTimeOut(c)
	return r
}

const timeoutField = "ReconciliationTimeout"

// UnderManagerTimeout returns the Reconcile as it is with the manager's ReconciliationTimeout, if the program sets one.
func (r Reconcile) UnderManagerTimeout() Reconcile {
	timeout := summary.Field{Owner: library.ControllerDefaults, Name: timeoutField}
	r.timeless = r.timeless && len(r.Initialisers(timeout))+len(r.RemoteStores(timeout)) == 0
	return r
}

func (r Reconcile) mayTimeOut(c *controllers.Controller) bool {
	return slices.ContainsFunc(c.Options, func(options flow.Value) bool {
		return slices.ContainsFunc(r.Origins(options.Select(flow.Field(timeoutField))), func(origin flow.Origin) bool {
			return origin.Op() != summary.Param || origin.Path.Empty()
		})
	})
}

// neverEnds reports whether a context, or a stop channel, certainly has no deadline.
func (r Reconcile) neverEnds(value flow.Value) bool {
	return r.isEndless(value, false, map[flow.Value]bool{})
}

// isEndless is neverEnds for a value that may have been stored before the reconcile began.
func (r Reconcile) isEndless(value flow.Value, stored bool, seen map[flow.Value]bool) bool {
	if seen[value] {
		return true
	}
	seen[value] = true
	return code.Every(r.Origins(value), func(origin flow.Origin) bool {
		stored := stored || !origin.Frame.Within(r.tree.Top)
		switch role, in := origin.Role(), origin.Instr(); {
		case role == library.Background, in.Op == summary.Global && in.Name == library.NeverStop:
			return true
		case role == library.DerivedContext, role == library.Done:
			mayBeTimed := !stored && !r.isFromField(origin) && isCancelledElsewhere(origin.Ref)
			return !mayBeTimed && r.isEndless(origin.Subject().Whole(), stored, seen)
		case in.Op == summary.Param && origin.Frame.Func == r.tree.Top.Func && origin.Path.Empty():
			return r.timeless
		case origin.IsConcrete() && r.embeddedContext(origin).Valid():
			return r.isEndless(r.embeddedContext(origin), stored, seen)
		}
		// Anything else that was kept from before the reconcile lives as long as its owner.
		isPollsOwn := origin.Op() == summary.Param && origin.Type().Is(summary.Context) &&
			origin.Frame.Entry == flow.Callback
		return stored && origin.Role() != library.WithDeadline && !isPollsOwn
	})
}

func (r Reconcile) isFromField(origin flow.Origin) bool {
	for at := range origin.Route() {
		if at.Instr().Op == summary.FieldAddr && r.Home(at.Instr().Owner) != nil {
			return true
		}
	}
	return false
}

func (r Reconcile) embeddedContext(wrapper flow.Origin) flow.Value {
	if done := r.Method(wrapper.Type().Named, "Done"); done != nil && done.Abstract && len(done.Through) == 1 {
		return wrapper.Select(flow.Step{Field: done.Through[0]})
	}
	return flow.Value{}
}

// isCancelledElsewhere reports whether a context's cancel function is handed on, perhaps to a timer.
func isCancelledElsewhere(derive flow.Ref) bool {
	function := derive.Frame.Func
	return slices.ContainsFunc(function.Uses(derive.Index), func(result int) bool {
		return function.Instrs[result].Type.Class == summary.Signature &&
			slices.ContainsFunc(function.Uses(result), func(use int) bool {
				return function.Instrs[use].Op == summary.Store || function.Instrs[use].Op == summary.Call
			})
	})
}
