package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

// finish adds up the events of each class.
func (t *effectTracer) finish() *effects {
	t.followCopies()
	sum := effectSum{effectTracer: t, done: make([]effect, len(t.aliases))}
	for _, part := range t.parts {
		part.part, part.whole = t.class(part.part), t.class(part.whole)
		if !slices.Contains(sum.wholes[part.part], part) {
			sum.wholes = appendAt(sum.wholes, part.part, part)
		}
	}
	for _, e := range t.events {
		if e.effect&writes != 0 {
			sum.writes = appendAt(sum.writes, t.class(e.value), e)
		}
	}
	for _, e := range t.events {
		sum.passed = sum.passed[:0]
		sum.add(e.at, t.class(e.value), e.effect)
	}
	found := &effects{values: sum.done, edits: t.edits}
	for class, done := range sum.done {
		if done&isBase != 0 && done&writes != 0 {
			found.patches, sum.done[class] = true, done&^isBase
		}
	}
	isInput := t.inputs()
	for value := range sum.done {
		done := sum.done[t.class(value)]
		sum.done[value], found.all = done, found.all|done
		if done&returns != 0 && !isInput[t.class(value)] {
			found.results |= done & (leaves | fetches | handsOn)
		}
	}
	for i, parameter := range t.f.Instrs[:t.f.Params] {
		if parameter.Type.Class == summary.Struct && parameter.Type.Is(summary.Object) {
			sum.done[i] &^= leaves // it is passed by value
		}
		// What a defaulter does to a spec is meant for memory.
		if done := sum.done[i]; parameter.Type.Is(summary.Object) && done&fillsIn != 0 {
			if sum.done[i] &^= fillsIn; done&setsFinalizers == 0 {
				sum.done[i] &^= leavesRest
			}
		}
	}
	if found.results&fetches == 0 {
		found.results = 0 // to fill a new object is not to change one
	}
	return found
}

func (t *effectTracer) inputs() map[int]bool {
	classes := map[int]bool{}
	for input := range t.f.Params + t.f.Free {
		classes[t.class(input)] = true
	}
	return classes
}

// followCopies lets a copy that a caller can get at stand for its original. Any other passes on all that is done
// with it but its changes.
func (t *effectTracer) followCopies() {
	for _, c := range slices.Backward(t.copies) {
		class := t.class(c.part)
		own := slices.DeleteFunc(slices.Clone(t.events), func(e event) bool { return t.class(e.value) != class })
		if t.inputs()[class] || slices.ContainsFunc(own, func(e event) bool { return e.effect&returns != 0 }) {
			t.join(c.part, c.whole)
			continue
		}
		for _, e := range own {
			t.note(e.at, c.whole, e.effect&^(leaves|changes|changesPart|setsFinalizers))
		}
	}
}

type effectSum struct {
	*effectTracer
	done   []effect
	wholes map[int][]selection
	writes map[int][]event
	// passed are the classes that the current event has gone through.
	passed []int
}

// add gives an effect to a class, and to the objects that it is a part of.
func (s *effectSum) add(at, class int, what effect) {
	s.edits = s.edits || what&leaves != 0
	for _, write := range slices.Backward(s.writes[class]) {
		if what&leaves == 0 {
			break
		}
		// A callee that writes has had its chance to save its own change.
		if write.at != at && (s.isDeferred(write.at) || s.f.Precedes(at, write.at)) {
			what &^= write.effect & writes >> leftToWritten
		}
	}
	s.done[class] |= what
	if what&(changesPart|fillsIn|returns|returnsPart) == 0 || slices.Contains(s.passed, class) {
		return
	}
	s.passed = append(s.passed, class)
	for _, part := range s.wholes[class] {
		var above effect
		if what&changesPart != 0 {
			above = part.halves | part.halves<<leftToChanged
		}
		if part.halves == leavesRest {
			above |= what & fillsIn
		}
		if what&(returns|returnsPart) != 0 {
			above |= returnsPart
		}
		s.add(at, part.whole, above)
	}
}

// isDeferred reports whether an instruction is a deferred call, or makes the closure for one.
func (s *effectSum) isDeferred(at int) bool {
	isDefer := func(index int) bool { return s.f.Instrs[index].Mode == summary.Defer }
	return isDefer(at) || s.f.Instrs[at].Op == summary.Closure && slices.ContainsFunc(s.f.Uses(at), isDefer)
}

func appendAt[T any](lists map[int][]T, key int, item T) map[int][]T {
	if lists == nil {
		lists = map[int][]T{}
	}
	lists[key] = append(lists[key], item)
	return lists
}
