package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// ContinuationSteps bounds the evaluation of a Continuation. Those that matter end soon.
const ContinuationSteps = 16000

// The marks that this package puts on a path.
const (
	// enqueued is set once the path has added its key to the queue.
	enqueued = 1 << (28 + iota)
	// failed is set once the request that is asked about has failed, and dropped once its error has ended.
	failed
	dropped
)

// Continuation is how a reconcile may go on from some point, if no other call fails.
type Continuation struct {
	Outcomes []eval.Outcome
	// Work lists what it may do, whether in a helper or not.
	Work []Work
	// Edits are the places where it may change an object's spec, status or metadata.
	Edits []Edit
	// Stopped is set when it was not followed further because the caller had seen enough.
	Stopped bool

	r     *Reconcile
	start code.Step
	// needs are the marks without which a path does not count yet.
	needs uint32
	cut   bool
	done  map[code.Step]bool
	made  map[Edit]bool
}

// Edit is a change to an object.
type Edit struct {
	At code.Step
	// Part is "Spec", "Status" or "ObjectMeta", and Field lies in it.
	Part, Field string

	constant *eval.Val
	// fromStatus is set if the value is computed from the status of the object that IfFinds has given the read.
	fromStatus bool
	// fromFailure is set if it is made from the error that IfFails has given the request.
	fromFailure bool
}

// IsStated reports whether the edit sets a constant or a condition, as against copying something.
func (e Edit) IsStated() bool { return e.constant != nil || e.At.Role() == library.SetCondition }

// IsConstant reports whether the edit sets a constant.
func (e Edit) IsConstant() bool { return e.constant != nil }

// RecordsFailure reports whether the edit puts the error of a failed request in a status.
func (e Edit) RecordsFailure() bool { return e.fromFailure && e.Part == library.StatusField }

// IsRemoval reports whether the edit takes away a finalizer, or an entry of a map.
func (e Edit) IsRemoval() bool {
	return e.At.Instr().Op == summary.Builtin || e.At.Role() == library.ChangeFinalizer &&
		e.At.Library().Text == "remove"
}

// After follows the reconcile from a step on, until it ends or comes to work that until accepts.
// A nil until accepts none.
func (r *Reconcile) After(start code.Step, query eval.Query, until func(Work) bool) *Continuation {
	r.Machine.Tidy()
	c, s := r.begin(start, query, until)
	return c.follow(s)
}

// IfSucceeds follows the reconcile from a request that succeeds.
func (r *Reconcile) IfSucceeds(request code.Step, until func(Work) bool) *Continuation {
	return r.After(request, eval.Query{}, until)
}

func (r *Reconcile) begin(start code.Step, query eval.Query, until func(Work) bool) (*Continuation, *eval.State) {
	c := &Continuation{r: r, start: start, done: map[code.Step]bool{}, made: map[Edit]bool{}}
	onCall, onChange := query.Call, query.Change
	query.Steps, query.Smooth = ContinuationSteps, true
	query.Call = func(s *eval.State, call *eval.Call) {
		if onCall != nil {
			onCall(s, call)
		}
		if r.enqueues[call.At] {
			s.Marks |= enqueued
		}
		if call.At != start && c.counts(s) && call.Fail == nil {
			c.do(r.workOf(call), until)
		}
	}
	query.Change = func(s *eval.State, at code.Step, address, value *eval.Val) {
		if onChange != nil {
			onChange(s, at, address, value)
		}
		if edit, ok := editOf(at, address, value); ok && !c.made[edit] && c.counts(s) {
			c.made[edit], c.Edits = true, append(c.Edits, edit)
		}
	}
	return c, r.Machine.Begin(query)
}

func (c *Continuation) follow(s *eval.State, args ...*eval.Val) *Continuation {
	if machine := c.r.Machine; c.start.Instr().Op == summary.Param {
		c.Outcomes = machine.Run(s, c.r.Top, args...)
	} else {
		c.Outcomes = machine.Resume(s, c.start, c.r.Top)
	}
	c.Outcomes = slices.DeleteFunc(c.Outcomes, func(o eval.Outcome) bool { return !c.counts(o.State) })
	c.cut = c.r.Machine.Cut
	return c
}

func (c *Continuation) counts(s *eval.State) bool { return s.Marks&c.needs == c.needs }

func (c *Continuation) do(all []Work, until func(Work) bool) {
	for _, work := range all {
		if c.Stopped || c.done[work.At] {
			continue
		}
		c.done[work.At], c.Work = true, append(c.Work, work)
		if until != nil && until(work) {
			c.stop()
		}
	}
}

func (c *Continuation) stop() {
	c.Stopped = true
	c.r.Machine.Stop()
}

func editOf(at code.Step, address, value *eval.Val) (Edit, bool) {
	_, path := address.Owner()
	if len(path) < 2 ||
		!slices.Contains([]string{library.SpecField, library.StatusField, code.MetadataField}, path[0]) {
		return Edit{}, false
	}
	fromStatus := path[0] == library.StatusField && value.Mentions(func(part *eval.Val) bool {
		return part.Op == eval.Part && part.Name == library.StatusField && part.X.Name == found
	})
	fromFailure := value.Is(eval.Injected)
	if value.Op != eval.Const && value.Op != eval.Zero {
		value = nil
	}
	return Edit{at, path[0], path[1], value, fromStatus, fromFailure}, true
}

// Complete asks whether every path was followed to its end.
func (c *Continuation) Complete() question.Answer {
	if c.cut && !c.Stopped {
		return question.Unknown(c.start, "the rest of the reconcile could not be followed to its end")
	}
	return question.Whether(!c.Stopped)
}

// Does reports whether the continuation may do that work.
func (c *Continuation) Does(work Work) bool { return c.done[work.At] }

// Makes reports whether the continuation may make that edit, with the same constant if it has one.
func (c *Continuation) Makes(edit Edit) bool { return c.made[edit] }

// Changes reports whether the continuation may edit that field of an object's metadata.
func (c *Continuation) Changes(field string) bool {
	return slices.ContainsFunc(c.Edits, func(edit Edit) bool {
		return edit.Part == code.MetadataField && edit.Field == field
	})
}

// Writes lists the work that writes.
func (c *Continuation) Writes() []Work {
	return slices.DeleteFunc(slices.Clone(c.Work), func(w Work) bool { return !w.Writes })
}

// Beyond lists the writes that another continuation leaves out.
func (c *Continuation) Beyond(other *Continuation) []Work {
	return slices.DeleteFunc(c.Writes(), other.Does)
}
