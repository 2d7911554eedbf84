package eval

import (
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// Op is the form of a value.
type Op uint8

// The forms, with the fields of Val that they use.
const (
	Zero    Op = iota // nil, false, 0, "" or a struct of them
	Const             // Name or Int
	Unknown           // whatever Ref gave in round Int
	Cell              // the address of the variable or map that Ref made in round Int, or of global Name
	Addr              // the address of part Name of what X points to
	Content           // what X pointed to when evaluation began
	Fetched           // the object at X as request Ref returned it in round Int
	Part              // part Name of X
	With              // X with part Name set to Y
	Copy              // X as part of the deep copy at Y
	Box               // X, of Type, in an interface
	Func              // the closure that Ref made, with the List X of bindings
	List              // the List X and then Y; the first X is Zero, or a slice that is not known
	Err               // an error made at Ref: of reason Name, or wrapping X
	Term              // operator Name applied to X and Y
)

// Tags mark a value, and pass to what is computed from it.
type Tags uint8

// The tags.
const (
	// Injected values come from what a check assumed.
	Injected Tags = 1 << iota
	// Clock values come from the time of day.
	Clock
	// Shared values are, or point into, memory that the code must not change. Copies lose the tag.
	Shared
	nonNil
)

// Val is a symbolic value. A Machine makes equal values the same pointer.
type Val struct {
	Op   Op
	Tags Tags
	// lasting is set if Tidy keeps it. The others spare a search of memory and facts for what no path has put there.
	lasting, isRoot, isContent, isTested bool

	Name string
	Int  int64
	X, Y *Val
	Type *summary.Type
	Ref  flow.Ref

	// derived starts the list of the values that have this one as their younger operand; sibling goes on with it.
	derived, sibling *Val
	// birth is its number in the order of making, and mark that of the last sweep that reached it.
	birth, mark uint32
}

// The constants that every machine shares. Their flags are set, so that none writes to them.
var (
	Nil  = &Val{Op: Zero, lasting: true, isRoot: true, isContent: true, isTested: true}
	True = &Val{Op: Const, Int: 1, lasting: true, isRoot: true, isContent: true, isTested: true}
)

// hidden marks an Err whose text, but not whose identity, comes from X.
const hidden = 1

func tagsOf(values ...*Val) (tags Tags) {
	for _, v := range values {
		if v != nil {
			tags |= v.Tags
		}
	}
	return tags &^ nonNil
}

// Is reports whether the value has any of the tags.
func (v *Val) Is(tags Tags) bool { return v.Tags&tags != 0 }

func boolean(holds bool) *Val {
	if holds {
		return True
	}
	return Nil
}

// Number returns an integer constant.
func (m *Machine) Number(n int64) *Val {
	if n == 0 || n == 1 {
		return boolean(n == 1)
	}
	return m.make(Val{Op: Const, Int: n})
}

func (m *Machine) text(s string) *Val {
	if s == "" {
		return Nil
	}
	return m.make(Val{Op: Const, Name: s})
}

// Symbol returns a value about which nothing is known, the same one for the same name.
func (m *Machine) Symbol(name string, tags Tags) *Val {
	return m.make(Val{Op: Unknown, Name: name, Tags: tags})
}

// Pointer is Symbol for a value that is not nil.
func (m *Machine) Pointer(name string, tags Tags) *Val { return m.Symbol(name, tags|nonNil) }

func (m *Machine) unknown(at flow.Ref, name string, tags Tags) *Val {
	return m.make(Val{Op: Unknown, Ref: at, Int: m.round, Name: name, Tags: tags})
}

// Error returns an injected error with one of the library's reasons.
func (m *Machine) Error(reason string) *Val {
	return m.make(Val{Op: Err, Name: reason, Tags: Injected})
}

func (m *Machine) term(operator string, x, y *Val) *Val {
	return m.make(Val{Op: Term, Name: operator, X: x, Y: y, Tags: tagsOf(x, y) &^ Shared})
}

// Boxed puts a value of a concrete type in an interface.
func (m *Machine) Boxed(x *Val, t *summary.Type) *Val {
	return m.make(Val{Op: Box, X: x, Type: t, Tags: tagsOf(x)})
}

// Unboxed returns the value inside an interface.
func (v *Val) Unboxed() *Val {
	for v.Op == Box {
		v = v.X
	}
	return v
}

// Original returns the value that v is a copy of.
func (v *Val) Original() *Val {
	for v.Op == Copy {
		v = v.X
	}
	return v
}

// ListOf returns a slice or tuple of the values.
func (m *Machine) ListOf(items ...*Val) *Val { return m.appended(Nil, items) }

func (m *Machine) appended(list *Val, items []*Val) *Val {
	for _, item := range items {
		list = m.make(Val{Op: List, X: list, Y: item, Tags: tagsOf(list, item) &^ Shared})
	}
	return list
}

// Items returns the known elements of a slice or tuple, and whether they are all of it.
func (v *Val) Items() (items []*Val, all bool) {
	for ; v.Op == List; v = v.X {
		items = append(items, v.Y)
	}
	slices.Reverse(items)
	return items, v == Nil
}

func indexName(i int64) string { return "[" + strconv.FormatInt(i, 10) + "]" }

// anyElement names an element of a slice or map that cannot be told from the others.
const anyElement = "[]"

// Select returns a part of a struct value.
func (m *Machine) Select(v *Val, path ...string) *Val {
	for _, name := range path {
		v = m.part(v, name)
	}
	return v
}

func (m *Machine) part(v *Val, name string) *Val {
	for v.Op == With {
		if v.Name == name {
			return v.Y
		}
		v = v.X
	}
	switch v.Op {
	case Zero:
		return Nil
	case Copy:
		return m.copied(m.part(v.X, name), v.Y)
	}
	return m.make(Val{Op: Part, X: v, Name: name, Tags: tagsOf(v)})
}

// Set returns the struct value with the part at path replaced.
func (m *Machine) Set(v, part *Val, path ...string) *Val {
	if len(path) == 0 {
		return part
	}
	old := m.part(v, path[0])
	if part = m.Set(old, part, path[1:]...); part == old {
		return v
	}
	v = m.without(v, path[0])
	if m.part(v, path[0]) == part {
		return v
	}
	return m.with(v, path[0], part)
}

// with adds a part that v has not had set.
func (m *Machine) with(v *Val, name string, part *Val) *Val {
	return m.make(Val{Op: With, X: v, Name: name, Y: part, Tags: tagsOf(v, part)})
}

func (m *Machine) without(v *Val, name string) *Val {
	switch {
	case v.Op != With:
		return v
	case v.Name == name:
		return v.X
	}
	rest := m.without(v.X, name)
	if rest == v.X {
		return v
	}
	return m.with(rest, v.Name, v.Y)
}

// Parts splits a struct value into the names of the parts that were set, and what they were set in.
func (v *Val) Parts() (names []string, base *Val) { return v.partsIn(nil) }

// partsIn is Parts with an empty list to fill.
func (v *Val) partsIn(names []string) ([]string, *Val) {
	for ; v.Op == With; v = v.X {
		names = append(names, v.Name)
	}
	slices.Reverse(names)
	return names, v
}

func (m *Machine) copied(v, identity *Val) *Val {
	if v.Op == Zero || v.Op == Const {
		return v
	}
	if v.Op == With {
		return m.with(m.copied(v.X, identity), v.Name, m.copied(v.Y, identity))
	}
	return m.make(Val{Op: Copy, X: v.Original(), Y: identity, Tags: v.Tags &^ Shared})
}

// Owner follows an address back to the pointer that it was derived from, and lists the parts on the
// way. It passes through pointers, slices and maps that the object holds.
func (v *Val) Owner() (owner *Val, path []string) {
	for {
		switch v.Op {
		case Addr, Part:
			path = append(path, v.Name)
		case Box, Content:
		case Fetched:
			slices.Reverse(path)
			return v.X, path
		case Copy:
			_, inner := v.X.Owner()
			slices.Reverse(path)
			return v.Y, append(inner, path...)
		default:
			slices.Reverse(path)
			return v, path
		}
		v = v.X
	}
}

// Mentions reports whether the value, or any that it was computed from, satisfies the test.
func (v *Val) Mentions(test func(*Val) bool) bool {
	seen := map[*Val]bool{}
	var search func(*Val) bool
	search = func(v *Val) bool {
		if v == nil || seen[v] {
			return false
		}
		seen[v] = true
		return test(v) || search(v.X) || search(v.Y)
	}
	return search(v)
}

// Cause returns the injected error that an error comes from, or nil, and the first error on the way
// that hides it from errors.Is and errors.As, or nil.
func (v *Val) Cause() (cause, hider *Val) {
	for v = v.Unboxed(); v.Op == Err; v = v.X.Unboxed() {
		if v.X == nil {
			if v.Is(Injected) {
				return v, hider
			}
			break
		}
		if v.Int == hidden {
			hider = v
		}
	}
	return nil, nil
}
