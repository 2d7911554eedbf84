// Package controllers describes an operator's controllers: what they run, what they watch and how they
// ask for another run.
package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
)

// Model describes the controllers of some code.
type Model struct {
	*code.Code
	Kinds    *kinds.Resolver
	Requests *requests.Model
	Managers *managers.Model
}

// Controller is a function that is run for a key, its sources of events and its ways to ask for another run.
type Controller struct {
	// Made is the call that makes the builder, the controller or the work queue. SetUp is the one that is
	// given the reconciler, or makes the queue.
	Made, SetUp flow.Ref
	// Options are its controller.Options.
	Options []flow.Value
	Watches []*Watch
	// Trees have one tree for each function that it may run for a key.
	Trees []*flow.Tree
	// Escapes are the places where it goes to code that is not known, and may be given more watches.
	Escapes []flow.Ref
	Timers  []Timer
	// Take is the call with which a hand-written worker takes a key from its queue; see HasWorker.
	Take flow.Ref
	// Adapter is the call whose result reads the object for each run; see GivenObject.
	Adapter flow.Ref

	filters []flow.Value
	// otherQueues are the calls that may run in place of Made.
	otherQueues []flow.Ref
	// worker is the code of a hand-written worker, from the function that takes the key.
	worker *flow.Tree
}

// Open reports whether the controller may watch kinds that the model does not know of.
func (c *Controller) Open() bool {
	hasOpenKind := slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Kinds.Open })
	return hasOpenKind || len(c.Escapes) > 0 || len(c.Watches) == 0 && len(c.Timers) == 0
}

// Primaries lists the watches whose objects are themselves reconciled.
func (c *Controller) Primaries() []*Watch {
	return slices.DeleteFunc(slices.Clone(c.Watches), func(w *Watch) bool { return !w.Primary })
}

// Primary returns the kind that the controller reconciles, if it has just one.
func (c *Controller) Primary() (kinds.Kind, bool) {
	var kinds kinds.Set
	for _, w := range c.Primaries() {
		kinds.Merge(w.Kinds)
	}
	return kinds.One()
}

// WatchesOf lists the watches on a kind, in any form.
func (c *Controller) WatchesOf(kind kinds.Kind) []*Watch {
	return slices.DeleteFunc(slices.Clone(c.Watches), func(w *Watch) bool { return !w.Kinds.Has(kind) })
}

// All lists the controllers that a binary sets up, or that a library's own functions do.
func (m *Model) All() []*Controller {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*Controller { return m.setUps().complete() })
}

// Watches lists every watch that was found, also those whose controller is not known.
func (m *Model) Watches() []*Watch { return m.setUps().watches }

// Reconcilers is All and, for each reconciler of the root package that none of them runs, a
// controller that has only its Trees.
func (m *Model) Reconcilers() []*Controller {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*Controller {
		all, covered := slices.Clone(m.All()), map[*program.Func]bool{}
		code.Cover(covered, m.Reconciles()...)
		for _, f := range m.Program.Root.Funcs {
			if m.IsReconcile(f) && !covered[f] {
				all = append(all, &Controller{Trees: []*flow.Tree{m.Walk(m.Root(f), code.OfNote)}})
			}
		}
		return all
	})
}
