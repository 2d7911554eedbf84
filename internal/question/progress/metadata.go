package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
)

// IfFills is IfFinds for an object that lacks a part of its metadata, and has only the outcomes in which the
// reconcile has filled that part in and written something since.
func (r *Reconcile) IfFills(read code.Step, part string, until func(Work) bool) *Continuation {
	const filled, saved = 1, 2
	c := r.ifFinds(read, r.Content("object", Object{Empty: []string{part}}), nil, eval.Query{
		Change: func(s *eval.State, at code.Step, address, value *eval.Val) {
			if edit, ok := editOf(at, address, value); ok && edit.Part == code.MetadataField && edit.Field == part {
				s.Marks |= filled
			}
		},
		Call: func(s *eval.State, call *eval.Call) {
			if s.Marks&filled != 0 && slices.ContainsFunc(r.workOf(call), func(work Work) bool { return work.Writes }) {
				s.Marks |= saved
			}
		},
	}, until)
	c.Outcomes = slices.DeleteFunc(c.Outcomes, func(o eval.Outcome) bool { return o.Marks&saved == 0 })
	return c
}

// IsHeldBy asks whether something in a part of the object that one of the Reads finds can end the reconcile at once,
// with nothing written, no error and no requeue. The witness is the test, which an empty part does not fail.
func (r *Reconcile) IsHeldBy(read code.Step, part string) question.Answer {
	const topic, tested = "test", 1
	content := r.Content("object", Object{})
	value := r.Machine.Select(content, PathOf(part)...)
	c := r.ifFinds(read, content, nil, eval.Query{
		Branch: func(s *eval.State, at code.Step, cond *eval.Val, forced bool) {
			if forced {
				return
			}
			if s.Marks &^= tested; cond.Mentions(func(v *eval.Val) bool { return v == value }) {
				s.Marks |= tested
				side := r.Machine.Number(int64(sideTaken(s, at, cond).Taken))
				s.Remember(eval.Note{Topic: topic, At: at, Value: side})
			}
		},
		Call: func(s *eval.State, call *eval.Call) {
			if slices.ContainsFunc(r.workOf(call), func(work Work) bool { return work.Writes && !work.Deferred }) {
				s.End()
			}
		},
	}, nil)
	var holds []flow.Guard
	for _, o := range c.Outcomes {
		if test, ok := o.Note(nil, topic); ok && o.Marks&tested != 0 && r.IsIdle(o) {
			holds = append(holds, flow.Guard{Branch: test.At, Taken: int(test.Value.Int)})
		}
	}
	if len(holds) == 0 {
		return question.No
	}
	passed := map[flow.Guard]bool{}
	r.ifFinds(read, r.Content("object", Object{Empty: []string{part}}), nil, eval.Query{
		Branch: func(s *eval.State, at code.Step, cond *eval.Val, _ bool) { passed[sideTaken(s, at, cond)] = true },
	}, nil)
	for _, hold := range holds {
		if !passed[hold] && passed[flow.Guard{Branch: hold.Branch, Taken: 1 - hold.Taken}] {
			return question.Yes(hold.Branch)
		}
	}
	return question.No
}
