package eval

import (
	"hash/maphash"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// maxDerived is how many values one operand lists. Further ones go in the tables.
const maxDerived = 6

// interned finds a machine's values. Most are listed by their younger operand, which the run has just had
// in hand, and are collected with it. The rest are in tables, by their hash or the next free number after it.
type interned struct {
	seed             maphash.Seed
	lasting, passing map[uint64]*Val
	born             uint32
}

func newInterned() interned {
	return interned{seed: maphash.MakeSeed(), lasting: map[uint64]*Val{}, passing: map[uint64]*Val{}}
}

func (m *Machine) make(v Val) *Val {
	v.lasting = v.lasts()
	known, host, place := m.values.find(&v)
	if known != nil {
		return known
	}
	known = m.values.add(v)
	if host != nil {
		known.sibling, host.derived = host.derived, known
	} else {
		m.values.tableOf(known)[place] = known
	}
	return known
}

// add returns a new value that nothing lists yet.
func (in *interned) add(v Val) *Val {
	in.born++
	v.birth, v.derived, v.sibling = in.born, nil, nil
	return &v
}

func (in *interned) tableOf(v *Val) map[uint64]*Val {
	if v.lasting {
		return in.lasting
	}
	return in.passing
}

// find returns the value that equals v, or else the operand that is to list it, or else its place in a table.
func (in *interned) find(v *Val) (known, host *Val, place uint64) {
	if host = v.X; host == nil || v.Y != nil && v.Y.birth > host.birth {
		host = v.Y
	}
	// One that lasts would keep the values of past runs alive.
	if host != nil && !host.lasting {
		listed := 0
		for known = host.derived; known != nil; known = known.sibling {
			if listed++; known.equals(v) {
				return known, nil, 0
			}
		}
		if listed < maxDerived {
			return nil, host, 0
		}
	}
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
			return known, nil, place
		}
	}
}

func (v *Val) equals(w *Val) bool {
	isAlike := v.Op == w.Op && v.X == w.X && v.Y == w.Y && v.Tags == w.Tags && v.Int == w.Int
	return isAlike && v.Name == w.Name && v.Type == w.Type && v.Ref == w.Ref
}

// lasts reports whether a value is made of nothing but constants and a query's symbols.
func (v *Val) lasts() bool {
	if v.Ref.Valid() || v.Op == Term || v.Op == Cell || v.Op == List || v.Op == Unknown && v.Int != 0 {
		return false
	}
	return (v.X == nil || v.X.lasting) && (v.Y == nil || v.Y.lasting)
}

// Tidy lets go of the values of past runs, which can then no longer be compared with those of later ones.
func (m *Machine) Tidy() { m.values.passing = map[uint64]*Val{} }
