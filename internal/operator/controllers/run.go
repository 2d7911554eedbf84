package controllers

import (
	"slices"
	"time"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Timer is a source of runs that needs no event: a resync or a schedule.
type Timer struct {
	At flow.Ref
	// Period is 0 if it is not one constant.
	Period time.Duration
}

// rarePeriod is the period from which a resync is only a safety net, as controller-runtime's ten hours are.
const rarePeriod = time.Hour

// IsPeriodic reports whether the clock, or the program itself, starts runs that no change of an object asked for.
func (c *Controller) IsPeriodic() bool {
	return slices.ContainsFunc(c.Timers, func(t Timer) bool { return t.Period < rarePeriod }) ||
		slices.ContainsFunc(c.Watches, func(w *Watch) bool { return w.Role == Channel && !w.Once })
}

func (m *Model) timer(at flow.Ref, period flow.Value) Timer {
	origins := m.AllOrigins(period)
	if len(origins) == 1 && origins[0].Op() == summary.Const && period.Type().Named == library.Duration {
		return Timer{At: at, Period: time.Duration(origins[0].Instr().Int)}
	}
	return Timer{At: at}
}

// resync is timer for an informer's period, where 0 means never.
func (m *Model) resync(at flow.Ref, period flow.Value) Timer {
	if !slices.ContainsFunc(m.AllOrigins(period), func(origin flow.Origin) bool { return origin.Op() != summary.Zero }) {
		return Timer{}
	}
	return m.timer(at, period)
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

// IsFrameworks reports whether a step of a run is made by a framework, around the project's own code.
func IsFrameworks(at flow.Ref, top *flow.Frame) bool {
	return !slices.ContainsFunc(at.Chain(top), func(step flow.Ref) bool {
		return !step.Frame.Func.Pkg.Dependency && !step.Frame.Func.Generated
	})
}
