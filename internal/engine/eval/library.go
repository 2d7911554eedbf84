package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// library gives the result and the effect of a library call that computes, or nil if it has no rule.
func (m *Machine) library(s *State, call *Call) *Val {
	at, args := call.At, call.Args
	switch call.Role {
	case library.NewError, library.Errorf, library.WrapError, library.JoinErrors, library.Aggregate, library.Terminal,
		library.TestError, library.IgnoreError, library.ErrorAs, library.ErrorIs, library.ReasonOf:
		return m.errorCall(s, call)
	case library.Getter:
		return m.getter(s, call)
	case library.Setter:
		m.change(s, at, m.Address(m.Metadata(args[0], at.Arg(0).Instr().Type), call.Text), args[1])
		return Nil
	case library.SetEntry:
		if s.Load(args[0], call.Text) == Nil {
			m.change(s, at, m.Address(args[0], call.Text), m.newCell(s, at, Nil))
		}
		m.change(s, at, m.element(s.Load(args[0], call.Text), args[1]), args[2])
		return Nil
	case library.ChangeFinalizer, library.HasFinalizer:
		return m.finalizer(s, call)
	case library.SetOwner:
		m.change(s, at, m.Address(args[1], metadata, "OwnerReferences"), m.unknown(at, "owners", nonNil))
	case library.SetCondition:
		return m.setCondition(s, call)
	case library.MutateArg:
		m.change(s, at, m.element(args[0], m.unknown(at, "key", 0)), m.unknown(at, "value", tagsOf(args[1:]...)&^Shared))
	case library.FindCondition:
		if args[0] == Nil {
			return Nil
		}
		// slices.Contains([]string{"", "Pending"}, phase)
		isVariable := func(v *Val) bool { return !isConstant(v) }
		if items, all := args[0].Items(); all && !slices.ContainsFunc(append(items, args[1:]...), isVariable) {
			return boolean(slices.Contains(items, args[len(args)-1]))
		}
		found := *m.term(at.Instr().Name, args[0].Original(), m.ListOf(args[1:]...))
		if at.Instr().Type.Refers() {
			found.Tags |= args[0].Tags & Shared
		}
		return m.make(found)
	case library.MergeFrom:
		return m.PatchAgainst(args[0])
	case library.DeepCopy:
		return m.deepCopy(s, call)
	case library.DeepCopyInto:
		m.change(s, at, args[1], m.snapshot(s, s.Load(args[0]), args[1].Unboxed()))
		return Nil
	case library.Equal:
		if call.Text == "first" {
			args = args[:2]
		}
		return m.equal(m.deep(s, args[len(args)-2], 0), m.deep(s, args[len(args)-1], 0))
	case library.IsZero:
		if args[0].Op == Cell || args[0].Op == Addr {
			return m.equal(s.Load(args[0]), Nil)
		}
		return m.equal(args[0], Nil)
	case library.PassThrough:
		return args[call.Arg]
	case library.PointerTo:
		return m.newCell(s, at, args[0])
	case library.Clock:
		return m.unknown(at, "", Clock|nonNil)
	case library.Format, library.ErrorText:
		return m.term(at.Instr().Name, m.ListOf(args...), nil)
	}
	return nil
}

// mergeFrom names the Term for a patch that is computed against the object at X.
const mergeFrom = "mergeFrom"

// PatchAgainst returns a patch that is computed against an object.
func (m *Machine) PatchAgainst(base *Val) *Val {
	return m.make(Val{Op: Term, Name: mergeFrom, X: base.Unboxed(), Tags: nonNil})
}

// DeepCopy returns a pointer to a copy of an object, which the call makes.
func (m *Machine) DeepCopy(s *State, call flow.Ref, object *Val) *Val {
	content := s.Load(object)
	clone := m.newCell(s, call, Nil)
	s.Store(clone, m.snapshot(s, content, clone))
	return clone
}

// PatchBase returns the object that a patch is computed against, or nil if it has none that is known.
func (v *Val) PatchBase() *Val {
	if v = v.Unboxed(); v.Op == Term && v.Name == mergeFrom && v.X != Nil {
		return v.X
	}
	return nil
}

