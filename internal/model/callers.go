package model

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// makers lists the functions of the program that themselves have the interest and make a library call that passes the test.
func (m *Model) makers(interest program.Interest, test func(*library.Call) bool) (found []*program.Func) {
	for _, pkg := range m.Packages {
		if pkg.Own&interest == 0 {
			continue
		}
		for _, f := range pkg.Funcs {
			if f.Own&interest != 0 && slices.ContainsFunc(f.Notable, func(index int) bool { return test(f.Library(index)) }) {
				found = append(found, f)
			}
		}
	}
	return found
}

// withCallers adds to the functions those that call them, up to a depth, for as long as wanted says
// that a function's callers matter. The function around a literal counts as calling it.
func (m *Model) withCallers(functions []*program.Func, depth int, wanted func(*program.Func) bool) ([]*program.Func, map[*program.Func]bool) {
	listed := map[*program.Func]bool{}
	for _, f := range functions {
		listed[f] = true
	}
	for done := 0; depth > 0; depth-- {
		level := functions[done:]
		done = len(functions)
		for _, f := range level {
			var sites []program.Site
			if f.IsLiteral() {
				sites = m.Mentions(f)
			} else if wanted(f) {
				sites = append(m.Invokes(f), m.Calls(f)...)
			}
			for _, site := range sites {
				if !listed[site.Func] {
					listed[site.Func], functions = true, append(functions, site.Func)
				}
			}
		}
	}
	return functions, listed
}

// maxEditorDepth is how many calls deep MayEdit looks.
const maxEditorDepth = 3

// MayEdit reports whether a function, or one that it calls by name, changes an object or makes the base of a patch.
func (m *Model) MayEdit(f *program.Func) bool { return m.mayEdit(f, maxEditorDepth) }

func (m *Model) mayEdit(f *program.Func, depth int) bool {
	type key struct {
		f     *program.Func
		depth int
	}
	return Memo(m, key{f, depth}, func() bool {
		for index := range f.Instrs {
			if m.isEditing(f, index) {
				return true
			}
		}
		for index := range f.Instrs {
			if callee := f.Callee(index); callee != nil && depth > 0 && m.mayEdit(callee, depth-1) {
				return true
			}
		}
		return false
	})
}

func (m *Model) isEditing(f *program.Func, index int) bool {
	in, call := &f.Instrs[index], f.Library(index)
	if in.Op != summary.Store && in.Op != summary.MapUpdate && (in.Op != summary.Builtin || in.Name != "delete") {
		return call.Role == library.MergeFrom || call.Mutates() && call.Role != library.Request
	}
	for address := &f.Instrs[in.Args[0]]; ; address = &f.Instrs[address.Args[0]] {
		switch address.Op {
		case summary.FieldAddr:
			if library.IsObjectField(address.Name) || m.IsAPIType(address.Owner) && f.Instrs[f.Base(address.Args[0])].Op != summary.Alloc {
				return true
			}
		case summary.IndexAddr, summary.Load:
		default:
			return address.Op == summary.Invoke || address.Op == summary.Call
		}
	}
}
