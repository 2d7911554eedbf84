package eval

// A long run builds thousands of objects that nothing can get at once their function has returned. Paths
// differ in them, so every merge would go through them again. A sweep drops them from memory.

// A sweep pays after so many steps of a run, and for a call that has added so many roots.
const (
	sweepAfter = 20000
	leastSwept = 8
)

// generation is a moment in a run. A value from before it cannot refer to a later one.
type generation struct {
	places int
	born   uint32
}

func (m *Machine) now(s *State) generation { return generation{len(s.memory.roots), m.values.born} }

// sweeper finds which of the values that are younger than a generation can still be reached.
type sweeper struct {
	generation
	mark uint32
	// reached is the work that is left, and waiting the places that go unless their anchor is reached.
	reached []*Val
	waiting []int
}

// sweep drops the roots made since a generation that neither the state nor the results lead to.
func (s *State) sweep(since generation, results []*Val) {
	w, mem := &s.m.sweeper, &s.memory
	w.generation, w.waiting = since, w.waiting[:0]
	w.mark++
	for index := range mem.pages {
		page := mem.page(index)
		if page.youngest <= since.born && (index+1)*pageSize <= since.places {
			continue
		}
		for i, content := range &page.contents {
			if place := index*pageSize + i; content == nil {
				continue
			} else if place >= since.places && mem.roots[place].anchor().birth > since.born {
				w.waiting = append(w.waiting, place)
			} else {
				w.reach(content)
			}
		}
	}
	for _, b := range s.env {
		w.reach(b.value)
	}
	for _, note := range s.notes {
		w.reach(note.Object)
		w.reach(note.Value)
	}
	for _, result := range results {
		w.reach(result)
	}
	for len(w.reached) > 0 && len(w.waiting) > 0 {
		for len(w.reached) > 0 {
			v := w.reached[len(w.reached)-1]
			w.reached = w.reached[:len(w.reached)-1]
			w.reach(v.X)
			w.reach(v.Y)
		}
		left := w.waiting[:0]
		for _, place := range w.waiting {
			if mem.roots[place].anchor().mark == w.mark {
				w.reach(mem.at(place))
			} else {
				left = append(left, place)
			}
		}
		w.waiting = left
	}
	w.reached = w.reached[:0]
	for _, place := range w.waiting {
		mem.put(place, nil)
	}
}

func (w *sweeper) reach(v *Val) {
	if v != nil && v.birth > w.born && v.mark != w.mark {
		v.mark, w.reached = w.mark, append(w.reached, v)
	}
}

// anchor returns the value without which code cannot come to a root.
func (v *Val) anchor() *Val {
	for {
		switch v.Op {
		case Addr, Part, Content, Box:
			v = v.X
		case Copy:
			v = v.Y
		default:
			return v
		}
	}
}
