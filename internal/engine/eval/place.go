package eval

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
)

// Place is a part of a Kubernetes object.
type Place struct {
	// Object points to the object.
	Object *Val
	Path   []string
	// Holder is the first map, slice or pointer on the way, if there is one. It lies at Path[:Held].
	Holder *Val
	Held   int
}

// Place says what part of an object an address points to, or a value was read from. Values have no
// types, so an object is known by the names of its fields.
func (v *Val) Place() (place Place, ok bool) {
	if v.Op != Addr && v.Op != Part && v.Op != Content && v.Op != Copy && v.Op != Box {
		return place, false
	}
	place, ok = v.X.Place()
	switch {
	case ok && v.Op == Copy:
		place = Place{Object: v.Y, Path: place.Path}
	case ok:
		if (v.Op == Addr || v.Op == Content) && v.X.Op != Addr && place.Holder == nil {
			place.Holder, place.Held = v.X, len(place.Path)
		}
		if v.Name != "" {
			place.Path = append(place.Path, v.Name)
		}
	case !library.IsObjectField(v.Name):
	case v.Op == Addr:
		return Place{Object: v.X, Path: []string{v.Name}}, true
	case v.X.Op == Content || v.X.Op == Fetched:
		return Place{Object: v.X.X, Path: []string{v.Name}}, true
	}
	return place, ok
}

// Overlap reports whether one of two paths may lead into the other.
func Overlap(a, b []string) bool {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && a[i] != anyElement && b[i] != anyElement {
			return false
		}
	}
	return true
}

// FieldName spells a path as Go does, up to its first element and without the embedded metadata.
func FieldName(path []string) string {
	if end := slices.IndexFunc(path, func(name string) bool { return name[0] == '[' }); end >= 0 {
		path = path[:end]
	}
	return strings.TrimPrefix(strings.Join(path, "."), metadata+".")
}

// IsPartOf reports whether v was read from, or points into, what whole is or refers to.
func (v *Val) IsPartOf(whole *Val) bool {
	if v.Op == Copy && whole.Op == Copy && v.Y == whole.Y {
		v, whole = v.X, whole.X
	}
	for v.Op == Part || v.Op == Content || v.Op == Addr {
		if v = v.X; v == whole {
			return true
		}
	}
	return false
}

// maxHeld bounds the search for what a value holds.
const maxHeld = 256

// Held lists the values, and all that they are known to hold or refer to.
func (s *State) Held(values ...*Val) []*Val {
	var held []*Val
	add := func(v *Val) {
		if v != nil && !isConstant(v) && !slices.Contains(held, v) {
			held = append(held, v)
		}
	}
	for _, v := range values {
		add(v)
	}
	for i := 0; i < min(len(held), maxHeld); i++ {
		switch v := held[i]; v.Op {
		case Box, With, List, Func, Unknown:
			add(v.Y)
			if v.Op != Unknown {
				add(v.X)
			}
		}
		add(s.stored(held[i]))
	}
	return held
}

// IsRewritten reports whether the path has stored anything through a pointer, map or slice.
func (s *State) IsRewritten(v *Val) bool { return s.stored(v) != nil }

// IsLocal reports whether an address lies in a variable or map that the current run has made.
func (m *Machine) IsLocal(address *Val) bool {
	for address.Op == Addr {
		address = address.X
	}
	return m.made[address]
}

// GaveUp reports whether the current run has left paths unfinished.
func (m *Machine) GaveUp() bool { return m.gaveUp }

// ResultCell returns the variable that the call being observed will return a pointer to.
func (m *Machine) ResultCell(call flow.Ref) *Val {
	return m.make(Val{Op: Cell, Ref: call, Int: m.round})
}

// Answer returns the content that a request gives to an object.
func (m *Machine) Answer(request flow.Ref, object *Val) *Val { return m.fetched(request, object) }
