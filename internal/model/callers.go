package model

import (
	"slices"

	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/program"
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
