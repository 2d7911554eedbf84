package model

import (
	"maps"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// certainKinds is RequestKinds without the kinds that may never reach the request: those that only a
// guess or an untaken branch of a type switch leads there.
func (m *Model) certainKinds(request flow.Ref) Kinds {
	kinds := m.RequestKinds(request)
	if m.isPickedByKey(request) {
		return Kinds{Open: true}
	}
	if request.Library().Style == library.Clientset {
		return kinds
	}
	_, single := kinds.One()
	if !single && dependsOnType(request) {
		return Kinds{Open: true}
	}
	reaching := m.reaching(request.Subject(), 0)
	kinds.List = slices.DeleteFunc(slices.Clone(kinds.List), func(kind Kind) bool {
		return kind.Form == Typed && !reaching[kind] || kind.Form != Typed && !single
	})
	return kinds
}

// maxCopies bounds the copies and assertions between an object and its request.
const maxCopies = 5

// reaching returns the typed kinds that are seen to come all the way to a value.
func (m *Model) reaching(object flow.Ref, depth int) map[Kind]bool {
	if depth >= maxCopies {
		return nil
	}
	type key struct{ flow.Ref }
	return Memo(m, key{object}, func() map[Kind]bool {
		kinds := map[Kind]bool{}
		for _, origin := range m.Concrete(object.Whole()) {
			kind, isTyped := m.KindOfType(origin.Type())
			switch test, isTested := typeTestOf(origin.Ref); {
			case origin.Role() == library.DeepCopy && !origin.IsConcrete():
				maps.Copy(kinds, m.reaching(origin.Arg(0), depth+1))
			case !isTyped || !origin.IsConcrete():
			case isTested:
				if m.reaching(test.Arg(0), depth+1)[kind] {
					kinds[kind] = true
				}
			// A value that comes through a field is taken from every function that sets the field.
			case rootOf(origin.Frame) == rootOf(object.Frame) || origin.Frame.Func.IsInit():
				kinds[kind] = true
			}
		}
		return kinds
	})
}

func rootOf(frame *flow.Frame) *flow.Frame {
	for frame.Caller.Valid() {
		frame = frame.Caller.Frame
	}
	return frame
}

// typeTestOf returns the checked assertion or type switch that a value is a result of.
func typeTestOf(value flow.Ref) (flow.Ref, bool) {
	if value.Instr().Op != summary.Extract {
		return value, false
	}
	test := value.Arg(0)
	return test, (test.Instr().Op == summary.Assert || test.Instr().Op == summary.TypeSwitch) &&
		slices.ContainsFunc(test.Instr().Types, func(t *summary.Type) bool { return t.Is(summary.Object) && !t.Abstract() })
}

// dependsOnType reports whether the type of some object decides if an instruction runs.
func dependsOnType(at flow.Ref) bool {
	return slices.ContainsFunc(at.GuardsFrom(nil), func(guard flow.Guard) bool {
		cond := guard.Cond()
		if cond.Instr().Op == summary.BinOp {
			cond = cond.Arg(0) // a type switch compares the number of the case
		}
		_, isTest := typeTestOf(cond)
		return isTest
	})
}

// isPickedByKey reports whether a function on the way to an instruction is one of several in a map,
// and so may be there for a key that never comes.
func (m *Model) isPickedByKey(at flow.Ref) bool {
	return slices.ContainsFunc(at.Chain(nil), func(call flow.Ref) bool {
		if call.Instr().Op != summary.CallValue || len(m.Callees(call).Frames) < 2 {
			return false
		}
		for _, function := range m.Origins(call.Arg(0).Whole()) {
			for step := range function.Route() {
				if step.Instr().Op == summary.Lookup && step.Arg(0).Instr().Type.Class == summary.Map {
					return true
				}
			}
		}
		return false
	})
}
