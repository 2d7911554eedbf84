package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// StartAfter returns the call that starts the manager, if the instruction is certainly over by then
// and nothing else may have started the cache.
func (m *Model) StartAfter(at flow.Ref, manager *Manager) (start flow.Ref) {
	for _, call := range m.managerStarts() {
		if rootOf(call.Frame) != rootOf(at.Frame) || call.Library().Text == "" && !slices.Contains(m.PossibleManagers(call.Arg(0)), manager) {
			continue
		}
		mine, theirs := parting(at, call)
		switch {
		case mine.Frame != theirs.Frame:
			return flow.Ref{} // two callbacks, in an order that is not known
		case mine.Frame.Func.Precedes(theirs.Index, mine.Index):
			return flow.Ref{}
		case mine.Frame.Func.Precedes(mine.Index, theirs.Index) && at.Frame.Blocks(mine.Frame) && mine.Instr().Mode == summary.Now:
			start = call
		}
	}
	return start
}

func (m *Model) managerStarts() []flow.Ref {
	type key struct{}
	return Memo(m, key{}, func() (calls []flow.Ref) {
		for call := range Sites(m.FromMain(), library.StartManager) {
			calls = append(calls, call)
		}
		return calls
	})
}

// parting returns the first instructions at which the ways to two instructions of one tree differ.
func parting(a, b flow.Ref) (flow.Ref, flow.Ref) {
	toA, toB := a.Chain(nil), b.Chain(nil)
	for i := range min(len(toA), len(toB)) {
		if toA[i] != toB[i] {
			return toA[i], toB[i]
		}
	}
	return a, b
}

// ExpectsError reports whether a function on the way to an instruction, or one that it calls
// directly, knows the error type of that reason.
func ExpectsError(at flow.Ref, reason string) bool {
	isIt := func(t *summary.Type) bool { return library.ErrorTypes[t.Named] == reason }
	names := func(in summary.Instr) bool { return isIt(in.Type) || slices.ContainsFunc(in.Types, isIt) }
	return slices.ContainsFunc(at.Chain(nil), func(call flow.Ref) bool {
		f := call.Frame.Func
		return slices.ContainsFunc(f.Instrs, names) || slices.ContainsFunc(f.Notable, func(index int) bool {
			callee := f.Callee(index)
			return callee != nil && f.Instrs[index].Type.Class == summary.Bool && slices.ContainsFunc(callee.Instrs, names)
		})
	})
}

// IsOnlyHint reports whether a Get only asks if an object exists, and its function has the same
// results and effects whether it does, does not, or the Get fails.
func (m *Model) IsOnlyHint(read flow.Ref) bool {
	f := read.Frame.Func
	if read.Role() != library.Request || read.Library().Verb != "get" || read.Subject().Instr().Op != summary.Box {
		return false
	}
	object := read.Subject().Arg(0)
	asksIfMissing := slices.ContainsFunc(f.Uses(read.Index), func(use int) bool { return f.Library(use).Role == library.TestError })
	if object.Instr().Op != summary.Alloc || !asksIfMissing || len(f.Uses(read.Subject().Index)) > 1 ||
		slices.ContainsFunc(f.Uses(object.Index), func(use int) bool { return use != read.Subject().Index && !f.Precedes(use, read.Index) }) {
		return false
	}
	found := m.react(read, read.Frame, served)
	return every([]reply{outage, notServed(read)}, func(assumed reply) bool {
		r := m.react(read, read.Frame, assumed)
		return !r.recorded && !r.passesOn() && r.equals(found)
	})
}
