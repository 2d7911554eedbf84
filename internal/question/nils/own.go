package nils

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/question/references"
	"github.com/opvet/opvet/internal/summary"
)

// MayBeOwn reports whether the object that was read may be one that the program has made itself, with the part set.
func (m *Questions) MayBeOwn(u Unset) bool {
	isFetched := u.Source == Read || u.Source == Listed
	// A Create drops the status.
	if !isFetched || (parts.Part{Path: u.steps}).InStatus() || m.isTestedNearby(u) {
		return false
	}
	if m.isNamedBySpec(u.From) {
		return false
	}
	if u.Kind.IsBuiltIn() && u.IsLabels() && m.buildsTemplateOf(u.Kind.Name) {
		return true
	}
	return slices.ContainsFunc(m.variables()[u.Kind.Type], func(object flow.Ref) bool {
		return m.isBuiltWith(parts.Part{Root: object, Path: u.steps})
	})
}

// isNamedBySpec reports whether a read is of an object that a user names, and so may have made.
func (m *Questions) isNamedBySpec(read flow.Ref) bool {
	isChosen := func(s references.Source) bool {
		return s.Part == references.Spec && len(s.Of.List) > 0 && !s.Of.List[0].IsBuiltIn()
	}
	return read.Library().Verb == "get" && code.Every(references.NameOf(m.Operator, read, nil), isChosen)
}

// isTestedNearby reports whether the function that came by the object somewhere allows for the part to be nil.
func (m *Questions) isTestedNearby(u Unset) bool {
	return slices.ContainsFunc(m.mentionsOf(u.part.Root), func(mn mention) bool {
		return mn.part == u.part && mn.at.Instr().Op == summary.BinOp
	})
}

// isBuiltWith reports whether a function gives a part of a new object a value, before any read fills the object.
func (m *Questions) isBuiltWith(part parts.Part) bool {
	for _, mn := range m.mentionsOf(part.Root) {
		rest, holds := mn.part.Holds(part)
		switch {
		case !holds:
		case mn.at.Instr().Op == summary.Store && mn.operand == 0:
			value := mn.at.Arg(1)
			isCopy := value.Instr().Op == summary.Load && value.Type().Is(summary.Object)
			if !isCopy && !namesRoot(mn) && m.mayFill(mn, value, rest, part) {
				return true
			}
		case mn.at.Role() == library.Setter, mn.at.Role() == library.SetEntry:
			if m.effect(mn, part, reliance{}).safe {
				return true
			}
		case mn.at.Instr().IsCall() && (mn.at.Library().IsRead() || m.readsInto(mn.at)):
			return false
		}
	}
	return false
}

// mayFill reports whether a store may give a part more than what another object happens to have there.
func (m *Questions) mayFill(store mention, value flow.Ref, rest string, part parts.Part) bool {
	return m.assigned(transfer{store.at, store.at, part, nil}, value, rest, reliance{}).source == 0
}

func (m *Questions) readsInto(call flow.Ref) bool {
	return slices.ContainsFunc(m.calleesOf(call), func(f *program.Func) bool { return m.Reaches(f)&program.Reads != 0 })
}

// buildsTemplateOf reports whether the program has workloads make objects of a built-in kind, which they label.
func (m *Questions) buildsTemplateOf(kind string) bool {
	return len(m.variables()[kubernetes.TemplateOf(kind)]) > 0
}

// variables lists, by their types, the objects that the program makes and the structs that it writes out.
func (m *Questions) variables() map[string][]flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[string][]flow.Ref {
		byType := map[string][]flow.Ref{}
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			isNew := in.Op == summary.Composite
			if in.Type.Is(summary.Object) {
				callee := f.Callee(index)
				isNew = in.Op == summary.Alloc || callee != nil && m.Reaches(callee)&program.Reads == 0
			}
			if isNew && in.Type.Named != "" {
				byType[in.Type.Named] = append(byType[in.Type.Named], m.Root(f).At(index))
			}
		})
		return byType
	})
}
