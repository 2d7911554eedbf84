package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// UnstructuredUpserts lists the calls for unstructured objects whose mutate function sets nothing but metadata.
// The content of such an object is a map, whose entries are told apart only at the top.
func (m *Questions) UnstructuredUpserts() (found []Upsert) {
	for at := range code.Sites(m.Local(program.Writes), library.CreateOrUpdate) {
		made := m.Concrete(at.Subject().Whole())
		if len(made) != 1 || made[0].Op() != summary.Alloc || made[0].Type().Named != library.Unstructured {
			continue
		}
		if m.maySetContent(at) || slices.ContainsFunc(at.GuardsFrom(nil), isForNotFound) {
			continue
		}
		upsert := Upsert{At: at, Kinds: m.Requests.KindsOf(at)}
		for _, set := range m.entriesSet(made[0].Ref) {
			if first, then := code.Parting(set.at, at); kubernetes.IsDesiredKey(set.field[0]) &&
				first.Frame == then.Frame && first.Frame.Func.Precedes(first.Index, then.Index) {
				upsert.Presets = append(upsert.Presets, Preset{Field: set.field, Set: set.at, SetAgain: question.No})
			}
		}
		found = append(found, upsert)
	}
	return found
}

func isForNotFound(guard flow.Guard) bool {
	test := guard.Cond().Library()
	return guard.Always && guard.Taken == 0 && test.Role == library.TestError && test.Text == library.NotFound
}

// maySetContent reports whether the mutate function of a call may get at the content of an unstructured object.
func (m *Questions) maySetContent(upsert flow.Ref) bool {
	given := upsert.Arg(upsert.Library().Func)
	if given.Instr().Op == summary.Zero {
		return false
	}
	mutate := m.Callbacks(upsert, given.Whole(), flow.Callback)
	var functions []*program.Func
	for _, frame := range mutate.Frames {
		functions = append(functions, frame.Func)
	}
	isObject := func(v flow.Ref) bool { return v.Type().Is(summary.Object) || v.Type().Named == library.Unstructured }
	for f := range m.Reachable(functions...) {
		for index := range f.Instrs {
			switch at := m.Root(f).At(index); at.Role() {
			case library.Setter, library.Getter, library.SetOwner, library.ChangeFinalizer, library.Log:
			default:
				isFollowed := at.Instr().IsCall() && f.Callee(index) != nil
				isUse := at.Instr().IsCall() || at.Instr().Op == summary.Store
				if at.Instr().Owner == library.Unstructured || isUse && !isFollowed && slices.ContainsFunc(at.Args(), isObject) {
					return true
				}
			}
		}
	}
	return mutate.Open
}

// entriesSet lists the entries that the function which makes an unstructured object puts at the top of its content.
func (m *Questions) entriesSet(object flow.Ref) (sets []setField) {
	add := func(at, key flow.Ref) {
		if key.Instr().Op == summary.Const {
			sets = append(sets, setField{at, Field{key.Instr().Name}})
		}
	}
	for _, content := range contentsOf(object) {
		for _, use := range code.Users(content) {
			switch {
			case use.Arg(0) != content:
			case use.Instr().Op == summary.MapUpdate: // object.Object["spec"] = spec
				add(use, use.Arg(1))
			case library.Has(use.Instr().Name, library.SetsNested): // SetNestedField(object.Object, image, "spec", "image")
				if keys := m.LocalOrigins(use.Arg(-1).Select(flow.Elem)); len(keys) > 0 {
					add(use, keys[0].Ref)
				}
			}
		}
	}
	return sets
}

// contentsOf lists the values in its own function that are the map of an unstructured object.
func contentsOf(object flow.Ref) (contents []flow.Ref) {
	for _, alias := range code.Aliases(object) {
		for _, use := range code.Users(alias) {
			switch in := use.Instr(); {
			case in.Op == summary.Store && use.Arg(1).Instr().Owner == library.Unstructured:
				contents = append(contents, use.Arg(1).Args()...) // &Unstructured{Object: content}
			case in.Op == summary.FieldAddr:
				for _, access := range code.Users(use) {
					if access.Instr().Op == summary.Store {
						access = access.Arg(1)
					}
					contents = append(contents, access)
				}
			}
		}
	}
	return contents
}
