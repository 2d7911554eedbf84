package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSweepDropsJustWhatIsOutOfReach(t *testing.T) {
	forSeeds(t, func(t *testing.T, s *State, random *rand.Rand) {
		m := s.m
		cell := func(id int) *Val { return m.make(Val{Op: Cell, Int: int64(id)}) }
		older := cell(-1)
		s.Store(older, True)
		before := m.now(s)

		// Each cell points to another, through a field or through a map that it holds.
		const count = 3 * pageSize
		next, holders := random.Perm(count), make([]*Val, count)
		for id := range count {
			if holders[id] = cell(id); id%2 == 0 {
				holders[id] = s.Load(cell(id), "Labels")
			}
			s.Store(holders[id], m.Boxed(cell(next[id]/2), nil), "Next")
		}
		starts := random.Perm(count)[:3]
		s.Store(older, cell(starts[0]))
		s.Remember(Note{Object: cell(starts[1])})
		unswept := s.Fork()
		s.sweep(before, []*Val{m.ListOf(cell(starts[2]))})

		reached := slices.Clone(starts)
		for i := 0; i < len(reached); i++ {
			if id := next[reached[i]] / 2; !slices.Contains(reached, id) {
				reached = append(reached, id)
			}
		}
		for id, holder := range holders {
			assert.Equal(t, slices.Contains(reached, id), s.IsRewritten(holder), "cell %d", id)
			assert.True(t, unswept.IsRewritten(holder), "another path keeps its memory")
		}
		assert.Same(t, cell(starts[0]), s.Load(older))
	})
}

func TestAnOperandOfManyValuesKeepsThemApart(t *testing.T) {
	m := blankState().m
	object := m.make(Val{Op: Cell})
	var fields []*Val
	for i := range int64(3 * maxDerived) {
		fields = append(fields, m.Address(object, indexName(i)))
	}
	for i, field := range fields {
		assert.Same(t, field, m.Address(object, indexName(int64(i))))
		assert.Equal(t, indexName(int64(i)), field.Name)
	}
}
