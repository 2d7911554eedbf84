package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
)

// MayRequeueAfter reports whether Reconcile can ask for a requeue when all goes well after the instruction.
func (m *Questions) MayRequeueAfter(at flow.Ref, top *flow.Frame) bool {
	outcomes := m.Machine.Resume(m.Machine.Begin(eval.Query{Smooth: true, Follow: returnsResult}), at, top)
	return m.Machine.Cut || len(outcomes) == 0 || slices.ContainsFunc(outcomes, func(o eval.Outcome) bool {
		return len(o.Results) == 0 || o.Results[0] != eval.Nil && !o.IsSet(o.Err())
	})
}

func returnsResult(f *program.Func) bool {
	exits := f.Returns()
	return len(exits) > 0 && slices.ContainsFunc(f.Instrs[exits[0]].Args, func(arg int) bool { return f.Instrs[arg].Type.Named == library.Result })
}

// AlwaysRequeues reports whether every reconcile of a live object that meets no error asks for another.
func (m *Questions) AlwaysRequeues(c *controllers.Controller) bool {
	type key struct{ *controllers.Controller }
	return code.Memo(m.Code, key{c}, func() bool {
		return len(c.Trees) > 0 && !slices.ContainsFunc(c.Trees, func(tree *flow.Tree) bool {
			if len(controllers.RequeuesIn(tree)) == 0 {
				return true
			}
			outcomes := m.runNormally(tree.Top, eval.Query{Steps: ContinuationSteps})
			return m.Machine.Cut || slices.ContainsFunc(outcomes, func(o eval.Outcome) bool { return o.Results[0].Op != eval.With && !o.IsSet(o.Err()) })
		})
	})
}

// FollowsOwnDeletion reports whether an instruction runs only after a Delete of the controller's
// primary kind, so that there is no object left to come back to.
func (m *Questions) FollowsOwnDeletion(c *controllers.Controller, at flow.Ref, top *flow.Frame) bool {
	primary, known := c.Primary()
	return known && slices.ContainsFunc(at.Chain(top), func(step flow.Ref) bool {
		return slices.ContainsFunc(step.Frame.Func.Notable, func(index int) bool {
			earlier := step.Frame.At(index)
			return earlier != step && earlier.Library().Verb == "delete" && earlier.Instr().Mode == summary.Now &&
				step.Frame.Func.Dominates(index, step.Index) && m.Requests.KindsOf(earlier).Has(primary)
		})
	})
}
