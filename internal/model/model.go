// Package model describes an operator: its controllers with their watches, and its calls to the API
// server with their kinds and clients. Checks ask it, and its evaluator, their questions.
package model

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
)

// ofNote is all that a walk looks for; the clock matters only to the evaluator.
const ofNote = program.Everything &^ program.Clock

// Model is the operator that one package and its first-party imports make up. Each part is built
// when first asked for. It is not safe for concurrent use.
type Model struct {
	*flow.Flow
	Machine *eval.Machine

	memos map[any]any
	kinds map[flow.Value]Kinds
}

// New returns the model of a program.
func New(p *program.Program) *Model {
	fl := flow.New(p)
	return &Model{Flow: fl, Machine: eval.New(fl), memos: map[any]any{}, kinds: map[flow.Value]Kinds{}}
}

// Memo returns what build gave the first time that the model was asked with this key.
func Memo[T any](m *Model, key any, build func() T) T {
	if known, ok := m.memos[key]; ok {
		return known.(T)
	}
	built := build()
	m.memos[key] = built
	return built
}

// WithImports returns a package and the first-party ones that it imports, directly or not.
func (m *Model) WithImports(pkg *program.Package) map[*program.Package]bool {
	return Memo(m, pkg, func() map[*program.Package]bool {
		all := map[*program.Package]bool{pkg: true}
		// A package comes after its imports.
		for _, importer := range slices.Backward(m.Packages) {
			if all[importer] {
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
func (m *Model) Local(interest program.Interest) []*flow.Tree {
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
				cover(covered, trees[len(trees)-1])
			}
		}
		return trees
	})
}

func cover(covered map[*program.Func]bool, trees ...*flow.Tree) {
	for _, tree := range trees {
		for _, frame := range tree.Frames {
			covered[frame.Func] = true
		}
	}
}

// Starts lists the functions that a binary runs by itself: its initialisers, then main.
func (m *Model) Starts() []*program.Func {
	var starts []*program.Func
	if !m.IsBinary() {
		return nil
	}
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if f.IsInit() {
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
func (m *Model) FromMain() []*flow.Tree {
	type key struct{}
	return Memo(m, key{}, func() []*flow.Tree { return m.fromStarts(ofNote) })
}

func (m *Model) fromStarts(interest program.Interest) (trees []*flow.Tree) {
	for _, f := range m.Starts() {
		if m.Reaches(f)&interest != 0 {
			trees = append(trees, m.Walk(m.Root(f), interest))
		}
	}
	return trees
}

// Reconciles lists the trees of all controllers.
func (m *Model) Reconciles() (trees []*flow.Tree) {
	for _, c := range m.Controllers() {
		trees = append(trees, c.Trees...)
	}
	return trees
}

// Strays walks the functions that a binary refers to, and may well run, but that neither FromMain nor
// a controller was followed into. Their callers are not known.
func (m *Model) Strays() []*flow.Tree {
	type key struct{}
	return Memo(m, key{}, func() []*flow.Tree {
		covered := map[*program.Func]bool{}
		cover(covered, slices.Concat(m.FromMain(), m.Reconciles())...)
		return m.strays(covered, ofNote)
	})
}

// Whole lists every tree of a binary: FromMain, Reconciles and Strays.
func (m *Model) Whole() []*flow.Tree { return slices.Concat(m.FromMain(), m.Reconciles(), m.Strays()) }

func (m *Model) strays(covered map[*program.Func]bool, interest program.Interest) (trees []*flow.Tree) {
	reachable := m.reachable()
	isStray := func(f *program.Func) bool { return reachable[f] && !covered[f] && m.Reaches(f)&interest != 0 }
	for _, outermostOnly := range []bool{true, false} {
		for _, pkg := range slices.Backward(m.Packages) {
			for _, f := range pkg.Funcs {
				if !isStray(f) || !outermostOnly && f.Own&interest == 0 {
					continue
				}
				if outermostOnly && (!m.callsStray(f, covered, interest, map[*program.Func]bool{}) ||
					slices.ContainsFunc(m.Calls(f), func(call program.Site) bool { return isStray(call.Func) })) {
					continue
				}
				trees = append(trees, m.Walk(m.Root(f), interest))
				cover(covered, trees[len(trees)-1])
			}
		}
	}
	return trees
}

// callsStray reports whether a function has the interest itself, or certainly calls one that has.
func (m *Model) callsStray(f *program.Func, covered map[*program.Func]bool, interest program.Interest, seen map[*program.Func]bool) bool {
	if seen[f] || m.Reaches(f)&interest == 0 {
		return false
	}
	seen[f] = true
	return f.Own&interest != 0 || slices.ContainsFunc(f.Notable, func(index int) bool {
		callee := f.Callee(index)
		return callee != nil && m.callsStray(callee, covered, interest, seen)
	})
}

func (m *Model) reachable() map[*program.Func]bool {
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
