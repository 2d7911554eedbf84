package eval

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// forSeeds runs a property on a fresh machine for each of a fixed set of seeds.
func forSeeds(t *testing.T, property func(t *testing.T, s *State, random *rand.Rand)) {
	t.Helper()
	for seed := range uint64(200) {
		if property(t, blankState(), rand.New(rand.NewPCG(seed, 0))); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// blankState belongs to a machine that has no program, and so can only compute.
func blankState() *State { return New(nil).Begin(Query{}) }

// leaves are the fields of the struct that the properties work on.
var leaves = [][]string{{"A"}, {"B"}, {"Spec", "A"}, {"Spec", "B"}, {"Status", "A"}, {"Status", "Inner", "A"}, {"Status", "Inner", "B"}}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func TestSelectGivesWhatWasLastSet(t *testing.T) {
	forSeeds(t, func(t *testing.T, s *State, random *rand.Rand) {
		m := s.m
		base := pick(random, []*Val{Nil, m.Symbol("object", 0)})
		value, want := base, map[string]*Val{}
		for range 20 {
			path, part := pick(random, leaves), m.Number(random.Int64N(4))
			value, want[strings.Join(path, ".")] = m.Set(value, part, path...), part
		}
		for _, path := range leaves {
			expected, ok := want[strings.Join(path, ".")]
			if !ok {
				expected = m.Select(base, path...)
			}
			assert.Same(t, expected, m.Select(value, path...), "%v", path)
		}
	})
}

func TestUndoingEveryChangeGivesTheOriginal(t *testing.T) {
	forSeeds(t, func(t *testing.T, s *State, random *rand.Rand) {
		m := s.m
		base := m.Symbol("object", 0)
		value := base
		for range 10 {
			value = m.Set(value, m.Number(random.Int64N(4)), pick(random, leaves)...)
		}
		for _, i := range random.Perm(len(leaves)) {
			value = m.Set(value, m.Select(base, leaves[i]...), leaves[i]...)
		}
		assert.Same(t, base, value)
	})
}

func TestSharedPassesToPartsButNotToCopies(t *testing.T) {
	s := blankState()
	m := s.m
	content := s.Load(m.Pointer("cached", Shared))
	edited := m.Set(content, m.Symbol("own", 0), "Spec", "Options")

	assert.True(t, m.Select(edited, "Status", "Conditions").Is(Shared))
	assert.False(t, m.Select(edited, "Spec", "Options").Is(Shared))
	assert.False(t, m.Select(m.copied(edited, m.Pointer("clone", 0)), "Status", "Conditions").Is(Shared))
	assert.False(t, m.ListOf(content).Is(Shared))
}

func TestItems(t *testing.T) {
	m := blankState().m
	one, two := m.Symbol("one", 0), m.Symbol("two", 0)

	items, all := m.ListOf(one, two).Items()
	assert.Equal(t, []*Val{one, two}, items)
	assert.True(t, all)

	items, all = m.appended(m.Symbol("rest", 0), []*Val{two}).Items()
	assert.Equal(t, []*Val{two}, items)
	assert.False(t, all)
}

func TestCauseNamesTheErrorThatHidesIt(t *testing.T) {
	m := blankState().m
	conflict := m.Error("Conflict")
	wrapped := m.wrap(&Call{}, conflict, 0)
	formatted := m.wrap(&Call{}, wrapped, hidden)

	cause, hider := wrapped.Cause()
	assert.Same(t, conflict, cause)
	assert.Nil(t, hider)

	cause, hider = m.wrap(&Call{}, formatted, 0).Cause()
	assert.Same(t, conflict, cause)
	assert.Same(t, formatted, hider)

	cause, _ = m.Symbol("err", 0).Cause()
	assert.Nil(t, cause)
}

func TestPlace(t *testing.T) {
	s := blankState()
	m := s.m
	object, clone := m.Pointer("object", 0), m.Pointer("clone", 0)
	inField := s.Load(m.Pointer("scope", 0), "Cluster")
	labels := s.Load(object, metadata, "Labels")
	copiedLabels := m.copied(labels, clone)

	for name, test := range map[string]struct {
		address *Val
		want    Place
	}{
		"field":         {m.Address(object, "Status", "Phase"), Place{Object: object, Path: []string{"Status", "Phase"}}},
		"nested spec":   {m.Address(object, "Spec", "Template", "Spec"), Place{Object: object, Path: []string{"Spec", "Template", "Spec"}}},
		"held object":   {m.Address(inField, "Spec"), Place{Object: inField, Path: []string{"Spec"}}},
		"map entry":     {m.element(labels, m.text("app")), Place{object, []string{metadata, "Labels", `["app"]`}, labels, 2}},
		"entry of copy": {m.element(copiedLabels, m.Symbol("key", 0)), Place{clone, []string{metadata, "Labels", anyElement}, copiedLabels, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			place, ok := test.address.Place()
			require.True(t, ok)
			assert.Equal(t, test.want, place)
		})
	}
	_, ok := m.Address(object, "Client").Place()
	assert.False(t, ok)
}

func TestPaths(t *testing.T) {
	assert.True(t, Overlap([]string{"Status"}, []string{"Status", "Phase"}))
	assert.True(t, Overlap([]string{"Data", anyElement}, []string{"Data", `["key"]`}))
	assert.False(t, Overlap([]string{"Status", "Ready"}, []string{"Status", "Phase"}))
	assert.Equal(t, "Labels", FieldName([]string{metadata, "Labels", `["app"]`}))
	assert.Equal(t, "Spec.Containers", FieldName([]string{"Spec", "Containers", "[0]", "Image"}))
}
