package eval

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/internal/knowledge/library"
)

func TestCopyAndOriginalGoTheirOwnWays(t *testing.T) {
	forSeeds(t, func(t *testing.T, s *State, random *rand.Rand) {
		m := s.m
		original, clone := m.Pointer("original", 0), m.Pointer("clone", 0)
		slots := func(object *Val) (addresses []*Val) {
			for _, path := range leaves {
				addresses = append(addresses, m.Address(object, path...))
			}
			labels := s.MetadataField(object, "Labels")
			return append(addresses, m.element(labels, m.text("a")), m.element(labels, m.text("b")))
		}
		contents := func(object *Val) (values []*Val) {
			for _, address := range slots(object) {
				values = append(values, s.Load(address).Original())
			}
			return values
		}
		scribble := func(object *Val) {
			for range 6 {
				s.Store(pick(random, slots(object)), m.Number(random.Int64N(9)))
			}
		}
		if random.IntN(2) == 0 {
			s.Store(original, m.make(Val{Op: Cell, Int: 1}), metadata, "Labels")
		}
		scribble(original)
		before := contents(original)
		s.Store(clone, m.snapshot(s, s.Load(original), clone))

		scribble(original)
		assert.Equal(t, before, contents(clone))
		before = contents(original)
		scribble(clone)
		assert.Equal(t, before, contents(original))
	})
}

func TestDeepComparisonWithACopy(t *testing.T) {
	s := blankState()
	m := s.m
	original, clone := m.Pointer("original", 0), m.Pointer("clone", 0)
	s.Store(original, m.text("Pending"), "Status", "Phase")
	s.Store(clone, m.snapshot(s, s.Load(original), clone))
	same := func() *Val { return m.equal(m.deep(s, original, 0), m.deep(s, clone, 0)) }
	assert.Same(t, True, same())

	s.Store(original, m.text("Ready"), "Status", "Phase")
	assert.Same(t, Nil, same())

	s.Store(original, m.text("Pending"), "Status", "Phase")
	s.Store(m.element(s.MetadataField(original, "Labels"), m.text("app")), m.text("web"))
	assert.False(t, isConstant(same()), "the label may have had that value")
}

func TestFinalizers(t *testing.T) {
	s := blankState()
	m := s.m
	object := m.Pointer("object", 0)
	call := func(role library.Role, text, name string) *Val {
		return m.finalizer(s, &Call{Call: &library.Call{Role: role, Text: text}, Args: []*Val{object, m.text(name)}})
	}
	present := call(library.HasFinalizer, "", "a")
	assert.False(t, isConstant(present))
	assert.Same(t, m.not(present), call(library.ChangeFinalizer, "add", "a"))
	assert.Same(t, Nil, call(library.ChangeFinalizer, "add", "a"))
	assert.False(t, isConstant(call(library.HasFinalizer, "", "b")))
	assert.Same(t, True, call(library.ChangeFinalizer, "remove", "a"))
	assert.Same(t, Nil, call(library.HasFinalizer, "", "a"))
}
