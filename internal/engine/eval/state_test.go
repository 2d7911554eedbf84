package eval

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/engine/flow"
)

func TestForksHaveMemoriesOfTheirOwn(t *testing.T) {
	forSeeds(t, func(t *testing.T, first *State, random *rand.Rand) {
		m := first.m
		var addresses []*Val
		for _, path := range leaves {
			addresses = append(addresses, m.Address(m.Pointer("x", 0), path...), m.Address(m.Pointer("y", 0), path...))
		}
		states, models := []*State{first}, []map[*Val]*Val{{}}
		for _, address := range addresses {
			models[0][address] = first.Load(address)
		}
		for range 40 {
			i := random.IntN(len(states))
			if random.IntN(5) == 0 {
				states, models = append(states, states[i].Fork()), append(models, maps.Clone(models[i]))
				continue
			}
			address, value := pick(random, addresses), m.Number(random.Int64N(4))
			states[i].Store(address, value)
			models[i][address] = value
		}
		for i, s := range states {
			for _, address := range addresses {
				assert.Same(t, models[i][address], s.Load(address))
			}
		}
	})
}

func TestStoreThroughNilChangesNothing(t *testing.T) {
	s := blankState()
	s.Store(s.m.element(Nil, s.m.text("key")), True)
	assert.Same(t, Nil, s.Load(Nil))
}

func TestStoreAtUnknownKeyForgetsTheOtherEntries(t *testing.T) {
	s := blankState()
	m := s.m
	table := m.Pointer("table", 0)
	known, unknown := m.element(table, m.text("a")), m.element(table, m.Symbol("key", 0))
	s.Store(known, m.Number(2))
	s.Store(unknown, m.Number(3))

	assert.Same(t, m.Number(3), s.Load(unknown))
	assert.False(t, isConstant(s.Load(known)))
}

func TestAssumptions(t *testing.T) {
	s := blankState()
	m := s.m
	phase, err := m.Symbol("phase", 0), m.Symbol("err", 0)
	_, known := s.IsZero(phase)
	assert.False(t, known)

	s.Assume(m.not(m.equal(phase, m.text("Ready"))), false, flow.Ref{})
	holds, known := s.Truth(m.equal(phase, m.text("Failed")))
	assert.True(t, known && !holds, "a value equals one constant at most")
	assert.True(t, s.IsSet(phase))

	s.Assume(m.hasReason(err, "NotFound"), true, flow.Ref{})
	assert.True(t, s.IsSet(err), "an error with a reason is not nil")
}

func TestForksHaveNotesAndTracesOfTheirOwn(t *testing.T) {
	s := blankState()
	s.Remember(Note{Topic: "seen", Value: True})
	s.Leave("first")
	twin := s.Fork()
	twin.Remember(Note{Topic: "seen", Value: Nil})
	twin.Leave("second")
	twin.Leave("second")
	twin.Erase("first")

	assert.Equal(t, []Note{{Topic: "seen", Value: True}}, s.Notes())
	assert.Equal(t, []Note{{Topic: "seen", Value: Nil}}, twin.Notes())
	assert.Equal(t, []any{"first"}, s.Traces())
	assert.Equal(t, []any{"second"}, twin.Traces())
}

func TestOnlyTheLatestFactsAreKept(t *testing.T) {
	s := blankState()
	condition := func(i int) *Val { return s.m.Symbol(indexName(int64(i)), 0) }
	for i := range maxFacts {
		s.Assume(condition(i), true, flow.Ref{})
	}
	twin := s.Fork()
	s.Assume(condition(-1), true, flow.Ref{})
	twin.Assume(condition(-1), false, flow.Ref{})
	for _, path := range []*State{s, twin} {
		path.Assume(condition(-2), false, flow.Ref{})
	}
	s.m.join(s, twin)

	var want []Fact
	for i := 2; i < maxFacts; i++ {
		want = append(want, Fact{Cond: condition(i), Holds: true})
	}
	assert.Equal(t, append(want, Fact{Cond: condition(-2)}), s.Facts())
}
