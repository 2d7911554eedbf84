package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
)

// NeedsMissingObject reports whether a helper comes to a step only for an object that exists, while this
// caller runs it for one that it has just found missing:
//
//	if err := r.Get(ctx, key, secret); apierrors.IsNotFound(err) {
//		_, err = r.createOrRecreate(ctx, wanted)
func (r *Reconcile) NeedsMissingObject(step code.Step) bool {
	return slices.ContainsFunc(r.requests, func(get Work) bool {
		kind, known := r.KindsOf(get).One()
		if !known || get.Verb != "get" || get.At.Frame.Within(step.Frame) || !code.RunsBefore(get.At, step) {
			return false
		}
		return r.isOnlyIfMissing(step, get.At) && r.neverComesTo(step, get.At, kind)
	})
}

// isOnlyIfMissing reports whether a step lies behind a test that a Get has found nothing.
func (r *Reconcile) isOnlyIfMissing(at, get code.Step) bool {
	call, later := code.Parting(get, at)
	_, errs := code.Results(call)
	for guard := range later.Dominating() {
		if isNotFound, err := testsNotFound(guard); isNotFound && slices.Contains(errs, code.LastStored(err)) {
			return true
		}
	}
	return false
}

// neverComesTo follows the reconcile from a Get, on the assumption that no Get finds an object of its kind, and
// reports whether the step's function returns without it once it has created one.
func (r *Reconcile) neverComesTo(step, get code.Step, kind kinds.Kind) bool {
	const created = 1
	call, _ := code.Parting(step, get)
	reached, passed := false, false
	r.After(get, eval.Query{
		Enter: func(_ *eval.State, callee *code.Frame, _ []*eval.Val, usual bool) bool {
			return usual || step.Frame.Within(callee)
		},
		Call: func(s *eval.State, next *eval.Call) {
			if !isRequest(next.At) {
				return
			}
			switch requested := r.KindsOf(r.workAt(next.At)); {
			case !requested.Open && !requested.Has(kind):
			case next.Verb == "get" && s.Marks&created == 0:
				next.Fail = r.Machine.Error(NotFound)
			case next.Verb == "create":
				s.Marks |= created
			}
		},
		Return: func(s *eval.State, at code.Step, _ []*eval.Val) {
			if at.Frame == step.Frame && s.Marks&created != 0 {
				passed, reached = true, reached || at.Frame.Func.Precedes(step.Index, at.Index)
			}
			if at.Frame.Caller == call {
				s.End()
			}
		},
	}, nil)
	return passed && !reached && !r.Machine.Cut
}
