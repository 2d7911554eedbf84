// Package deadlines asks whether a wait in Reconcile can end.
package deadlines

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Reconcile answers questions about time in one controller's Reconcile.
type Reconcile struct {
	*Questions
	Top *flow.Frame
	// timeless is set when the context that Reconcile is given certainly has no deadline.
	timeless bool
}

// ReconcileOf returns the Reconcile of one of a controller's trees, as the controller's own options make it.
func (m *Questions) ReconcileOf(c *controllers.Controller, tree *flow.Tree) Reconcile {
	return Reconcile{m, tree.Top, c.SetUp.Valid() && !m.mayTimeOut(c)}
}

const timeoutField = "ReconciliationTimeout"

// UnderManagerTimeout returns the Reconcile as it is with the manager's ReconciliationTimeout, if the program sets one.
func (r Reconcile) UnderManagerTimeout() Reconcile {
	timeout := summary.Field{Owner: library.ControllerDefaults, Name: timeoutField}
	r.timeless = r.timeless && len(r.Initialisers(timeout))+len(r.RemoteStores(timeout)) == 0
	return r
}

func (m *Questions) mayTimeOut(c *controllers.Controller) bool {
	return slices.ContainsFunc(c.Options, func(options flow.Value) bool {
		return slices.ContainsFunc(m.Origins(options.Select(flow.Field(timeoutField))), func(origin flow.Origin) bool {
			return origin.Op() != summary.Param || origin.Path.Empty()
		})
	})
}

// NeverEnds reports whether a context, or a stop channel, certainly has no deadline.
func (r Reconcile) NeverEnds(value flow.Value) bool {
	return r.neverEnds(value, false, map[flow.Value]bool{})
}

func (r Reconcile) neverEnds(value flow.Value, stored bool, seen map[flow.Value]bool) bool {
	if seen[value] {
		return true
	}
	seen[value] = true
	origins := r.Origins(value)
	for _, origin := range origins {
		stored := stored || !origin.Frame.Within(r.Top)
		kept := stored || r.isFromField(origin)
		switch role, in := origin.Role(), origin.Instr(); {
		case role == library.Background, in.Op == summary.Global && in.Name == library.NeverStop:
		case role == library.DerivedContext, role == library.Done:
			if !kept && isCancelledElsewhere(origin.Ref) || !r.neverEnds(origin.Subject().Whole(), stored, seen) {
				return false
			}
		case in.Op == summary.Param && origin.Frame.Func == r.Top.Func && origin.Path.Empty():
			if !r.timeless {
				return false
			}
		case origin.IsConcrete() && r.embeddedContext(origin).Valid():
			if !r.neverEnds(r.embeddedContext(origin), stored, seen) {
				return false
			}
		case role == library.WithDeadline || !stored || in.Op == summary.Param && in.Type.Is(summary.Context) && origin.Frame.Entry == flow.Callback:
			return false
		}
		// Anything else that was kept from before the reconcile lives as long as its owner.
	}
	return len(origins) > 0
}

func (m *Questions) isFromField(origin flow.Origin) bool {
	for at := range origin.Route() {
		if at.Instr().Op == summary.FieldAddr && m.Home(at.Instr().Owner) != nil {
			return true
		}
	}
	return false
}

func (m *Questions) embeddedContext(wrapper flow.Origin) flow.Value {
	if done := m.Method(wrapper.Type().Named, "Done"); done != nil && done.Abstract && len(done.Through) == 1 {
		return wrapper.Select(flow.Step{Field: done.Through[0]})
	}
	return flow.Value{}
}

// isCancelledElsewhere reports whether a context's cancel function is handed on, perhaps to a timer.
func isCancelledElsewhere(derive flow.Ref) bool {
	function := derive.Frame.Func
	return slices.ContainsFunc(function.Uses(derive.Index), func(result int) bool {
		return function.Instrs[result].Type.Class == summary.Signature && slices.ContainsFunc(function.Uses(result), func(use int) bool {
			return function.Instrs[use].Op == summary.Store || function.Instrs[use].Op == summary.Call
		})
	})
}

// OnlyPauses reports whether a select or a receive waits for the next tick, and for no deadline or message.
func (r Reconcile) OnlyPauses(at flow.Ref) (ticks bool) {
	if in := at.Instr(); in.Op != summary.Recv && (in.Op != summary.Select || in.Int == 0) {
		return false
	}
	for _, channel := range at.Args() {
		if r.isTick(channel, at) {
			ticks = true
		} else if !r.NeverEnds(channel.Whole()) {
			return false
		}
	}
	return ticks
}

// isTick reports whether a channel is a ticker's, or that of a timer made for the one wait.
func (r Reconcile) isTick(channel, wait flow.Ref) bool {
	origins := r.LocalOrigins(channel.Whole())
	return len(origins) == 1 && (origins[0].Role() == library.Tick ||
		origins[0].Role() == library.After && origins[0].Frame == wait.Frame && origins[0].Instr().Block == wait.Instr().Block)
}

// IsLimit reports whether a condition depends on the clock, or on a count.
func (r Reconcile) IsLimit(cond flow.Ref) bool {
	isRequest := func(origin flow.Origin) bool { return origin.Role() == library.Request }
	return slices.ContainsFunc(r.LocalSources(cond.Whole(), isRequest), func(origin flow.Origin) bool {
		in := origin.Instr()
		isCount := in.Op == summary.BinOp && in.Type.Class == summary.Number && origin.Frame == cond.Frame
		isBackoff := in.Type.Named == library.Backoff || in.Op == summary.Invoke && in.Type.Named == library.Duration
		return origin.Role() == library.Clock || isCount || isBackoff
	})
}

// Bounds reports whether something may end a loop whatever the cluster does: the end of a collection,
// a count, the clock, or a context with a deadline.
func (r Reconcile) Bounds(frame *flow.Frame, loop program.Loop) bool {
	if frame.Func.Iterates(loop) {
		return true
	}
	for b, block := range frame.Func.Blocks {
		if !loop.Contains(b) {
			continue
		}
		leaves := slices.ContainsFunc(block.Succs, func(next int) bool { return !loop.Contains(next) })
		if branch := frame.At(block.End - 1); leaves && branch.Instr().Op == summary.If && r.IsLimit(branch.Arg(0)) {
			return true
		}
		for i := block.Start; i < block.End; i++ {
			at := frame.At(i)
			if op := at.Instr().Op; (op == summary.Select || op == summary.Recv) && !r.OnlyPauses(at) && slices.ContainsFunc(at.Args(), func(channel flow.Ref) bool {
				return !r.NeverEnds(channel.Whole())
			}) {
				return true
			}
			if at.Instr().IsCall() && slices.ContainsFunc(at.Args(), func(arg flow.Ref) bool { return arg.Type().Is(summary.Context) && !r.NeverEnds(arg.Whole()) }) {
				return true
			}
		}
	}
	return false
}
