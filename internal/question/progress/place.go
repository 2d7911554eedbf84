package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
)

// IsInLoop reports whether a step may run more than once in a reconcile.
func (r *Reconcile) IsInLoop(at code.Step) bool {
	return slices.ContainsFunc(at.Chain(r.Top), func(step code.Step) bool { return len(step.Loops()) > 0 })
}

// IsRepeatedByClock reports whether a library runs a step again and again until it is told to stop:
// wait.UntilWithContext(ctx, createAndCancel, time.Second)
func (r *Reconcile) IsRepeatedByClock(at code.Step) bool {
	return slices.ContainsFunc(at.Chain(r.Top), func(step code.Step) bool { return step.Role() == library.Periodic })
}

// OwnCallSite returns a step itself or, if it lies in a shared helper that leaves the Result to its callers,
// the call of that helper.
func (r *Reconcile) OwnCallSite(at code.Step) code.Step {
	site := at
	// A function with one caller, which only passes the work on to a shared one, stands in for that.
	for step := at; step.Frame != r.Top && !decidesResult(step.Frame.Func); step = step.Frame.Caller {
		if r.isShared(step.Frame.Func) {
			site = step.Frame.Caller
		}
	}
	return site
}

func decidesResult(f *program.Func) bool {
	exits := f.Returns()
	return returnsResult(f) && len(f.Instrs[exits[0]].Args) == 2
}

// isShared reports whether a function has several callers in the reconciler's package and its imports.
// Those are the same from whichever package the controller is seen, so that all report one place.
func (r *Reconcile) isShared(f *program.Func) bool {
	visible, callers := r.WithImports(r.Top.Func.Pkg), 0
	for _, call := range r.Calls(f) {
		if visible[call.Func.Pkg] || call.Func.Pkg == f.Pkg {
			if callers++; callers > 1 {
				return true
			}
		}
	}
	return false
}

// LeadsTo reports whether work is a call, or is done by it.
func (r *Reconcile) LeadsTo(call code.Step, work Work) bool {
	return slices.Contains(work.At.Chain(r.Top), call)
}

// MayPrecede reports whether one step can run before another.
func (r *Reconcile) MayPrecede(a, b code.Step) bool {
	a, b = code.Parting(a, b)
	return a.Frame != b.Frame || a.Frame.Func.Precedes(a.Index, b.Index)
}
