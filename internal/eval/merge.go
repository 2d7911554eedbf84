package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/flow"
)

// maxPaths is how many states are kept apart at one place. Beyond it the most alike are merged, and
// what they disagree on becomes unknown.
const maxPaths = 8

// merge joins the states that agree on everything that is known, and then as many as it must.
func (m *Machine) merge(states []*State) []*State {
	if len(states) < 2 || m.query.Exact {
		return states
	}
	kept := states[:0:0]
	for _, s := range states {
		nearest, least := -1, 1
		if len(kept) >= maxPaths {
			least = 1 << 30
		}
		for i, other := range kept {
			if other.Marks != s.Marks {
				continue
			}
			if d := distance(other, s, least); d < least {
				nearest, least = i, d
			}
		}
		if m.steps += len(kept); nearest < 0 {
			kept = append(kept, s)
		} else {
			m.join(kept[nearest], s)
		}
	}
	return kept
}

// distance counts what merging would lose, and gives up at the limit.
func distance(a, b *State, limit int) int {
	lost := 0
	for i := len(a.env) - 1; i >= 0 && lost < limit; i-- {
		if other := b.counterpart(i, a.env[i].at); other != nil {
			lost += loss(a.env[i].value, other)
		}
	}
	for i := len(a.memory) - 1; i >= 0 && lost < limit; i-- {
		if i < len(b.memory) && b.memory[i] == a.memory[i] {
			continue
		}
		// The fields of objects differ on most paths, and seldom decide one.
		if other := b.stored(a.memory[i].root); other != nil && other.Op != With && a.memory[i].content.Op != With {
			lost += loss(a.memory[i].content, other)
		}
	}
	if lost == 0 && !slices.EqualFunc(a.notes, b.notes, func(x, y Note) bool { return x.Object == y.Object && x.Topic == y.Topic }) {
		return 1
	}
	return 2 * lost
}

func (s *State) counterpart(hint int, at flow.Ref) *Val {
	if hint < len(s.env) && s.env[hint].at == at {
		return s.env[hint].value
	}
	for _, b := range slices.Backward(s.env) {
		if b.at == at {
			return b.value
		}
	}
	return nil
}

func loss(a, b *Val) int {
	switch {
	case a == b:
		return 0
	case a.Tags&(Injected|Shared) != b.Tags&(Injected|Shared):
		return 8
	case a.Op == Const && b.Op == Const && a.Name != "":
		return 1
	case a == Nil || b == Nil:
		return 4
	case a.Op == Err && b.Op == Err && !a.Is(Injected):
		return 0
	case decides(a) || decides(b):
		return 2
	}
	return 0
}

func decides(v *Val) bool {
	return v.Op == Const || v.Op == Cell || v.Op == With || v.Op == Box || v.Op == Func || v.Op == List || v.Op == Err && v.Is(Injected)
}

// join makes a stand for both states.
func (m *Machine) join(a, b *State) {
	joined := map[[2]*Val]*Val{}
	var either func(x, y *Val) *Val
	either = func(x, y *Val) *Val {
		if x == y {
			return x
		}
		if value, ok := joined[[2]*Val{x, y}]; ok {
			return value
		}
		var value *Val
		switch {
		case x.Op == With || y.Op == With:
			namesX, baseX := x.Parts()
			namesY, baseY := y.Parts()
			value = either(baseX, baseY)
			for _, name := range append(namesX, namesY...) {
				value = m.Set(value, either(m.part(x, name), m.part(y, name)), name)
			}
		case x.Op == Box && y.Op == Box && x.Type.Name == y.Type.Name:
			value = m.Boxed(either(x.X, y.X), x.Type)
		default:
			tags := tagsOf(x, y)&Injected | x.Tags&y.Tags&(Shared|Clock)
			if a.IsSet(x) && b.IsSet(y) {
				tags |= nonNil
			}
			m.joins++
			value = m.make(Val{Op: Unknown, Name: "either", Int: m.joins, Tags: tags})
		}
		joined[[2]*Val{x, y}] = value
		return value
	}
	for i := range a.env {
		if other := b.counterpart(i, a.env[i].at); other != nil {
			a.env[i].value = either(a.env[i].value, other)
		}
	}
	for i := range a.memory {
		if e := &a.memory[i]; i >= len(b.memory) || b.memory[i] != *e {
			if other := b.existing(e.root); other != nil {
				e.content = either(e.content, other)
			}
		}
	}
	for i, e := range b.memory {
		if i < len(a.memory) && a.memory[i].root == e.root || a.stored(e.root) != nil {
			continue
		}
		if other := a.existing(e.root); other != nil {
			e.content = either(other, e.content)
		}
		a.memory = append(a.memory, e)
	}
	for _, trace := range b.traces {
		a.Leave(trace)
	}
	a.facts = common(a.facts, b.facts, func(x, y Fact) bool { return x.Cond == y.Cond && x.Holds == y.Holds })
	a.notes = common(a.notes, b.notes, func(x, y Note) bool { return x.Object == y.Object && x.Topic == y.Topic && x.Value == y.Value })
}

// existing returns what a root holds, or nil if it is a variable that this path never made.
func (s *State) existing(root *Val) *Val {
	if content := s.stored(root); content != nil || s.m.made[root] {
		return content
	}
	return s.content(root)
}

func common[T any](a, b []T, same func(x, y T) bool) []T {
	prefix := 0
	for prefix < len(a) && prefix < len(b) && same(a[prefix], b[prefix]) {
		prefix++
	}
	kept := a[:prefix:prefix]
	for _, x := range a[prefix:] {
		if slices.ContainsFunc(b[prefix:], func(y T) bool { return same(x, y) }) {
			kept = append(kept, x)
		}
	}
	return kept
}
