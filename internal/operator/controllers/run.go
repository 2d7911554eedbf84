package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// Timer is a source of runs that needs no event: a resync, a schedule or a poll.
type Timer struct {
	At flow.Ref
	// Period is zero if it is not one value.
	Period flow.Value
}

// IsPeriodic reports whether the clock, or the program itself, starts runs that no change of an object asked for.
func (c *Controller) IsPeriodic() bool {
	return len(c.Timers) > 0 || slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Role == Channel })
}

// HasWorker reports whether the project's own loop takes the keys from a work queue. Then a tree's
// Top.Caller is the loop's call, and a failed run is tried again only if the loop puts the key back.
// Every other controller tries again after an error.
func (c *Controller) HasWorker() bool { return c.Take.Valid() }

// GivenObject returns the parameter in which a framework passes the object that it has read for a run.
// The run does not start if there is no such object.
func GivenObject(tree *flow.Tree) (flow.Ref, bool) {
	for i := tree.Top.Func.Params - 1; i >= 0; i-- {
		if parameter := tree.Top.At(i); !tree.Top.Args[i].Valid() && parameter.Type().Is(summary.Object) {
			return parameter, true
		}
	}
	return flow.Ref{}, false
}

// IsRequeue reports whether a step puts a key on the controller's own work queue.
func (m *Model) IsRequeue(c *Controller, at flow.Ref) bool {
	return slices.ContainsFunc(m.Requeues(c), func(r Requeue) bool { return r.Queued && r.At.Site() == at.Site() })
}

// Requeues lists the places of a controller's runs that ask for another.
func (m *Model) Requeues(c *Controller) (requeues []Requeue) {
	for _, tree := range c.Trees {
		requeues = append(requeues, RequeuesIn(tree)...)
	}
	return requeues
}

// InformerHandlers returns the functions that an informer's watch runs for "Create", "Update" or "Delete".
func (m *Model) InformerHandlers(w *Watch, event string) flow.Callees { return w.handlers[event] }
