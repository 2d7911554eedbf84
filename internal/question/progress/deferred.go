package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// DropsDeferredFailure asks whether the reconcile can end in success, with no further request, although
// a deferred request has failed. The witness is the return.
func (r *Reconcile) DropsDeferredFailure(request code.Step, reason string) question.Answer {
	fail := r.failing(request, reason)
	c := r.After(r.deferralOf(request), eval.Query{
		Enter: func(s *eval.State, callee *code.Frame, _ []*eval.Val, usual bool) bool {
			return request.Frame.Within(callee) || usual && s.Marks&failed != 0
		},
		Call: func(s *eval.State, call *eval.Call) {
			if s.Marks&failed != 0 && len(r.workOf(call)) > 0 {
				s.End()
			}
			fail(s, call)
		},
		// err = kerrors.FilterOut(err, ...); if err != nil
		Branch: func(s *eval.State, _ code.Step, cond *eval.Val, forced bool) {
			if !forced && cond.Is(eval.Injected) {
				s.End()
			}
		},
	}, nil)
	for _, o := range c.Outcomes {
		if o.Marks&failed != 0 && isZero(o.State, o.Err()) && !r.certainlyRequeues(o) {
			return question.Yes(o.Return)
		}
	}
	return c.noIfComplete()
}

// IsKeptForReturn reports whether a deferred function stores an error in a variable of the function that defers it.
func (r *Reconcile) IsKeptForReturn(request code.Step) bool {
	deferral, kept := r.deferralOf(request), false
	r.After(request, eval.Query{
		Call: r.failing(request, Unavailable),
		Change: func(_ *eval.State, at code.Step, address, value *eval.Val) {
			isOuter := address.Op == eval.Cell && address.Ref.Valid() && deferral.Frame.Within(address.Ref.Frame)
			kept = kept || isOuter && value.Is(eval.Injected) && at.Arg(1).Type().IsError()
		},
	}, nil)
	return kept
}

// IsAlwaysTried reports whether a deferred function makes a request whatever the reconcile has done, and heeds
// its error.
func (r *Reconcile) IsAlwaysTried(request, handler code.Step) bool {
	_, errs := code.Results(handler)
	isWaived := len(handler.Type().Results()) > 0 && !slices.ContainsFunc(errs, func(err code.Step) bool {
		return len(code.Users(err)) > 0
	})
	call := request.Chain(r.deferralOf(request).Frame)[1:]
	return !isWaived && len(call) > 0 && !slices.ContainsFunc(call[0].Guards(), func(g flow.Guard) bool {
		return !g.TestsError()
	})
}

func (r *Reconcile) deferralOf(request code.Step) code.Step {
	chain := request.Chain(r.Top)
	return chain[slices.IndexFunc(chain, func(at code.Step) bool { return at.Instr().Mode == summary.Defer })]
}
