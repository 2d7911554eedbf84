package flow

import (
	"unique"

	"github.com/opvet/opvet/internal/summary"
)

// Path selects a part of a value. The zero Path is the whole of it. Paths are comparable.
// Selecting a field of a pointer needs no Deref.
type Path struct{ node unique.Handle[pathNode] }

type pathNode struct {
	first  Step
	rest   Path
	length int
}

// Step is one selection: a field, or one of the steps below.
type Step struct {
	summary.Field
	member int // of a tuple, from 1
}

// The steps that are not fields.
var (
	Deref = Step{Field: summary.Field{Name: "*"}}
	Elem  = Step{Field: summary.Field{Name: "[]"}}
	Key   = Step{Field: summary.Field{Name: "[key]"}}
)

// Field selects a field of whatever struct has it.
func Field(name string) Step { return Step{Field: summary.Field{Name: name}} }

// Member selects one of a call's results.
func Member(n int) Step { return Step{member: n + 1} }

func (s Step) isField() bool { return s != Deref && s != Elem && s != Key && s.member == 0 }

// Empty reports whether the path is the whole value.
func (p Path) Empty() bool { return p == Path{} }

func (p Path) get() pathNode {
	if p.Empty() {
		return pathNode{}
	}
	return p.node.Value()
}

func (p Path) first() Step { return p.get().first }
func (p Path) rest() Path  { return p.get().rest }

func (p Path) after(step Step) Path {
	return Path{unique.Make(pathNode{step, p, p.get().length + 1})}
}

func (p Path) then(tail Path) Path {
	if p.Empty() {
		return tail
	}
	return p.rest().then(tail).after(p.first())
}

// Fields lists the names of the fields along the path.
func (p Path) Fields() []string {
	var names []string
	for ; !p.Empty(); p = p.rest() {
		if p.first().isField() {
			names = append(names, p.first().Name)
		}
	}
	return names
}

// Has reports whether the step is on the path.
func (p Path) Has(step Step) bool { return !p.Empty() && (p.first() == step || p.rest().Has(step)) }

// Member returns which of a call's results the path starts with.
func (p Path) Member() int { return max(p.first().member-1, 0) }

// Select returns a part of the value.
func (v Value) Select(steps ...Step) Value {
	var tail Path
	for i := len(steps) - 1; i >= 0; i-- {
		tail = tail.after(steps[i])
	}
	return Value{v.Ref, v.Path.then(tail)}
}

// Select returns a part of the Ref's value.
func (r Ref) Select(steps ...Step) Value { return r.Whole().Select(steps...) }

// Through selects the fields in turn.
func (v Value) Through(fields []summary.Field) Value {
	for _, field := range fields {
		v = v.Select(Step{Field: field})
	}
	return v
}
