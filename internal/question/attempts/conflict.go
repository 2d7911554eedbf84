package attempts

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Conflict is how an attempt ends when its write conflicts.
type Conflict struct {
	// Retried is whether some path makes another attempt, or the retry is not meant for conflicts.
	Retried question.Answer
	// IsTested is set when the retried code itself, and no helper of it, asks whether the error is a conflict.
	IsTested bool
	// Hider makes the error that hides the conflict, and Success returns nil in its place.
	Hider, Success code.Step
	// Replacer returns an error that has no cause at all.
	Replacer code.Step
	// VerbStart and VerbEnd bound the verb of the Hider's format that %w could replace, if there is one.
	VerbStart, VerbEnd code.Pos
}

// lastReturn is the topic of the note that holds where the attempt has returned.
const lastReturn = "return"

// AfterConflict follows a retry whose first write conflicts.
func (m *Questions) AfterConflict(r *Retry) (c Conflict) {
	conflict := m.Machine.Error(library.Conflict)
	// operands has, for each Errorf, the number of the operand that is the conflict, from 1.
	operands := map[flow.Ref]int{}
	var mayRetry flow.Ref
	isConflict := func(err *eval.Val) bool { cause, _ := err.Cause(); return cause != nil }
	m.replay(r, conflict, eval.Query{
		Call: func(s *eval.State, call *eval.Call) {
			switch {
			case s.Marks&failed == 0:
			case r.isWrite(call.At) && !r.IsLoop && call.At.Frame.Within(r.Attempt):
			case r.isWrite(call.At):
				c.Retried = question.Yes(call.At)
				s.End()
			case call.Role == library.Errorf:
				items, _ := call.Args[1].Items()
				operands[call.At] = 1 + slices.IndexFunc(items, isConflict)
			case call.Role == library.TestError && call.Text == library.Conflict:
				cause, hider := call.Args[0].Cause()
				isOwn := call.At.Frame == r.body() || call.At.Frame == r.Attempt || !call.At.Frame.Within(r.Attempt)
				c.IsTested = c.IsTested || cause != nil && hider == nil && isOwn
				if hider != nil && (r.IsLoop || r.IsPoll) {
					c.Hider = hider.Ref
				}
			}
		},
		Return: func(s *eval.State, at flow.Ref, _ []*eval.Val) {
			if at.Frame.Func == r.Attempt.Func {
				s.Remember(eval.Note{Topic: lastReturn, At: at})
			}
		},
		Attempt: func(s *eval.State, at flow.Ref, results []*eval.Val, again bool) {
			err := results[len(results)-1]
			exit, _ := s.Note(nil, lastReturn)
			switch _, hider := err.Cause(); {
			case again || !r.IsPoll && !m.Machine.Accepts(s, at, conflict):
				c.Retried = question.Yes(at)
			case r.IsPoll:
			case hider != nil:
				c.Hider = hider.Ref
			case err == eval.Nil:
				c.Success = exit.At
			case m.isUnrelated(err):
				c.Replacer = exit.At
			default:
				mayRetry = at
			}
			s.End()
		},
	})
	if gap, ok := m.Machine.Unfinished(); ok && c.Retried.IsNo() {
		c.Retried = question.Unknown(gap.At, gap.Reason)
	}
	if mayRetry.Valid() && c.Replacer.Valid() && c.Retried.IsNo() {
		c.Retried = question.Unknown(mayRetry, "it is not known whether the error of an attempt keeps its cause")
	}
	c.VerbStart, c.VerbEnd = verbOf(c.Hider, operands[c.Hider])
	return c
}

// isUnrelated reports whether an error is certainly no conflict: a new one, a sentinel, or one of a type of
// the project's that leads to no other.
func (m *Questions) isUnrelated(err *eval.Val) bool {
	for err.Op == eval.Err && err.X != nil {
		err = err.X
	}
	switch err.Op {
	case eval.Box:
		opens := func(name string) bool { return m.Method(err.Type.Named, name) != nil }
		if m.InProject(err.Type.Named) {
			return !slices.ContainsFunc([]string{"Unwrap", "As", "Status"}, opens)
		}
		return m.isUnrelated(err.X)
	case eval.Content:
		return err.X.Op == eval.Cell && err.X.Name != ""
	}
	return err.Op == eval.Err && err.Name != library.Conflict
}

// verbOf returns where the %v or %s for an operand, counted from 1, stands in a format that has no %w yet.
func verbOf(errorf flow.Ref, operand int) (start, end code.Pos) {
	if operand == 0 || !library.WrapsWithVerb(errorf.Instr().Name) {
		return start, end
	}
	literal := errorf.Arg(0).Instr().Owner
	text := func(verb []int) string { return literal[verb[0]:verb[1]] }
	verbs := eval.Verbs.FindAllStringIndex(literal, -1)
	verbs = slices.DeleteFunc(verbs, func(v []int) bool { return text(v) == "%%" })
	if operand > len(verbs) || strings.Contains(literal, "%w") || strings.Contains(literal, "\n") {
		return start, end
	}
	if verb := verbs[operand-1]; text(verb) == "%v" || text(verb) == "%s" {
		start, end = errorf.Arg(0).Pos(), errorf.Arg(0).Pos()
		start.Col, end.Col = start.Col+verb[0], end.Col+verb[1]
	}
	return start, end
}

// FailsReconcile reports whether each caller, up to a Reconcile, returns the error with which a retry gives up.
// The work queue then tries again.
func (m *Questions) FailsReconcile(r *Retry) bool {
	at := r.At
	if r.IsLoop {
		at = r.Write.Chain(r.At.Frame)[0]
	}
	for ; at.Valid() && at.Frame.Entry <= flow.Callback; at = at.Frame.Caller {
		_, errs := code.Results(at)
		if !slices.ContainsFunc(errs, func(err flow.Ref) bool { return isReturned(err, map[int]bool{}) }) {
			return false
		}
		if m.IsReconcile(at.Frame.Func) {
			return true
		}
	}
	return false
}

// isReturned reports whether an error, or one that is made from it, is a result of its function.
func isReturned(err flow.Ref, seen map[int]bool) bool {
	if seen[err.Index] {
		return false
	}
	seen[err.Index] = true
	return slices.ContainsFunc(code.Users(err), func(use flow.Ref) bool {
		switch in := use.Instr(); {
		case in.Op == summary.Return:
			return true
		case in.Op == summary.Store:
			return isReturned(use.Frame.At(use.Frame.Func.Base(in.Args[0])), seen)
		case in.IsCall():
			return in.Type.IsError() && isReturned(use, seen)
		default:
			return in.Type.Refers() && isReturned(use, seen)
		}
	})
}
