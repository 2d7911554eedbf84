package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Object is what is known of an object that the reconcile finds.
type Object struct {
	// Deleting says whether it has a deletion timestamp.
	Deleting bool
	// Empty are the parts that it lacks: its fields, such as "Status", or those of its metadata.
	Empty []string
}

// PathOf returns the fields that lead to a part of an object or of its metadata.
func PathOf(part string) []string {
	if library.IsMetadataField(part) {
		return []string{code.MetadataField, part}
	}
	return []string{part}
}

// Content returns the content of such an object; the same one for the same name.
func (m *Questions) Content(name string, object Object) *eval.Val {
	machine, timestamp := m.Machine, eval.Nil
	if object.Deleting {
		timestamp = machine.Pointer("deletion of "+name, 0)
	}
	content := machine.Set(machine.Symbol(name, 0), timestamp, code.MetadataField, deletionTimestamp)
	for _, part := range object.Empty {
		content = machine.Set(content, eval.Nil, PathOf(part)...)
	}
	return content
}

// Reply makes a read succeed with the given content, and returns the object that holds it.
func (m *Questions) Reply(s *eval.State, read *eval.Call, content *eval.Val) *eval.Val {
	object := m.Machine.Pointer("answer to "+read.At.Instr().Name+read.At.Type().Name, 0)
	read.Results = []*eval.Val{object, eval.Nil}
	if read.Verb == "list" {
		content = m.Machine.Set(m.Machine.Symbol("list", 0), m.Machine.ListOf(content), "Items")
	}
	if read.Style == library.RuntimeClient {
		object, read.Results = read.Object(), []*eval.Val{eval.Nil}
	}
	s.Store(object, content)
	return object
}

// IfFinds follows the reconcile from one of its Views, which finds such an object.
func (r *Reconcile) IfFinds(read code.Step, object Object, until func(Work) bool) *Continuation {
	var query eval.Query
	if slices.Contains(object.Empty, library.StatusField) {
		query = fallingShort()
	}
	return r.ifFinds(read, r.Content("object", object), nil, query, until)
}

// fallingShort takes a count in an empty status to be less than the number that it is compared with:
// if deployment.Status.ReadyReplicas < widget.Spec.Replicas
func fallingShort() eval.Query {
	const counting = 1
	return eval.Query{
		Read: func(s *eval.State, at code.Step, address *eval.Val) {
			_, path := address.Owner()
			if at.Type().Class == summary.Number && slices.Contains(path, library.StatusField) && s.Load(address) == eval.Nil {
				s.Marks |= counting
			}
		},
		Branch: func(s *eval.State, _ code.Step, cond *eval.Val, forced bool) {
			wasCounting := s.Marks&counting != 0
			if s.Marks &^= counting; forced || !wasCounting {
				return
			}
			for cond.Op == eval.Term && cond.Name == "!" {
				cond = cond.X
			}
			holds, _ := s.Truth(cond)
			if cond.Name == "<" && cond.X == eval.Nil && !holds || cond.Name == "==" && cond.Y == eval.Nil && holds {
				s.End()
			}
		},
	}
}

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
				s.Remember(eval.Note{Topic: topic, At: at, Value: r.Machine.Number(int64(sideTaken(s, at, cond).Taken))})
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

func (r *Reconcile) ifFinds(
	read code.Step, content *eval.Val, facts []eval.Fact, query eval.Query, until func(Work) bool,
) *Continuation {
	c, s, args := r.beginFinding(read, content, query, until)
	for _, fact := range facts {
		s.Assume(fact.Cond, fact.Holds, fact.At)
	}
	return c.follow(s, args...)
}

func (r *Reconcile) beginFinding(
	read code.Step, content *eval.Val, query eval.Query, until func(Work) bool,
) (_ *Continuation, _ *eval.State, args []*eval.Val) {
	object, onCall := r.Machine.Pointer("given object", 0), query.Call
	query.Call = func(s *eval.State, call *eval.Call) {
		if call.At == read {
			object = r.Reply(s, call, content)
		} else if onCall != nil {
			onCall(s, call)
		}
	}
	query.Tracks = func(arg *eval.Val) bool {
		owner, _ := arg.Owner()
		return owner == object
	}
	c, s := r.begin(read, query, until)
	switch {
	case read.Role() == library.CreateOrUpdate:
		object, c.start = s.Value(read.Subject()).Unboxed(), read.Frame.At(read.Index+1)
		s.Store(object, content)
	case read.Instr().Op == summary.Param:
		args = append(make([]*eval.Val, read.Index), object)
		s.Store(object, content)
	}
	return c, s, args
}
