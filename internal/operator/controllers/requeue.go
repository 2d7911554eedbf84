package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Requeue is a place that fills in a reconcile.Result.
type Requeue struct {
	At flow.Ref
	// After and Now are the values of RequeueAfter and Requeue; each is zero if it is not set.
	After, Now flow.Ref
	// Queued is set if At fills in no Result, but adds the key to the controller's work queue.
	Queued bool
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
