package usage

import (
	"go/token"
	"maps"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// runnable returns the functions that a binary may run. Beyond those that it refers to, a library
// may call any method of a value that it gets as an interface.
func (m *Model) runnable() map[*program.Func]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[*program.Func]bool {
		functions := maps.Clone(m.MayRun())
		for fresh := slices.Collect(maps.Keys(functions)); len(fresh) > 0; {
			var methods []*program.Func
			for _, f := range fresh {
				methods = append(methods, m.methodsGivenAway(f)...)
			}
			fresh = nil
			for f := range m.Reachable(methods...) {
				if !functions[f] {
					functions[f], fresh = true, append(fresh, f)
				}
			}
		}
		return functions
	})
}

// methodsGivenAway lists the methods of the values that a function puts in an interface of a library.
func (m *Model) methodsGivenAway(f *program.Func) (methods []*program.Func) {
	for _, in := range f.Instrs {
		isReconciler := in.Type.Is(summary.Reconciler) && library.IsCore(in.Type.Named)
		if in.Op != summary.Box || in.Type.Named == "" || m.InProject(in.Type.Named) || isReconciler {
			continue
		}
		// The library may look for more than the interface has: an object that validates itself, for one.
		if decl := m.Decl(f.Instrs[in.Args[0]].Type.Named); decl != nil {
			for _, method := range decl.Methods {
				if function := m.Func(method.Func); function != nil && token.IsExported(method.Name) {
					methods = append(methods, function)
				}
			}
		}
	}
	return methods
}

// eachRunnable visits the instructions of those functions, with no calling context.
func (m *Model) eachRunnable(visit func(flow.Ref)) {
	runnable := m.runnable()
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if runnable[f] {
				frame := m.Root(f)
				for index := range f.Instrs {
					visit(frame.At(index))
				}
			}
		}
	}
}

// unseen has a tree of just its own calls for each function that may run in a context that no walk went through.
func (m *Model) unseen() []*flow.Tree {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (trees []*flow.Tree) {
		covered := map[*program.Func]bool{}
		m.CoverDead(covered, m.Controllers.Whole()...)
		var cut []*program.Func
		for _, tree := range m.Controllers.Whole() {
			for _, call := range tree.Cut {
				cut = append(cut, call.Frame.Func)
			}
		}
		beyondCut, runnable := m.Reachable(code.Unique(cut)...), m.runnable()
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				if f.Own == 0 || !beyondCut[f] && (covered[f] || !runnable[f]) {
					continue
				}
				tree := &flow.Tree{Top: m.Root(f)}
				for _, index := range f.Notable {
					tree.Sites = append(tree.Sites, tree.Top.At(index))
				}
				trees = append(trees, tree)
			}
		}
		return trees
	})
}

// mayRun reports whether a binary may run a function. The initialisers of dependencies are not followed.
func (m *Model) mayRun(f *program.Func) bool {
	return !m.IsBinary() || m.runnable()[f] || f.Pkg.Dependency
}

// RunsInCluster reports whether a binary makes a manager, or takes the configuration of a service account.
func (m *Model) RunsInCluster() bool {
	found := len(m.Managers.All()) > 0 || len(m.Controllers.All()) > 0
	m.eachRunnable(func(at flow.Ref) {
		found = found || at.Instr().Op == summary.Call && library.ConfigSourceOf(at.Instr().Name) == library.OwnConfig
	})
	return found
}

// PlaceOf returns the position of a step, or that of the project's call which leads to it in a dependency.
func (m *Model) PlaceOf(at flow.Ref) summary.Pos {
	if own := at.InProject(); own.Valid() {
		return own.Pos()
	}
	seen := map[*program.Func]bool{}
	for functions := []*program.Func{code.RootOf(at.Frame).Func}; len(functions) > 0; functions = functions[1:] {
		f := functions[0]
		for _, site := range slices.Concat(m.Calls(f), m.Invokes(f), m.Mentions(f)) {
			if !site.Func.Pkg.Dependency && site.Instr().Block >= 0 {
				return m.RootRef(site).Pos()
			}
			if !seen[site.Func] {
				seen[site.Func], functions = true, append(functions, site.Func)
			}
		}
	}
	return at.Pos()
}
