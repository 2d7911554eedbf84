package code

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// FieldValues visits the literals and stores that set a field, each with the value.
func (m *Code) FieldValues(field summary.Field) iter.Seq2[flow.Ref, flow.Value] {
	return func(yield func(flow.Ref, flow.Value) bool) {
		for _, site := range slices.Concat(m.Initialisers(field), m.RemoteStores(field)) {
			at, operand := m.RootRef(site), 1
			if at.Instr().Op == summary.Composite {
				operand = slices.Index(at.Instr().Fields, field.Name)
			}
			if !yield(at, at.Arg(operand).Whole()) {
				return
			}
		}
	}
}

// RootRef returns an instruction with no calling context.
func (m *Code) RootRef(site program.Site) flow.Ref { return m.Root(site.Func).At(site.Index) }

// CallSites lists the library calls in the whole program that have one of the roles, with no calling context.
func (m *Code) CallSites(interest program.Interest, roles ...library.Role) (calls []flow.Ref) {
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if f.Own&interest == 0 {
				continue
			}
			for _, index := range f.Notable {
				if slices.Contains(roles, f.Library(index).Role) {
					calls = append(calls, m.Root(f).At(index))
				}
			}
		}
	}
	return calls
}

// EachInstr visits every instruction of the program.
func (m *Code) EachInstr(visit func(f *program.Func, index int, in *summary.Instr)) {
	EachInstrOf(m.Packages, visit)
}

// EachInstrOf visits the instructions of some packages.
func EachInstrOf(packages []*program.Package, visit func(f *program.Func, index int, in *summary.Instr)) {
	for _, pkg := range packages {
		for _, f := range pkg.Funcs {
			for i := range f.Instrs {
				visit(f, i, &f.Instrs[i])
			}
		}
	}
}

// Sites visits the library calls of the trees that have one of the roles, each with its tree.
func Sites(trees []*flow.Tree, roles ...library.Role) iter.Seq2[flow.Ref, *flow.Tree] {
	return func(yield func(flow.Ref, *flow.Tree) bool) {
		for _, tree := range trees {
			for _, at := range tree.Sites {
				if slices.Contains(roles, at.Role()) && !yield(at, tree) {
					return
				}
			}
		}
	}
}

// AnyInstr reports whether any instruction of the functions passes the test.
func AnyInstr(functions map[*program.Func]bool, test func(*program.Func, *summary.Instr) bool) bool {
	for f := range functions {
		for i := range f.Instrs {
			if test(f, &f.Instrs[i]) {
				return true
			}
		}
	}
	return false
}

// Requests visits the trees' calls to the API server, and their reads of its caches.
func Requests(trees []*Tree) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for at := range Sites(trees, library.Request, library.CreateOrUpdate) {
			if !yield(at) {
				return
			}
		}
	}
}

// OwnRequests visits the requests of the root package's functions, with no calling context.
func (m *Code) OwnRequests() iter.Seq[Step] {
	own := &Tree{}
	for _, f := range m.Program.Root.Funcs {
		if f.Own&(program.Requests|program.SharedReads) != 0 {
			for _, index := range f.Notable {
				own.Sites = append(own.Sites, m.Root(f).At(index))
			}
		}
	}
	return Requests([]*Tree{own})
}
