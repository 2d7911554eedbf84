// Package attempts asks what the attempts of a retry send.
package attempts

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Retry is a write together with the innermost code that may repeat it after a failure.
type Retry struct {
	// At is the library call, or the first instruction of a loop.
	At code.Step
	// IsPoll is set when the attempt itself says whether there will be another.
	IsLoop, IsPoll bool
	Write          code.Step
	// Attempt is the retried function; for a loop, the one that holds it or was passed to it.
	Attempt *code.Frame
	// Alone is set when the retried code has no other write, and Creates when it has a Create.
	Alone, Creates bool
}

// Retries lists the updates and patches that the root package's functions may retry.
func (m *Questions) Retries() []*Retry {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (retries []*Retry) {
		seen, writes, creates := map[string]bool{}, map[flow.Ref]int{}, map[flow.Ref]bool{}
		for write := range code.Sites(m.Local(program.Writes), library.Request, library.CreateOrUpdate) {
			if write.Library().IsRead() {
				continue
			}
			retry := m.retryAround(write)
			if retry == nil {
				continue
			}
			writes[retry.At]++
			creates[retry.At] = creates[retry.At] || write.Library().Verb == "create"
			if call := write.Library(); call.Verb != "update" && call.Verb != "patch" || call.Helper {
				continue
			}
			// A retry that lies wholly in another package is that one's to judge.
			var route []program.Site
			isOwn := false
			for _, at := range write.Chain(retry.top()) {
				route, isOwn = append(route, at.Site()), isOwn || at.Frame.Func.Pkg == m.Program.Root
			}
			if id := fmt.Sprint(route); isOwn && !seen[id] {
				seen[id], retries = true, append(retries, retry)
			}
		}
		for _, retry := range retries {
			retry.Alone, retry.Creates = writes[retry.At] == 1, creates[retry.At]
		}
		return retries
	})
}

// retryAround returns the innermost retry or loop, other than one over a collection, within the run of one key.
func (m *Questions) retryAround(write flow.Ref) *Retry {
	var inner *flow.Frame
	for at := write; at.Valid(); at, inner = at.Frame.Caller, at.Frame {
		f := at.Frame.Func
		if role := at.Role(); role == library.Retry || role == library.Poll {
			return &Retry{At: at, IsPoll: role == library.Poll, Write: write, Attempt: inner}
		}
		if m.takesKey(f) {
			break
		}
		loops := at.Loops()
		// for _, delay := range delays { ...; time.Sleep(delay) }
		mayRetry := func(loop program.Loop) bool { return !f.Iterates(loop) || code.Pauses(f, loop) }
		if i := slices.IndexFunc(loops, mayRetry); i >= 0 {
			header := at.Frame.At(f.Blocks[loops[i].Header].Start)
			retry := &Retry{At: header, IsLoop: true, Write: write, Attempt: at.Frame}
			if at.Instr().Op == summary.CallValue && inner != nil {
				retry.Attempt = inner
			}
			return retry
		}
		// A caller cannot retry what it is told nothing about.
		if at.Frame.Entry > flow.Callback || len(f.Returns()) == 0 || len(f.Instrs[f.Returns()[0]].Args) == 0 {
			break
		}
	}
	return nil
}

// takesKey reports whether a function is the worker of a work queue.
func (m *Questions) takesKey(f *program.Func) bool {
	type key struct{ *program.Func }
	return code.Memo(m.Code, key{f}, func() bool {
		return slices.ContainsFunc(f.Notable, func(index int) bool { return f.Library(index).Role == library.TakeKey })
	})
}

// top returns the frame to evaluate: the one that makes the retried closure, if that is further out than the retry.
func (r *Retry) top() *flow.Frame {
	if body := r.body(); body != r.At.Frame && body.Literal.Valid() && r.At.Frame.Within(body.Literal.Frame) {
		return body.Literal.Frame
	}
	return r.At.Frame
}

