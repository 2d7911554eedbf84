package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Requeue is a place that asks for another run.
type Requeue struct {
	At flow.Ref
	// After and Now are the values of RequeueAfter and Requeue; each is zero if it is not set.
	After, Now flow.Ref
	// Queued is set if At fills in no Result, but adds the key to the controller's work queue.
	Queued bool
}

// Requeues lists the places of a controller's runs, and of its worker, that ask for another run.
func (m *Model) Requeues(c *Controller) []Requeue {
	type key struct{ *Controller }
	return code.Memo(m.Code, key{c}, func() (requeues []Requeue) {
		for _, tree := range c.Trees {
			requeues = append(requeues, RequeuesIn(tree)...)
		}
		trees := c.Trees
		if c.HasWorker() {
			trees = []*flow.Tree{c.worker}
		}
		for _, add := range m.enqueuesIn(trees...) {
			// A queue that no call is seen to make is the one that a framework hands to the run.
			if made := m.queuesOf(add.queue); len(made) == 0 || slices.ContainsFunc(made, c.ownsQueue) {
				requeues = append(requeues, Requeue{At: add.at, After: add.delay, Queued: true})
			}
		}
		return requeues
	})
}

// IsRequeue reports whether a step puts a key on the controller's own work queue.
func (m *Model) IsRequeue(c *Controller, at flow.Ref) bool {
	return slices.ContainsFunc(m.Requeues(c), func(r Requeue) bool { return r.Queued && r.At.Site() == at.Site() })
}

// RequeuesIn lists the places of a tree that fill in a Result.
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
