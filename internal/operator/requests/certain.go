package requests

import (
	"maps"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// CertainKinds is RequestKinds without the kinds that may never reach the request: those that only a
// guess or an untaken branch of a type switch leads there.
func (m *Model) CertainKinds(request flow.Ref) kinds.Set {
	possible := m.KindsOf(request)
	if m.IsPickedByKey(request) {
		return kinds.Set{Open: true}
	}
	if request.Library().Style == library.Clientset {
		return possible
	}
	_, single := possible.One()
	if !single && dependsOnType(request) {
		return kinds.Set{Open: true}
	}
	reaching := m.reaching(request.Subject(), 0)
	possible.List = slices.DeleteFunc(slices.Clone(possible.List), func(kind kinds.Kind) bool {
		return kind.Form == kinds.Typed && !reaching[kind] || kind.Form != kinds.Typed && !single
	})
	return possible
}

// maxCopies bounds the copies and assertions between an object and its request.
const maxCopies = 5

// reaching returns the typed kinds that are seen to come all the way to a value.
func (m *Model) reaching(object flow.Ref, depth int) map[kinds.Kind]bool {
	if depth >= maxCopies {
		return nil
	}
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{object}, func() map[kinds.Kind]bool {
		kinds := map[kinds.Kind]bool{}
		for _, origin := range m.Concrete(object.Whole()) {
			kind, isTyped := m.Kinds.OfType(origin.Type())
			switch test, isTested := typeTestOf(origin.Ref); {
			case origin.Role() == library.DeepCopy && !origin.IsConcrete():
				maps.Copy(kinds, m.reaching(origin.Arg(0), depth+1))
			case !isTyped || !origin.IsConcrete():
			case isTested:
				if m.reaching(test.Arg(0), depth+1)[kind] {
					kinds[kind] = true
				}
			// A value that comes through a field is taken from every function that sets the field.
			case code.RootOf(origin.Frame) == code.RootOf(object.Frame) || origin.Frame.Func.IsInit():
				kinds[kind] = true
			}
		}
		return kinds
	})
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

// IsPickedByKey reports whether a function on the way to an instruction is one of several in a map,
// and so may be there for a key that never comes.
func (m *Model) IsPickedByKey(at flow.Ref) bool {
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
