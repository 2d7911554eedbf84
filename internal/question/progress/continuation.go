// Package progress asks how a reconcile goes on from some point, and how it ends.
package progress

import (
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

// Continuation is how a reconcile may go on from some point, if no other call fails.
type Continuation struct {
	Outcomes []eval.Outcome
	// Work lists the requests that it may make, and the calls not followed that may make some.
	Work []Work
	// Edits are the places where it may change an object's spec, status or metadata.
	Edits []Edit
	// Cut is set when a limit was met, so that there may be more.
	Cut bool
}

// Work is a call that reaches beyond the reconcile.
type Work struct {
	At flow.Ref
	// Writes is set unless it only reads.
	Writes bool
}

// Edit is a change to an object. Value is nil unless it is a constant.
type Edit struct {
	At    flow.Ref
	Path  string
	Value *eval.Val
}

// IsIdle reports whether Reconcile certainly ends with no error and no requeue.
func IsIdle(o eval.Outcome) bool {
	return !slices.ContainsFunc(o.Results, func(result *eval.Val) bool {
		zero, known := o.IsZero(result)
		return !zero || !known
	})
}

// EndsIdle reports whether every way through the course is idle.
func (c *Continuation) EndsIdle() bool {
	return !c.Cut && len(c.Outcomes) > 0 && !slices.ContainsFunc(c.Outcomes, func(o eval.Outcome) bool { return !IsIdle(o) })
}

// NeverRetries reports whether the course ends idle unless something else goes wrong.
func (c *Continuation) NeverRetries() bool {
	return !c.Cut && slices.ContainsFunc(c.Outcomes, IsIdle) && !slices.ContainsFunc(c.Outcomes, func(o eval.Outcome) bool {
		zero, known := o.IsZero(o.Results[0])
		return !zero || !known || o.Err().Is(eval.Injected)
	})
}

// Writes lists the course's work that writes.
func (c *Continuation) Writes() []Work {
	return slices.DeleteFunc(slices.Clone(c.Work), func(w Work) bool { return !w.Writes })
}

// Beyond lists the writes of the course that another leaves out.
func (c *Continuation) Beyond(other *Continuation) []Work {
	return slices.DeleteFunc(c.Writes(), func(w Work) bool { return slices.Contains(other.Work, w) })
}

// After follows a reconcile from a call on, until the frame top returns. The query's Call hook is given
// that call alone, to decide how it ends.
func (m *Questions) After(start flow.Ref, top *flow.Frame, query eval.Query) *Continuation {
	return m.AfterUntil(start, top, query, func(Work) bool { return false })
}

// ContinuationSteps bounds a course. Those that matter end soon.
const ContinuationSteps = 16000

// AfterUntil is After, but is Cut at the first work that passes the test.
func (m *Questions) AfterUntil(start flow.Ref, top *flow.Frame, query eval.Query, enough func(Work) bool) *Continuation {
	course := &Continuation{}
	query.Steps = ContinuationSteps
	m.Machine.Tidy()
	first, change := query.Call, query.Change
	query.Smooth = true
	query.Call = func(s *eval.State, call *eval.Call) {
		if call.At == start {
			if first != nil {
				first(s, call)
			}
		} else if work, ok := m.workOf(call); ok && !slices.Contains(course.Work, work) {
			if course.Work = append(course.Work, work); enough(work) {
				m.Machine.Stop()
			}
		}
	}
	query.Change = func(s *eval.State, at flow.Ref, address, value *eval.Val) {
		if change != nil {
			change(s, at, address, value)
		}
		if edit, ok := editOf(at, address, value); ok && !slices.Contains(course.Edits, edit) {
			course.Edits = append(course.Edits, edit)
		}
	}
	course.Outcomes = m.Machine.Resume(m.Machine.Begin(query), start, top)
	course.Cut = m.Machine.Cut
	return course
}

func (m *Questions) workOf(call *eval.Call) (Work, bool) {
	switch in := call.At.Instr(); {
	case call.Role == library.Request, call.Role == library.CreateOrUpdate:
		return Work{call.At, !call.IsRead()}, true
	case call.Reaches&program.Requests != 0:
		return Work{call.At, call.Reaches&program.Writes != 0}, true
	case in.Op == summary.Send, in.Mode == summary.Go:
		return Work{call.At, true}, true
	case call.Role == library.None && call.Reaches == 0 && in.IsCall() && call.At.Frame.Func.Callee(call.At.Index) == nil:
		// Code that is not known, takes a context and can fail does something outside the process.
		results := in.Type.Results()
		takesContext := slices.ContainsFunc(call.At.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Context) })
		return Work{call.At, true}, takesContext && len(results) > 0 && results[len(results)-1].IsError()
	}
	return Work{}, false
}

func editOf(at flow.Ref, address, value *eval.Val) (Edit, bool) {
	_, path := address.Owner()
	if len(path) < 2 || !slices.Contains([]string{"Spec", "Status", code.MetadataField}, path[0]) {
		return Edit{}, false
	}
	if value.Op != eval.Const && value.Op != eval.Zero {
		value = nil
	}
	return Edit{at, path[0] + "." + path[1], value}, true
}

// Answer makes a read succeed with the given content, and returns the object that holds it.
func (m *Questions) Answer(s *eval.State, read *eval.Call, content *eval.Val) *eval.Val {
	object := m.Machine.Pointer("answer to "+read.At.Instr().Name+read.At.Type().Name, 0)
	read.Results = []*eval.Val{object, eval.Nil}
	if read.Style == library.RuntimeClient {
		object, read.Results = read.Object(), []*eval.Val{eval.Nil}
	}
	s.Store(object, content)
	return object
}

// Alive returns the content of an object that is not being deleted, and of which nothing else is known.
func (m *Questions) Alive(name string) *eval.Val {
	return m.Machine.Set(m.Machine.Symbol(name, 0), eval.Nil, code.MetadataField, "DeletionTimestamp")
}
