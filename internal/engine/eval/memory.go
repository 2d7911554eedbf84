package eval

import (
	"iter"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// memory is what a path has stored, by the pointer, map or slice that it was stored through: its root.
// Paths share the pages in which they agree, so a fork or a merge costs only as much as they differ.
type memory struct {
	*layout
	pages []*page // a nil page is empty
	// owner marks the pages that no other path has.
	owner int
}

const pageSize = 32

type page struct {
	owner int
	// youngest is no less than the birth of any content.
	youngest uint32
	// plain has a bit for each content that is no struct with parts set, and telling for those of them that
	// a merge would be sorry to lose.
	plain, telling uint32
	contents       [pageSize]*Val
}

var emptyPage page

// layout gives each root the same place, and each trace the same number, in all the paths of a run.
type layout struct {
	places map[*Val]int
	roots  []*Val
	// locals are the places of the variables that end with their function.
	locals map[*flow.Frame][]int
	owners int

	traces       []any
	traceNumbers map[any]int32
}

func (mem *memory) get(root *Val) *Val {
	if mem.layout == nil || !root.isRoot {
		return nil
	}
	if place, ok := mem.places[root]; ok {
		return mem.at(place)
	}
	return nil
}

func (mem *memory) at(place int) *Val { return mem.page(place / pageSize).contents[place%pageSize] }

func (mem *memory) page(index int) *page {
	if index < len(mem.pages) && mem.pages[index] != nil {
		return mem.pages[index]
	}
	return &emptyPage
}

func (mem *memory) set(root, content *Val) {
	if mem.layout == nil {
		*mem = newMemory()
	}
	place, ok := mem.places[root]
	if !ok {
		place = len(mem.roots)
		mem.places[root], mem.roots = place, append(mem.roots, root)
		if !root.isRoot {
			root.isRoot = true
		}
		if made := root.Ref; root.Op == Cell && made.Valid() && made.Instr().Op == summary.Alloc && made.Instr().Int == 0 {
			mem.locals[made.Frame] = append(mem.locals[made.Frame], place)
		}
	}
	mem.put(place, content)
}

func newMemory() memory {
	shared := &layout{places: map[*Val]int{}, locals: map[*flow.Frame][]int{}, traceNumbers: map[any]int32{}, owners: 1}
	return memory{layout: shared, owner: 1}
}

// put takes a nil content for none.
func (mem *memory) put(place int, content *Val) {
	index := place / pageSize
	current := mem.page(index)
	if current.contents[place%pageSize] == content {
		return
	}
	if current.owner != mem.owner {
		for len(mem.pages) <= index {
			mem.pages = append(mem.pages, nil)
		}
		own := *current
		current, own.owner = &own, mem.owner
		mem.pages[index] = current
	}
	bit := uint32(1) << (place % pageSize)
	current.plain, current.telling = current.plain&^bit, current.telling&^bit
	if current.contents[place%pageSize] = content; content == nil {
		return
	}
	if current.youngest = max(current.youngest, content.birth); !content.isContent {
		content.isContent = true
	}
	if content.Op != With {
		if current.plain |= bit; isTelling(content) {
			current.telling |= bit
		}
	}
}

func (mem *memory) release(root *Val) {
	if mem.get(root) != nil {
		mem.put(mem.places[root], nil)
	}
}

func (mem *memory) releaseLocals(frame *flow.Frame) {
	for _, place := range mem.locals[frame] {
		mem.put(place, nil)
	}
}

// replace puts one content wherever another is.
func (mem *memory) replace(old, content *Val) {
	for index := 0; old.isContent && index < len(mem.pages); index++ {
		for i, held := range &mem.page(index).contents {
			if held == old {
				mem.put(index*pageSize+i, content)
			}
		}
	}
}

// fork reuses the room of a list of pages.
func (mem *memory) fork(room []*page) memory {
	mem.owners += 2
	mem.owner = mem.owners - 1
	return memory{mem.layout, append(room[:0], mem.pages...), mem.owners}
}

// all yields each root with its content.
func (mem *memory) all() iter.Seq2[*Val, *Val] {
	return func(yield func(root, content *Val) bool) {
		for index := range mem.pages {
			for i, content := range &mem.page(index).contents {
				if content != nil && !yield(mem.roots[index*pageSize+i], content) {
					return
				}
			}
		}
	}
}

// differences yields the places in which two paths of a run differ, the latest first.
func (mem *memory) differences(other *memory) iter.Seq[int] {
	return func(yield func(int) bool) {
		for index := max(len(mem.pages), len(other.pages)) - 1; index >= 0; index-- {
			mine, theirs := mem.page(index), other.page(index)
			if mine == theirs {
				continue
			}
			// Paths that go through a block together store the same things, each in a page of its own.
			if mine != &emptyPage && theirs != &emptyPage && mine.contents == theirs.contents {
				other.pages[index], mine.owner = mine, 0
				continue
			}
			for i := pageSize - 1; i >= 0; i-- {
				if mine.contents[i] != theirs.contents[i] && !yield(index*pageSize+i) {
					return
				}
			}
		}
	}
}
