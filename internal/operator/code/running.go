package code

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// NeverRuns reports whether a binary has an instruction only for a reconciler that it imports but never makes,
// or for commands that it only writes the manual of.
func (m *Code) NeverRuns(at Step) bool {
	root := RootOf(at.Frame).Func
	return m.MayRun()[root] && !m.running()[root] || m.onlyDescribesCommands()
}

// onlyDescribesCommands reports whether a binary makes the commands of a command-line library, and neither
// executes them nor leaves that to another library.
func (m *Code) onlyDescribesCommands() bool {
	type key struct{}
	return Memo(m, key{}, func() bool {
		isCommand := func(t *summary.Type) bool { return library.Has(t.Named, library.Command) }
		makes := func(_ *program.Func, in *summary.Instr) bool { return in.Op == summary.Alloc && isCommand(in.Type) }
		mayExecute := func(f *program.Func, in *summary.Instr) bool {
			if !in.IsCall() || m.Func(in.Name) != nil {
				return false
			}
			at := slices.IndexFunc(in.Args, func(arg int) bool { return isCommand(f.Instrs[arg].Type) })
			isForeign := at >= 0 && in.Op == summary.Call &&
				library.Project(in.Name) != library.Project(f.Instrs[in.Args[at]].Type.Named)
			return isForeign || library.Has(in.Name, library.Executes)
		}
		return m.IsBinary() && AnyInstr(m.MayRun(), makes) && !AnyInstr(m.MayRun(), mayExecute)
	})
}

// running is MayRun without the reconcilers of which no code that runs makes a value.
func (m *Code) running() map[*program.Func]bool {
	type key struct{}
	return Memo(m, key{}, func() map[*program.Func]bool {
		var waiting []*program.Func
		for f := range m.MayRun() {
			if m.IsReconcile(f) {
				waiting = append(waiting, f)
			}
		}
		made, scanned := map[string]bool{}, map[*program.Func]bool{}
		for roots := m.Starts(); ; {
			running := m.Reachable(roots...)
			for f := range running {
				if !scanned[f] {
					scanned[f] = true
					noteMade(made, f)
				}
			}
			before := len(roots)
			waiting = slices.DeleteFunc(waiting, func(reconcile *program.Func) bool {
				if made[reconcile.Instrs[0].Type.Named] {
					roots = append(roots, reconcile)
				}
				return made[reconcile.Instrs[0].Type.Named]
			})
			if len(roots) == before {
				return running
			}
		}
	})
}

// noteMade notes the named types of which a function has a value that it is not simply passed.
func noteMade(made map[string]bool, f *program.Func) {
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op != summary.Param && in.Type.Is(summary.Reconciler) {
			made[in.Type.Named] = true
		}
	}
}

// IsIdle reports whether a binary never runs a function.
func (m *Code) IsIdle(f *program.Func) bool { return m.IsBinary() && !m.running()[f] }

// ValueCalls lists the calls of function values that have a function's signature, if it is used as a value.
func (m *Code) ValueCalls(f *program.Func) []Site {
	if len(m.Mentions(f)) == 0 {
		return nil
	}
	type key struct{}
	bySignature := Memo(m, key{}, func() map[string][]Site {
		calls := map[string][]Site{}
		m.EachInstr(func(caller *program.Func, index int, in *summary.Instr) {
			if in.Op != summary.CallValue {
				return
			}
			signature := caller.Instrs[in.Args[0]].Type
			if signature.Elem != nil {
				signature = signature.Elem // of a named function type
			}
			calls[signature.Name] = append(calls[signature.Name], Site{Func: caller, Index: index})
		})
		return calls
	})
	return bySignature[f.Sig.Name]
}
