package eval

import (
	"iter"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
)

// maxFacts is how many branch conditions a state remembers; older ones are forgotten.
const maxFacts = 64

// Fact is a condition that the path has assumed.
type Fact struct {
	Cond  *Val
	Holds bool
	// At is the branch.
	At flow.Ref
}

// facts are the last so many of a list, whose start the paths with a common past share.
type facts struct {
	last  *listedFact
	count int
}

type listedFact struct {
	Fact
	previous *listedFact
	length   int
}

func (f facts) length() int {
	if f.last == nil {
		return 0
	}
	return f.last.length
}

func (f facts) with(fact Fact) facts {
	return facts{&listedFact{fact, f.last, f.length() + 1}, f.count + 1}
}

func (f facts) butLast() facts { return facts{f.last.previous, f.count - 1} }

func (f facts) latestFirst() iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		for ; f.count > 0 && yield(&f.last.Fact); f = f.butLast() {
		}
	}
}

func (f facts) has(wanted Fact) bool {
	for fact := range f.latestFirst() {
		if fact.Cond == wanted.Cond {
			return fact.Holds == wanted.Holds
		}
	}
	return false
}

// common returns the facts that other has too.
func (f facts) common(other facts) facts {
	mine, theirs := f, other
	for mine.count > 0 && theirs.count > 0 && mine.last != theirs.last {
		if mine.length() >= theirs.length() {
			mine = mine.butLast()
		} else {
			theirs = theirs.butLast()
		}
	}
	var shared facts
	if mine.last == theirs.last {
		shared = facts{mine.last, min(mine.count, theirs.count)}
		f.count, other.count = f.count-mine.count, other.count-theirs.count
	}
	kept := make([]*Fact, 0, maxFacts)
	for fact := range f.latestFirst() {
		if other.has(*fact) {
			kept = append(kept, fact)
		}
	}
	for _, fact := range slices.Backward(kept) {
		shared = shared.with(*fact)
	}
	return shared
}

// Facts lists the conditions that the path has assumed.
func (s *State) Facts() []Fact {
	list := make([]Fact, 0, s.facts.count)
	for fact := range s.facts.latestFirst() {
		list = append(list, *fact)
	}
	slices.Reverse(list)
	return list
}

// Truth reports whether a condition holds, and whether that is known.
func (s *State) Truth(cond *Val) (holds, known bool) {
	switch {
	case cond.Op == Zero || cond.Op == Const:
		return cond != Nil, true
	case cond.Op == Term && cond.Name == "!":
		holds, known = s.Truth(cond.X)
		return !holds, known
	}
	if holds, known = s.facts.decide(cond); known {
		return holds, true
	}
	if cond.Op == Term && strings.HasPrefix(cond.Name, reasonTest) {
		if absent, known := s.IsZero(cond.X); known && absent {
			return false, true
		}
	}
	return false, false
}

func (f facts) decide(cond *Val) (holds, known bool) {
	withConstant := isEquality(cond) && isConstant(cond.Y) && cond.X.isTested
	if !cond.isTested && !withConstant {
		return false, false
	}
	for fact := range f.latestFirst() {
		if fact.Cond == cond {
			return fact.Holds, true
		}
		// A value that equals one constant equals no other.
		if other := fact.Cond; withConstant && fact.Holds && other.X == cond.X && isEquality(other) && isConstant(other.Y) {
			return false, true
		}
	}
	return false, false
}

func isEquality(v *Val) bool { return v.Op == Term && v.Name == "==" }
func isConstant(v *Val) bool { return v.Op == Zero || v.Op == Const }

// IsZero reports whether a value is nil or otherwise zero, and whether that is known.
func (s *State) IsZero(v *Val) (zero, known bool) {
	// Most values are in no fact, and are not worth making a condition for.
	v = v.Original()
	if v.Op != Zero && v.Op != With && !isNeverZero(v) && !v.isTested {
		return false, false
	}
	return s.Truth(s.m.equal(v, Nil))
}

// IsSet reports whether a value is certainly not zero.
func (s *State) IsSet(v *Val) bool {
	zero, known := s.IsZero(v)
	return known && !zero
}

// Assume adds the fact that a condition holds, or does not.
func (s *State) Assume(cond *Val, holds bool, at flow.Ref) {
	for cond.Op == Term && cond.Name == "!" {
		cond, holds = cond.X, !holds
	}
	if _, known := s.Truth(cond); known {
		return
	}
	if s.facts = s.facts.with(Fact{cond, holds, at}); !s.m.query.Exact {
		s.facts.count = min(s.facts.count, maxFacts)
	}
	if cond.isTested = true; cond.X != nil && !cond.X.isTested {
		cond.X.isTested = true
	}
	s.replace(cond, boolean(holds))
	switch {
	case holds && isEquality(cond) && isConstant(cond.Y):
		s.replace(cond.X, cond.Y)
	case holds && cond.Op == Term && strings.HasPrefix(cond.Name, reasonTest):
		s.Assume(s.m.equal(cond.X, Nil), false, at)
	}
}

// replace puts a constant where a value stood, so that merging keeps the two sides of a test apart.
func (s *State) replace(old, constant *Val) {
	for i := range s.env {
		if s.env[i].value == old {
			s.env[i].value = constant
		}
	}
	s.memory.replace(old, constant)
}
