// Package code is the first-party code of one unit, as the operator's model and the checks see it.
package code

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

// Code is one package with its first-party imports. It is not safe for concurrent use.
type Code struct {
	*flow.Flow
	Machine *eval.Machine

	memos map[any]any
}

// Handles on the code, for the layers that do not import the engine.
type (
	// Step is an instruction, and so a value, in one calling context.
	Step = flow.Ref
	// Frame is a function in one calling context.
	Frame = flow.Frame
	// Tree is the code that one function may run.
	Tree = flow.Tree
	// Site is an instruction, whoever calls its function.
	Site = program.Site
	// Pos is a place in the source.
	Pos = summary.Pos
)

// New returns the code of a program.
func New(p *program.Program) *Code {
	fl := flow.New(p)
	return &Code{Flow: fl, Machine: eval.New(fl), memos: map[any]any{}}
}

// OfNote is all that a walk looks for; the clock matters only to the evaluator.
const OfNote = program.Everything &^ program.Clock

// Memo returns what build gave the first time that the model was asked with this key.
func Memo[T any](m *Code, key any, build func() T) T {
	if known, ok := m.memos[key]; ok {
		return known.(T)
	}
	built := build()
	m.memos[key] = built
	return built
}

// WithImports returns a package and the first-party ones that it imports, directly or not.
func (m *Code) WithImports(pkg *program.Package) map[*program.Package]bool {
	return Memo(m, pkg, func() map[*program.Package]bool {
		all := map[*program.Package]bool{pkg: true}
		// A package comes after its imports.
		for _, importer := range slices.Backward(m.Packages) {
			if all[m.Package(importer.Path)] {
				for _, path := range importer.Imports {
					all[m.Package(path)] = true
				}
			}
		}
		return all
	})
}

// Local walks the root package's own functions, and all that they call, as far as that leads to
// something of the given interest. It serves the checks that need no controller and no main.
func (m *Code) Local(interest program.Interest) []*flow.Tree {
	type key struct{ program.Interest }
	return Memo(m, key{interest}, func() []*flow.Tree {
		var trees []*flow.Tree
		covered := map[*program.Func]bool{}
		for _, uncalledOnly := range []bool{true, false} {
			for _, f := range m.Program.Root.Funcs {
				if covered[f] || m.Reaches(f)&interest == 0 || uncalledOnly && (f.IsLiteral() || len(m.Calls(f)) > 0) {
					continue
				}
				trees = append(trees, m.Walk(m.Root(f), interest))
				Cover(covered, trees[len(trees)-1])
			}
		}
		return trees
	})
}

// Cover adds the functions of the trees to a set.
func Cover(covered map[*program.Func]bool, trees ...*flow.Tree) {
	for _, tree := range trees {
		for _, frame := range tree.Frames {
			covered[frame.Func] = true
		}
	}
}

// Starts lists the functions that a binary runs by itself: its initialisers, then main.
func (m *Code) Starts() []*program.Func {
	var starts []*program.Func
	if !m.IsBinary() {
		return nil
	}
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if f.IsInit() && !pkg.Dependency {
				starts = append(starts, f)
			}
		}
	}
	if main := m.Func(m.Program.Root.Path + ".main"); main != nil {
		starts = append(starts, main)
	}
	return starts
}

// FromMain walks a binary from its Starts. That takes in runnables, handlers and other functions
// that are handed to third-party code, but no Reconcile. A library has no such trees.
func (m *Code) FromMain() []*flow.Tree {
	type key struct{}
	return Memo(m, key{}, func() []*flow.Tree { return m.FromStarts(OfNote) })
}

// FromStarts is FromMain for one interest.
func (m *Code) FromStarts(interest program.Interest) (trees []*flow.Tree) {
	for _, f := range m.Starts() {
		if m.Reaches(f)&interest != 0 {
			trees = append(trees, m.Walk(m.Root(f), interest))
		}
	}
	return trees
}

// WalkUnreached walks the project's functions that MayRun but are not yet covered, the outermost first.
func (m *Code) WalkUnreached(covered map[*program.Func]bool, interest program.Interest) (trees []*flow.Tree) {
	reachable := m.MayRun()
	isUnreached := func(f *program.Func) bool {
		return reachable[f] && !covered[f] && !f.Pkg.Dependency && m.Reaches(f)&interest != 0
	}
	for _, outermostOnly := range []bool{true, false} {
		for _, pkg := range slices.Backward(m.Packages) {
			for _, f := range pkg.Funcs {
				if !isUnreached(f) || !outermostOnly && f.Own&interest == 0 {
					continue
				}
				if outermostOnly && (!m.callsUnreached(f, interest, map[*program.Func]bool{}) ||
					slices.ContainsFunc(m.Calls(f), func(call program.Site) bool { return isUnreached(call.Func) })) {
					continue
				}
				trees = append(trees, m.Walk(m.Root(f), interest))
				Cover(covered, trees[len(trees)-1])
			}
		}
	}
	return trees
}

// callsUnreached reports whether a function has the interest itself, or certainly calls one that has.
func (m *Code) callsUnreached(f *program.Func, interest program.Interest, seen map[*program.Func]bool) bool {
	if seen[f] || m.Reaches(f)&interest == 0 {
		return false
	}
	seen[f] = true
	return f.Own&interest != 0 || slices.ContainsFunc(f.Notable, func(index int) bool {
		callee := f.Callee(index)
		return callee != nil && m.callsUnreached(callee, interest, seen)
	})
}

// MayRun returns the functions that a binary refers to, from its Starts or from any Reconcile.
func (m *Code) MayRun() map[*program.Func]bool {
	type key struct{}
	return Memo(m, key{}, func() map[*program.Func]bool {
		if !m.IsBinary() {
			return nil
		}
		roots := m.Starts()
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				if m.IsReconcile(f) {
					roots = append(roots, f)
				}
			}
		}
		return m.Reachable(roots...)
	})
}
