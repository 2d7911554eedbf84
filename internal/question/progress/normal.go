package progress

import (
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// RunsNormally reports whether a reconcile can reach an instruction while every request succeeds and
// no object is being deleted.
func (m *Questions) RunsNormally(goal flow.Ref, top *flow.Frame) (reached bool) {
	chain := goal.Chain(top)
	m.runNormally(top, eval.Query{
		Follow: func(f *program.Func) bool {
			return slices.ContainsFunc(chain, func(at flow.Ref) bool { return at.Frame.Func == f })
		},
		Call: func(_ *eval.State, call *eval.Call) {
			// A call on the way that cannot be followed counts as getting there.
			if slices.Contains(chain, call.At) {
				reached = true
				m.Machine.Stop()
			}
		},
	})
	return reached
}

// runNormally evaluates a reconcile in which every request succeeds and no object is being deleted.
// It enters only the slightest functions, and those that the query asks for.
func (m *Questions) runNormally(top *flow.Frame, query eval.Query) []eval.Outcome {
	onCall, reads := query.Call, 0
	query.Smooth = true
	query.Enter = func(_ *eval.State, callee *flow.Frame, _ []*eval.Val, usual bool) bool {
		return query.Follow != nil && query.Follow(callee.Func) || usual && m.isSlight(callee.Func)
	}
	query.Call = func(s *eval.State, call *eval.Call) {
		if onCall != nil {
			onCall(s, call)
		}
		switch {
		case call.Role != library.Request:
		case call.Verb == "get":
			reads++
			m.Answer(s, call, m.Alive("object "+strconv.Itoa(reads)))
		case call.Style == library.RuntimeClient && !call.IsRead():
			call.Results = []*eval.Val{eval.Nil} // its reply would make the deletion timestamp unknown again
		}
	}
	s, args := m.Machine.Begin(query), make([]*eval.Val, top.Func.Params)
	if last := len(args) - 1; last >= 0 && top.At(last).Type().Is(summary.Object) {
		args[last] = m.Machine.Pointer("primary", 0)
		s.Store(args[last], m.Alive("primary content"))
	}
	return m.Machine.Run(s, top, args...)
}

// isSlight reports whether a function is small, and makes no write.
func (m *Questions) isSlight(f *program.Func) bool {
	const small = 80
	return len(f.Instrs) <= small && m.Reaches(f)&program.Writes == 0
}
