package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// RetriesErrors asks whether the key may come back after the reconcile has returned an API error.
func (r *Reconcile) RetriesErrors() question.Answer {
	run := r.Top.Caller
	if !r.Controller.HasWorker() || r.Top == r.Controller.Take.Frame {
		return question.Yes(code.Step{})
	}
	retries, fail := question.No, r.failing(run, Unavailable)
	for _, requeue := range r.Controllers.Requeues(r.Controller) {
		// The reconcile may put its key back by itself, before it returns the error.
		if requeue.Queued && requeue.At.Frame.Within(r.Top) && r.followsError(requeue.At) {
			return question.Yes(requeue.At)
		}
	}
	s := r.Machine.Begin(eval.Query{
		Smooth: true, Steps: ContinuationSteps,
		Enter: func(_ *eval.State, callee *code.Frame, _ []*eval.Val, _ bool) bool { return callee.Caller != run },
		Call: func(s *eval.State, call *eval.Call) {
			fail(s, call)
			isHandedOn := call.At != run && r.isUnknownCall(call) &&
				slices.ContainsFunc(call.Args, func(arg *eval.Val) bool { return arg.Is(eval.Injected) })
			if r.Controllers.IsRequeue(r.Controller, call.At) {
				retries = question.Yes(call.At)
			} else if isHandedOn && retries.IsNo() {
				retries = question.Unknown(call.At, "the worker hands the error to code that is not known")
			}
		},
	})
	outcomes := r.Machine.Resume(s, run, r.Controller.Take.Frame)
	// return queue.Get(), sync(key)
	passesOn := slices.ContainsFunc(outcomes, func(o eval.Outcome) bool { return o.Err().Is(eval.Injected) })
	if retries.IsNo() && (r.Machine.Cut || passesOn) {
		return question.Unknown(run, "the worker could not be followed")
	}
	return retries
}

func (r *Reconcile) isUnknownCall(call *eval.Call) bool {
	return call.At.Instr().Op == summary.Send || call.Role == library.None && !call.Inert && len(call.Callees) == 0
}

// followsError reports whether a step lies behind a test that some error is set.
func (r *Reconcile) followsError(at code.Step) bool {
	return slices.ContainsFunc(at.Chain(r.Top), func(step code.Step) bool { return len(nearestErrorTests(step)) > 0 })
}
