package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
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
	if m.isNamedBySpec(u.From) || m.isWrittenByUsers(u.Kind) {
		return false
	}
	if u.Kind.IsBuiltIn() && u.IsLabels() && m.buildsTemplateOf(u.Kind.Name) {
		return true
	}
	// A spec that is copied whole has the field only if its author gave it.
	if u.Kind.Name != "" && !u.Kind.IsBuiltIn() && len(m.Initialisers(u.field))+len(m.RemoteStores(u.field)) == 0 &&
		u.IsInSpecOrStatus() {
		return false
	}
	hasPart := func(object flow.Ref) bool {
		part := parts.Part{Root: object, Path: u.steps}
		return m.isBuiltWith(part) && (u.At.Instr().Op != summary.MapUpdate || m.mayHaveEntries(part))
	}
	// Where the program labels objects of the kind that it does not annotate, it may have read one of those.
	isOnlyLabelled := func(object flow.Ref) bool {
		return u.Path == "Annotations" && object.Instr().Op == summary.Alloc && !hasPart(object) &&
			m.isBuiltWith(parts.Part{Root: object}.InMetadata("Labels"))
	}
	objects := m.variables()[u.Kind.Type]
	return slices.ContainsFunc(objects, hasPart) && !slices.ContainsFunc(objects, isOnlyLabelled)
}

// dealings is what a program's controllers do with a kind.
type dealings struct{ reconciles, makes bool }

func (m *Questions) dealingsIn(kind kinds.Kind) dealings {
	type key struct{ dealtIn kinds.Kind }
	return code.Memo(m.Code, key{kind}, func() (found dealings) {
		for _, c := range m.Controllers.Reconcilers() {
			primary, ok := c.Primary()
			found.reconciles = found.reconciles || ok && primary.Is(kind)
			for at := range code.Sites(c.Trees, library.Request, library.CreateOrUpdate) {
				// A patch of another controller's kind may be an apply.
				verb := at.Library().Verb
				mayMake := verb == "create" || !primary.Is(kind) &&
					(at.Role() == library.CreateOrUpdate || verb == "patch" && !at.Library().Status)
				found.makes = found.makes || mayMake && m.Requests.KindsOf(at).Has(kind)
			}
		}
		return found
	})
}

// isWrittenByUsers reports whether a kind of the project's own has a controller, and none that makes one.
func (m *Questions) isWrittenByUsers(kind kinds.Kind) bool {
	return m.InProject(kind.Type) && m.dealingsIn(kind) == dealings{reconciles: true}
}

// dealsIn reports whether a binary can tell where the objects of a kind come from. For one of the project's own
// that takes a controller.
func (m *Questions) dealsIn(kind kinds.Kind) bool {
	return !m.InProject(kind.Type) || m.dealingsIn(kind) != dealings{}
}

// mayHaveEntries reports whether a new object's map is more than an empty one, or one out of a spec, which may be
// empty. The server stores neither.
func (m *Questions) mayHaveEntries(part parts.Part) bool {
	isWritten := func(use flow.Ref) bool { return use.Instr().Op == summary.MapUpdate || use.Instr().IsCall() }
	if slices.ContainsFunc(m.mentionsOf(part.Root), func(mn mention) bool {
		_, holds := mn.part.Holds(part)
		return mn.part == part && isWritten(mn.at) || holds && mn.at.Instr().IsCall() && mn.at.Role() != library.Request
	}) {
		return true
	}
	value := part.Root.Whole()
	for name := range strings.SplitSeq(part.Path[1:], ".") {
		if "."+name == parts.Element {
			return true
		}
		value = value.Select(flow.Field(name))
	}
	origins := m.Origins(value)
	return len(origins) == 0 || slices.ContainsFunc(origins, func(origin flow.Origin) bool {
		if origin.Op() == summary.Make {
			for at := range origin.Route() {
				if slices.ContainsFunc(code.Users(at), func(use flow.Ref) bool { return use.Instr().Op == summary.MapUpdate }) {
					return true
				}
			}
			return slices.ContainsFunc(code.Users(origin.Ref), isWritten)
		}
		return !slices.Contains(origin.Path.Fields(), library.SpecField)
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