func (m *Machine) getter(s *State, call *Call) *Val {
	object, t := call.Args[0], call.At.Arg(0).Type()
	value := s.Load(m.Metadata(object, t), call.Text)
	// An unstructured object builds its maps and slices anew for each call.
	if call.At.Instr().Type.Refers() && (t.Named == library.Unstructured || object.Op == Box && object.Type.Named == library.Unstructured) {
		return m.snapshot(s, value, m.unknown(call.At, "", 0))
	}
	return value
}

// Metadata returns the address of an object's metadata, given the object or its metadata.
func (m *Machine) Metadata(pointer *Val, t *summary.Type) *Val {
	if inner := pointer.Unboxed(); t.Named == library.ObjectMeta || inner.Op == Addr && inner.Name == metadata {
		return inner
	}
	return m.Address(pointer, metadata)
}

// MetadataField returns a field of an object's metadata.
func (s *State) MetadataField(object *Val, name string) *Val { return s.Load(object, metadata, name) }

func (m *Machine) finalizer(s *State, call *Call) *Val {
	list, name := s.MetadataField(call.Args[0], "Finalizers").Original(), call.Args[1]
	present := m.term("contains", list, name)
	if list == Nil || list.Op == Term && list.Y == name && (list.Name == "add" || list.Name == "remove") {
		present = boolean(list.Name == "add")
	}
	if call.Role == library.HasFinalizer {
		return present
	}
	changes := present
	if call.Text == "add" {
		changes = m.not(present)
	}
	if changes != Nil {
		m.change(s, call.At, m.Address(call.Args[0], metadata, "Finalizers"), m.term(call.Text, list, name))
	}
	return changes
}

// setCondition changes nothing when it has just set the same condition.
func (m *Machine) setCondition(s *State, call *Call) *Val {
	list, name := s.Load(call.Args[0]).Original(), call.At.Instr().Name
	// The library keeps the old time unless the condition's status changes.
	condition := m.without(call.Args[1], "LastTransitionTime")
	for earlier := list; earlier.Op == Term && earlier.Name == name; earlier = earlier.X {
		if earlier.Y == condition {
			return Nil
		}
	}
	m.change(s, call.At, call.Args[0], m.term(name, list, condition))
	return m.term("changes", list, condition)
}

func (m *Machine) deepCopy(s *State, call *Call) *Val {
	original, from := call.Args[0], call.At.Arg(0).Type()
	if original == Nil {
		return Nil
	}
	if from.Class != summary.Pointer && !from.Abstract() {
		return m.snapshot(s, original, m.unknown(call.At, "", 0))
	}
	clone := m.DeepCopy(s, call.At, original)
	if original.Op == Box {
		from = original.Type
	}
	if call.At.Instr().Type.Abstract() && !from.Abstract() {
		return m.Boxed(clone, from)
	}
	return clone
}

// snapshot copies a value, and with it what the path has stored in the maps, slices and pointers that it holds.
func (m *Machine) snapshot(s *State, v, identity *Val) *Val {
	held := s.Held(v)
	var copies [][2]*Val
	for root, content := range s.memory.all() {
		if root.Op != Addr && slices.ContainsFunc(held, func(h *Val) bool { return root == h || root.IsPartOf(h) }) {
			copies = append(copies, [2]*Val{m.copied(root, identity), m.copied(content, identity)})
		}
	}
	for _, copied := range copies {
		s.Store(copied[0], copied[1])
	}
	return m.copied(v, identity)
}

// maxCompareDepth is how many pointers a deep comparison looks through.
const maxCompareDepth = 3

// deep returns the value with the contents in place of the pointers that the path has written through.
func (m *Machine) deep(s *State, v *Val, depth int) *Val {
	v = v.Unboxed()
	if depth < maxCompareDepth && (v.Op == Cell || v.Op == Addr || s.stored(v) != nil) {
		v = s.Load(v)
	}
	names, base := v.Original().Parts()
	result := base.Original()
	for _, name := range slices.Sorted(slices.Values(names)) {
		result = m.Set(result, m.deep(s, m.part(v.Original(), name), depth+1), name)
	}
	// A change inside a map or slice that the value holds is a change of the value.
	if depth > 0 || base.Op == Copy || v.Op == Copy {
		return result
	}
	for inner, content := range s.memory.all() {
		if inner.Op == Part && inner.IsPartOf(base) {
			result = m.term("changed", result, content)
		}
	}
	return result
}
