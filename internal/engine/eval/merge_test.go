package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/engine/flow"
)

// Whatever a merged state claims must be true of every path that went into it.
func TestMergeClaimsOnlyWhatEachPathKnows(t *testing.T) {
	forSeeds(t, func(t *testing.T, start *State, random *rand.Rand) {
		m := start.m
		start.Paths = 1 + random.IntN(maxPaths)
		var addresses []*Val
		for _, path := range leaves {
			addresses = append(addresses, m.Address(m.Pointer("object", 0), path...))
		}
		addresses = append(addresses, m.Pointer("flag", 0))
		conditions := []*Val{m.Symbol("p", 0), m.Symbol("q", 0)}
		values := []*Val{Nil, True, m.Number(2), m.Pointer("cached", Shared), m.Error("Conflict")}

		var paths, merging []*State
		for id := range 20 {
			s := start.Fork()
			s.Marks = random.Uint32N(2)
			s.Leave(id)
			for range random.IntN(6) {
				s.Store(pick(random, addresses), pick(random, values))
			}
			s.Assume(pick(random, conditions), random.IntN(2) == 0, flow.Ref{})
			s.Remember(Note{Topic: "note", Value: pick(random, values[:2])})
			paths, merging = append(paths, s), append(merging, s.Fork())
		}

		covered := 0
		merged := m.merge(merging)
		for _, s := range merged {
			for _, id := range s.Traces() {
				path := paths[id.(int)]
				covered++
				assert.Equal(t, path.Marks, s.Marks)
				assert.True(t, isSubset(s.Facts(), path.Facts()) && isSubset(s.Notes(), path.Notes()))
				for _, address := range addresses {
					claimed, actual := s.Load(address), path.Load(address)
					assert.True(t, claimed == actual || !slices.Contains(values, claimed))
					assert.True(t, !s.IsSet(claimed) || path.IsSet(actual))
					assert.True(t, !claimed.Is(Shared) || actual.Is(Shared))
					assert.True(t, !actual.Is(Injected) || claimed.Is(Injected))
				}
			}
		}
		assert.Equal(t, len(paths), covered)
		assert.LessOrEqual(t, len(merged), start.Paths+1, "one more for the other mark")
	})
}

func isSubset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(item T) bool { return !slices.Contains(whole, item) })
}

func TestMergeKeepsFlagsApartWhileThereIsRoom(t *testing.T) {
	set := blankState()
	m := set.m
	flag := m.Pointer("flag", 0)
	unset, alsoSet := set.Fork(), set.Fork()
	set.Store(flag, True)
	unset.Store(flag, Nil)
	alsoSet.Store(flag, True)

	merged := m.merge([]*State{set, unset, alsoSet})
	require.Len(t, merged, 2)
	assert.Same(t, True, merged[0].Load(flag))
	assert.Same(t, Nil, merged[1].Load(flag))
}

func TestJoinKeepsEqualValuesEqual(t *testing.T) {
	a := blankState()
	m, b := a.m, a.Fork()
	x, y := m.Pointer("x", 0), m.Pointer("y", 0)
	for _, variable := range []*Val{x, y} {
		a.Store(variable, m.Number(2))
		b.Store(variable, m.Number(3))
	}
	m.join(a, b)
	assert.Same(t, a.Load(x), a.Load(y))
	assert.True(t, a.IsSet(a.Load(x)))
}
