package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Requeue is a place that fills in a reconcile.Result.
type Requeue struct {
	At flow.Ref
	// After and Now are the values of RequeueAfter and Requeue; each is zero if it is not set.
	After, Now flow.Ref
}

// RequeuesIn lists the places of a tree that ask for another reconcile.
func RequeuesIn(tree *flow.Tree) (requeues []Requeue) {
	for _, at := range tree.Sites {
		in, requeue := at.Instr(), Requeue{At: at}
		set := func(field string, value flow.Ref) {
			if value.Instr().Op == summary.Zero {
				return
			} else if field == "RequeueAfter" {
				requeue.After = value
			} else {
				requeue.Now = value
			}
		}
		if in.Op == summary.Store && at.Arg(0).Instr().Owner == library.Result {
			set(at.Arg(0).Instr().Name, at.Arg(1))
		} else if in.Op == summary.Composite && in.Owner == library.Result {
			for i, field := range in.Fields {
				set(field, at.Arg(i))
			}
		}
		if requeue.After.Valid() || requeue.Now.Valid() {
			requeues = append(requeues, requeue)
		}
	}
	return requeues
}

// HasChannel reports whether the program itself feeds the controller, as a rule periodically.
func (c *Controller) HasChannel() bool {
	return slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Role == Channel })
}

// IsDeferred reports whether an instruction runs as part of a deferred call.
func IsDeferred(at flow.Ref, top *flow.Frame) bool {
	return slices.ContainsFunc(at.Chain(top), func(call flow.Ref) bool { return call.Instr().Mode == summary.Defer })
}

// AlwaysRequeues reports whether every reconcile of a live object that meets no error asks for another.
func (m *Model) AlwaysRequeues(c *Controller) bool {
	type key struct{ *Controller }
	return Memo(m, key{c}, func() bool {
		return len(c.Trees) > 0 && !slices.ContainsFunc(c.Trees, func(tree *flow.Tree) bool {
			if len(RequeuesIn(tree)) == 0 {
				return true
			}
			outcomes := m.runNormally(tree.Top, eval.Query{Steps: CourseSteps})
			return m.Machine.Cut || slices.ContainsFunc(outcomes, func(o eval.Outcome) bool { return o.Results[0].Op != eval.With && !o.IsSet(o.Err()) })
		})
	})
}

// FollowsOwnDeletion reports whether an instruction runs only after a Delete of the controller's
// primary kind, so that there is no object left to come back to.
func (m *Model) FollowsOwnDeletion(c *Controller, at flow.Ref, top *flow.Frame) bool {
	primary, known := c.Primary()
	return known && slices.ContainsFunc(at.Chain(top), func(step flow.Ref) bool {
		return slices.ContainsFunc(step.Frame.Func.Notable, func(index int) bool {
			earlier := step.Frame.At(index)
			return earlier != step && earlier.Library().Verb == "delete" && earlier.Instr().Mode == summary.Now &&
				step.Frame.Func.Dominates(index, step.Index) && m.RequestKinds(earlier).Has(primary)
		})
	})
}