// body returns the retried code as its user wrote it: Attempt, or a function that a wrapper's Attempt was given.
func (r *Retry) body() *flow.Frame {
	for frame := r.Write.Frame; frame != r.Attempt; frame = frame.Caller.Frame {
		if frame.Literal.Valid() && r.At.Frame.Within(frame.Literal.Frame) {
			return frame
		}
	}
	return r.Attempt
}

// encloses reports whether an instruction is part of the retried code.
func (r *Retry) encloses(at flow.Ref) bool {
	for ; at.Valid(); at = at.Frame.Caller {
		if r.IsLoop && at.Frame == r.At.Frame {
			return slices.ContainsFunc(at.Loops(), func(loop program.Loop) bool {
				return loop.Header == int(r.At.Instr().Block)
			})
		} else if isSameCall(at, r.At) {
			return true
		}
	}
	return false
}

// Step returns the statement of the retried code that leads to the write.
func (r *Retry) Step() code.Step { return r.Write.Chain(r.body())[0] }

// IsOfSubresource reports whether the write goes to a subresource, such as the status.
func (r *Retry) IsOfSubresource() bool { return r.Write.Library().Status }

// isWrite reports whether a call is the retried write.
func (r *Retry) isWrite(at flow.Ref) bool { return isSameCall(at, r.Write) }

// isSameCall reports whether the same calls lead to two instructions.
func isSameCall(at, want flow.Ref) bool {
	for ; at.Valid() && want.Valid() && at.Site() == want.Site(); at, want = at.Frame.Caller, want.Frame.Caller {
		if at == want {
			return true
		}
	}
	return false
}

// The marks of the paths on which the write has failed once, and of those in their second attempt.
const (
	failed = 1 << iota
	retried
)

// replay evaluates a retry whose first write fails with err, or succeeds if that is nil. The query's hooks
// see the state before it is marked as failed. Paths end with a library's retry, and go on after a loop.
func (m *Questions) replay(r *Retry, err *eval.Val, query eval.Query) {
	chain := r.Write.Chain(r.top())
	onCall, onAttempt := query.Call, query.Attempt
	query.Smooth, query.Attempts = true, 2
	query.Enter = func(s *eval.State, callee *flow.Frame, _ []*eval.Val, usual bool) bool {
		switch {
		case slices.ContainsFunc(chain, func(at flow.Ref) bool { return at.Frame.Func == callee.Func }):
			return true
		case !r.encloses(callee.Caller):
			return false
		}
		return usual || s.Marks&failed != 0 && m.Reaches(callee.Func)&(program.Requests|program.SharedReads) != 0
	}
	isReached := false
	query.Call = func(s *eval.State, call *eval.Call) {
		if onCall != nil {
			onCall(s, call)
		}
		if s.Marks&failed == 0 && r.isWrite(call.At) {
			s.Marks, call.Fail, isReached = s.Marks|failed, err, true
		}
	}
	query.Attempt = func(s *eval.State, at flow.Ref, results []*eval.Val, again bool) {
		if !isSameCall(at, r.At) {
			return
		}
		if onAttempt != nil && s.Marks&failed != 0 {
			onAttempt(s, at, results, again)
		}
		if !again || s.Marks&failed == 0 {
			s.End()
		}
	}
	m.Machine.Tidy()
	if m.Machine.Run(m.Machine.Begin(query), r.top()); !isReached && !m.Machine.Cut {
		// if err := r.Update(ctx, widget); apierrors.IsConflict(err) { return retry.RetryOnConflict(...) }
		query.Smooth = false
		m.Machine.Run(m.Machine.Begin(query), r.top())
	}
}

// repeatsAfterSuccess reports whether a loop goes on writing when all is well, and so is no retry.
func (m *Questions) repeatsAfterSuccess(r *Retry) (repeats bool) {
	if r.IsLoop {
		m.replay(r, nil, eval.Query{Call: func(s *eval.State, call *eval.Call) {
			repeats = repeats || s.Marks&failed != 0 && r.isWrite(call.At)
		}})
	}
	return repeats
}
