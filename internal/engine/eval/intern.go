package eval

import (
	"hash/maphash"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// maxValues is how many values Tidy leaves alone.
const maxValues = 20000

// interned holds a machine's values by their hash, or by the next free number after it. A map with
// Val as its key spends a sixth of a run on hashing field by field, and on moving keys as it grows.
type interned struct {
	seed             maphash.Seed
	lasting, passing map[uint64]*Val
}

func newInterned() interned {
	return interned{maphash.MakeSeed(), map[uint64]*Val{}, map[uint64]*Val{}}
}

func (m *Machine) make(v Val) *Val {
	v.lasting = v.lasts()
	known, place := m.values.find(&v)
	if known == nil {
		known = new(Val)
		*known, m.values.tableOf(&v)[place] = v, known
	}
	return known
}

func (in *interned) tableOf(v *Val) map[uint64]*Val {
	if v.lasting {
		return in.lasting
	}
	return in.passing
}

// find returns the value that equals v, or else nil and the place for it.
func (in *interned) find(v *Val) (known *Val, place uint64) {
	// This has neither padding nor a string, and so is hashed in one go.
	type flat struct {
		x, y         *Val
		t            *summary.Type
		at           flow.Ref
		number, form int64
	}
	place = maphash.Comparable(in.seed, flat{v.X, v.Y, v.Type, v.Ref, v.Int, int64(v.Op)<<8 | int64(v.Tags)})
	for place ^= maphash.String(in.seed, v.Name); ; place++ {
		if known = in.tableOf(v)[place]; known == nil || known.equals(v) {
			return known, place
		}
	}
}

func (v *Val) equals(w *Val) bool {
	isAlike := v.Op == w.Op && v.Tags == w.Tags && v.Int == w.Int && v.Name == w.Name && v.Type == w.Type
	return isAlike && v.X == w.X && v.Y == w.Y && v.Ref == w.Ref
}

// lasts reports whether a value is made of nothing but constants and a query's symbols.
func (v *Val) lasts() bool {
	if v.Ref.Valid() || v.Op == Term || v.Op == Cell || v.Op == List || v.Op == Unknown && v.Int != 0 {
		return false
	}
	return (v.X == nil || v.X.lasting) && (v.Y == nil || v.Y.lasting)
}

// Tidy lets go of the values of past runs, which can then no longer be compared with those of later ones.
func (m *Machine) Tidy() {
	if len(m.values.passing) > maxValues {
		clear(m.values.passing)
	}
}
