package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
)

// Handler returns the call at which the failure of a request stops being simply returned: the request
// itself, or one of the calls that lead to it. It is zero if top returns the error.
func (m *Questions) Handler(request flow.Ref, top *flow.Frame, reason string) flow.Ref {
	for _, call := range slices.Backward(request.Chain(top)) {
		if !m.passesOn(call.Site(), reason) {
			return call
		}
	}
	return flow.Ref{}
}

// passesOn reports whether a function, whoever calls it, returns an error when one of its calls fails.
func (m *Questions) passesOn(site program.Site, reason string) bool {
	type key struct {
		program.Site
		reason string
	}
	return code.Memo(m.Code, key{site, reason}, func() bool {
		const steps = 1500
		call := m.Root(site.Func).At(site.Index)
		if call.Role() == library.Retry {
			return true
		}
		s := m.Machine.Begin(eval.Query{
			Steps:  steps,
			Smooth: true,
			Enter: func(_ *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
				return callee.Caller != call && m.Reaches(callee.Func)&program.Requests == 0 &&
					slices.ContainsFunc(args, func(arg *eval.Val) bool { return arg.Is(eval.Injected) })
			},
			Call: func(_ *eval.State, failing *eval.Call) {
				if failing.At == call {
					failing.Fail = m.Machine.Error(reason)
				}
			},
		})
		outcomes := m.Machine.Resume(s, call, call.Frame)
		return len(outcomes) > 0 && !m.Machine.Cut && !slices.ContainsFunc(outcomes, func(o eval.Outcome) bool {
			return !o.Err().Is(eval.Injected) && (!o.IsSet(o.Err()) || o.Err().Mentions(isRecognisable))
		})
	})
}

// isRecognisable reports whether an error is a sentinel, or of a type that callers may look for.
func isRecognisable(err *eval.Val) bool {
	return err.Op == eval.Box || err.Op == eval.Cell && err.Name != ""
}

// StoppedWithin reports whether a course was cut at work inside the frame, so that the frame's callers had no part in it.
func (c *Continuation) StoppedWithin(frame *flow.Frame) bool {
	return c.Cut && len(c.Work) > 0 && c.Work[len(c.Work)-1].At.Frame.Within(frame)
}
