package progress

import (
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
	if read.Style == library.RuntimeClient {
		object, read.Results = read.Object(), []*eval.Val{eval.Nil}
	}
	s.Store(object, content)
	return object
}

// IfFinds follows the reconcile from one of its Reads, which finds such an object.
func (r *Reconcile) IfFinds(read code.Step, object Object, until func(Work) bool) *Continuation {
	r.Machine.Tidy()
	return r.ifFinds(read, r.Content("object", object), nil, eval.Query{}, until)
}

func (r *Reconcile) ifFinds(
	read code.Step, content *eval.Val, facts []eval.Fact, query eval.Query, until func(Work) bool,
) *Continuation {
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
	for _, fact := range facts {
		s.Assume(fact.Cond, fact.Holds, fact.At)
	}
	if read.Instr().Op != summary.Param {
		return c.follow(s)
	}
	s.Store(object, content)
	return c.follow(s, append(make([]*eval.Val, read.Index), object)...)
}
