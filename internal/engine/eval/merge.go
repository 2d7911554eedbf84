package eval

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
)

// maxPaths is how many states are kept apart at one place. Beyond it the most alike are merged, and
// what they disagree on becomes unknown.
const maxPaths = 8

// fewPaths is maxPaths for a long run: enough for a failure, a success and one more distinction.
const fewPaths = 3

// merge joins the states that agree on everything that is known, and then as many as it must.
func (m *Machine) merge(states []*State) []*State {
	if len(states) < 2 || m.query.Exact {
		return states
	}
	kept := states[:0:0]
	for _, s := range states {
		nearest, least := -1, 1
		if len(kept) >= cmp.Or(s.Paths, maxPaths) || len(kept) >= fewPaths && m.isLong() {
			least = 1 << 30
		}
		for i, other := range kept {
			if other.Marks != s.Marks || least == 0 {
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
			m.spare = append(m.spare, s)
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
	for index := min(len(a.memory.pages), len(b.memory.pages)) - 1; index >= 0 && lost < limit; index-- {
		x, y := a.memory.pages[index], b.memory.pages[index]
		if x == y || x == nil || y == nil {
			continue
		}
		// The fields of objects differ on most paths, and seldom decide one.
		for places := x.plain & y.plain & (x.telling | y.telling); places != 0; places &= places - 1 {
			place := bits.TrailingZeros32(places)
			lost += loss(x.contents[place], y.contents[place])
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

// isTelling holds for at least one of any two values that have a loss.
func isTelling(v *Val) bool { return v == Nil || v.Is(Injected|Shared) || decides(v) }

func decides(v *Val) bool {
	return v.Op == Const || v.Op == Cell || v.Op == With || v.Op == Box || v.Op == Func || v.Op == List || v.Op == Err && v.Is(Injected)
}

// joining finds the values that stand for those of two states. Equal pairs give one value.
type joining struct {
	a, b   *State
	joined map[[2]*Val]*Val
	pairs  [][2]*Val
}

// begin forgets the last join but keeps the room of its map, which clear would go through in full.
func (j *joining) begin(a, b *State) {
	if j.joined == nil {
		j.joined = map[[2]*Val]*Val{}
	}
	for _, pair := range j.pairs {
		delete(j.joined, pair)
	}
	j.a, j.b, j.pairs = a, b, j.pairs[:0]
}

func (j *joining) either(x, y *Val) *Val {
	if x == y {
		return x
	}
	value, ok := j.joined[[2]*Val{x, y}]
	if ok {
		return value
	}
	m := j.a.m
	switch m.steps++; {
	case x.Op == With || y.Op == With:
		value = j.eitherStruct(x, y)
	case x.Op == Box && y.Op == Box && x.Type != nil && y.Type != nil && x.Type.Name == y.Type.Name:
		value = m.Boxed(j.either(x.X, y.X), x.Type)
	default:
		tags := tagsOf(x, y)&Injected | x.Tags&y.Tags&(Shared|Clock)
		if j.a.IsSet(x) && j.b.IsSet(y) {
			tags |= nonNil
		}
		// It equals no other value, so there is no need to intern it.
		m.joins++
		value = m.values.add(Val{Op: Unknown, Name: "either", Int: m.joins, Tags: tags})
	}
	j.joined[[2]*Val{x, y}], j.pairs = value, append(j.pairs, [2]*Val{x, y})
	return value
}

func (j *joining) eitherStruct(x, y *Val) *Val {
	m := j.a.m
	if x.Op == With && y.Op == With && x.Name == y.Name {
		return m.with(j.either(x.X, y.X), x.Name, j.either(x.Y, y.Y))
	}
	// if enabled { settings.Data["feature"] = "on" }
	if x.Op == With && x.X == y {
		return m.with(y, x.Name, j.either(x.Y, m.part(y, x.Name)))
	}
	if y.Op == With && y.X == x {
		return m.with(x, y.Name, j.either(m.part(x, y.Name), y.Y))
	}
	names, baseX := x.partsIn(make([]string, 0, 16))
	namesY, baseY := y.partsIn(make([]string, 0, 16))
	for _, name := range namesY {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	value := j.either(baseX, baseY)
	for _, name := range names {
		value = m.with(value, name, j.either(m.part(x, name), m.part(y, name)))
	}
	return value
}

// join makes a stand for both states.
func (m *Machine) join(a, b *State) {
	m.joining.begin(a, b)
	either := m.joining.either
	for i := range a.env {
		if other := b.counterpart(i, a.env[i].at); other != nil && other != a.env[i].value {
			a.env[i].value = either(a.env[i].value, other)
		}
	}
	for place := range a.memory.differences(&b.memory) {
		switch x, y := a.existing(place), b.existing(place); {
		case x == nil:
			a.memory.put(place, y)
		case y != nil:
			a.memory.put(place, either(x, y))
		}
	}
	a.traces = a.traces.union(b.traces, len(a.memory.traceNumbers))
	a.facts = a.facts.common(b.facts)
	a.notes = common(a.notes, b.notes, func(x, y Note) bool {
		return x.Object == y.Object && x.Topic == y.Topic && x.Value == y.Value
	})
}

// existing returns what a place in memory holds, or nil if it is a variable that this path never made.
func (s *State) existing(place int) *Val {
	root := s.memory.roots[place]
	if content := s.memory.at(place); content != nil || s.m.made[root] {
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
