package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Object is what is known of an object that the reconcile finds.
type Object struct {
	// Deleting says whether it has a deletion timestamp.
	Deleting bool
	// Empty are the parts that it lacks: its fields, such as "Status", or those of its metadata.
	Empty []string
	// Edited are constant edits that it has been given.
	Edited []Edit
}

// found names the content of the object that a read is assumed to find.
const found = "object"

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
	for _, edit := range object.Edited {
		content = machine.Set(content, edit.constant, edit.Part, edit.Field)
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
	return r.ifFinds(read, r.Content(found, object), nil, query, until)
}

// fallingShort takes a count in an empty status to be less than the number that it is compared with:
// if deployment.Status.ReadyReplicas < widget.Spec.Replicas
func fallingShort() eval.Query {
	const counting = 1
	return eval.Query{
		Read: func(s *eval.State, at code.Step, address *eval.Val) {
			_, path := address.Owner()
			if at.Type().Class == summary.Number && slices.Contains(path, library.StatusField) &&
				s.Load(address) == eval.Nil {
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
