package eval

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
)

// State is one or more paths through the code, at one instruction.
type State struct {
	// Marks are a check's own. Paths with different marks are never merged.
	Marks uint32
	// Paths, if set, is how many states are kept apart at one place. Fewer are faster and know less.
	Paths int

	m      *Machine
	env    []binding
	memory memory
	facts  facts
	notes  []Note
	traces traces
	ended  bool
}

type binding struct {
	at    flow.Ref
	value *Val
}

// Note is something that a check remembers about an object. When paths merge, only the notes that
// all of them have are kept.
type Note struct {
	Object *Val
	Topic  string
	At     flow.Ref
	Value  *Val
}

// End drops the path.
func (s *State) End() { s.ended = true }

// Notes lists the path's notes.
func (s *State) Notes() []Note { return s.notes }

// Note returns the note on a topic.
func (s *State) Note(object *Val, topic string) (Note, bool) {
	for _, note := range s.notes {
		if note.Object == object && note.Topic == topic {
			return note, true
		}
	}
	return Note{}, false
}

// Remember adds a note, in place of any on the same topic.
func (s *State) Remember(note Note) {
	s.Forget(note.Object, note.Topic)
	s.notes = append(slices.Clip(s.notes), note)
}

// Forget removes the notes on an object whose topics start with the prefix.
func (s *State) Forget(object *Val, prefix string) {
	matches := func(n Note) bool { return n.Object == object && strings.HasPrefix(n.Topic, prefix) }
	if slices.ContainsFunc(s.notes, matches) {
		s.notes = slices.DeleteFunc(slices.Clone(s.notes), matches)
	}
}

// Fork returns a copy that can go its own way.
func (s *State) Fork() *State {
	twin := s.m.spareState()
	env, pages := twin.env, twin.memory.pages
	*twin = *s
	twin.env, twin.memory = append(slices.Grow(env[:0], len(s.env)+8), s.env...), s.memory.fork(pages)
	return twin
}

// spareState returns one that a merge has left over. Paths part and meet at every other step.
func (m *Machine) spareState() *State {
	if len(m.spare) == 0 {
		return new(State)
	}
	s := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	return s
}

func (s *State) bind(at flow.Ref, value *Val) { s.env = append(s.env, binding{at, value}) }

// Value returns what an instruction gave on this path, or before evaluation began.
func (s *State) Value(at flow.Ref) *Val {
	if in := at.Instr(); in.Block >= 0 || at.Index < at.Frame.Func.Params+at.Frame.Func.Free {
		for i := len(s.env) - 1; i >= 0; i-- {
			if s.env[i].at == at {
				return s.env[i].value
			}
		}
	}
	return s.m.past(at)
}

// args returns the values of the operands of an instruction.
func (s *State) args(at flow.Ref) []*Val {
	values := make([]*Val, len(at.Instr().Args))
	for i, arg := range at.Instr().Args {
		values[i] = s.Value(at.Frame.At(arg))
	}
	return values
}

// Address returns the address of a part of what a pointer refers to.
func (m *Machine) Address(pointer *Val, path ...string) *Val {
	pointer = pointer.Unboxed()
	for _, name := range path {
		pointer = m.make(Val{Op: Addr, X: pointer, Name: name, Tags: tagsOf(pointer)})
	}
	return pointer
}

// Load returns what a pointer refers to, or a part of that.
func (s *State) Load(pointer *Val, path ...string) *Val {
	pointer = pointer.Unboxed()
	if pointer.Op == Addr {
		if strings.HasPrefix(pointer.Name, anyElement) {
			return s.m.Select(s.element(pointer), path...)
		}
		return s.m.Select(s.m.part(s.Load(pointer.X), pointer.Name), path...)
	}
	return s.m.Select(s.content(pointer), path...)
}

// element reads through an index that is not known. Such elements have memory of their own.
func (s *State) element(address *Val) *Val {
	if s.stored(address) == nil {
		switch container := s.Load(address.X); {
		case container == Nil:
			return Nil
		case container.Op == Unknown && container.Y != nil && container.Y.Is(Shared):
			// byName[pod.Name] = pod; byName[name] is as much the cache's as that pod.
			return s.m.make(Val{Op: Unknown, X: container.Y, Y: address.Y, Tags: Shared})
		}
	}
	return s.content(address)
}

func (s *State) stored(root *Val) *Val { return s.memory.get(root) }

func (s *State) content(root *Val) *Val {
	if content := s.stored(root); content != nil {
		return content
	}
	m := s.m
	switch root.Op {
	case Zero:
		return Nil
	case Cell:
		if value := m.pastContent(root); value != nil {
			return value
		}
	case Copy:
		// What the path stored in the original before the copy was made is in memory; the rest is as it began.
		return m.copied((&State{m: m}).content(root.X), root.Y)
	case List:
		if items, all := root.Items(); all {
			content := Nil
			for i, item := range items {
				content = m.Set(content, item, indexName(int64(i)))
			}
			return content
		}
	}
	return m.make(Val{Op: Content, X: root, Tags: tagsOf(root)})
}

// Store sets what a pointer refers to, or a part of that.
func (s *State) Store(pointer, value *Val, path ...string) {
	pointer = pointer.Unboxed()
	if pointer.Op == Addr {
		if !strings.HasPrefix(pointer.Name, anyElement) {
			s.Store(pointer.X, value, append([]string{pointer.Name}, path...)...)
			return
		}
		s.Store(pointer.X, s.m.make(Val{Op: Unknown, X: pointer, Y: value, Tags: tagsOf(value)&^Shared | nonNil}))
	}
	if pointer == Nil {
		return
	}
	if len(path) > 0 {
		value = s.m.Set(s.content(pointer), value, path...)
	}
	s.memory.set(pointer, value)
}
