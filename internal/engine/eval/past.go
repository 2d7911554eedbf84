package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// past returns the value of an instruction that the run did not carry out: a constant, or something
// computed before the run began.
func (m *Machine) past(at flow.Ref) *Val {
	switch in := at.Instr(); in.Op {
	case summary.Zero:
		return Nil
	case summary.Const:
		if in.Name != "" {
			return m.text(in.Name)
		}
		return m.Number(in.Int)
	case summary.Global:
		return m.make(Val{Op: Cell, Name: in.Name})
	case summary.FuncRef:
		return m.make(Val{Op: Func, Ref: at, X: Nil})
	}
	value, ok := m.history[at]
	if !ok {
		round := m.round
		m.round = 0
		m.history[at] = m.unknown(at, "", 0) // what a value that depends on itself sees
		if value = m.recall(at); value == nil {
			value = m.history[at]
		}
		m.history[at], m.round = value, round
	}
	return value
}

func (m *Machine) recall(at flow.Ref) *Val {
	blank := &State{m: m}
	switch in := at.Instr(); in.Op {
	case summary.Param:
		if arg := at.Frame.Args[at.Index]; arg.Valid() && arg.Path.Empty() {
			return m.past(arg.Ref)
		}
		if m.query.Input != nil {
			return m.query.Input(at)
		}
	case summary.Free:
		if literal := at.Frame.Literal; literal.Valid() {
			return m.past(literal.Arg(at.Index - at.Frame.Func.Params))
		}
	case summary.Alloc, summary.Make:
		if in.Op == summary.Alloc || in.Type.Class == summary.Map {
			return m.make(Val{Op: Cell, Ref: at})
		}
	case summary.Load:
		return m.pastLoad(at.Arg(0), at)
	case summary.Call, summary.Invoke:
		switch at.Role() {
		case library.TestError, library.IgnoreError, library.Getter, library.PassThrough, library.Errorf, library.NewError,
			library.IsZero, library.ReasonOf:
			return m.library(blank, &Call{At: at, Call: at.Library(), Args: blank.args(at)})
		case library.DeepCopy:
			return m.unknown(at, "", nonNil)
		}
	case summary.Phi, summary.CallValue, summary.Next, summary.Builtin:
	default:
		return m.compute(blank, at)
	}
	return nil
}

// pastLoad returns what was read from an address, or nil if a variable may have changed since.
func (m *Machine) pastLoad(address, load flow.Ref) *Val {
	switch address.Instr().Op {
	case summary.Alloc:
		return m.storedBefore(address, load.Index)
	case summary.FieldAddr:
		if base := address.Frame.At(address.Frame.Func.Base(address.Index)); base.Instr().Op == summary.Alloc && !base.Instr().Type.Is(summary.Object) {
			if whole := m.pastLoad(address.Arg(0), load); whole != nil {
				return m.part(whole, address.Instr().Name)
			}
			return nil
		}
	}
	return (&State{m: m}).Load(m.past(address))
}

// pastContent returns what a variable held when the run began, or nil if that is not known.
func (m *Machine) pastContent(cell *Val) *Val {
	if cell.Name != "" {
		return m.fixedResult(cell.Name)
	}
	if !cell.Ref.Valid() || cell.Ref.Instr().Op != summary.Alloc {
		return nil
	}
	if entry, ok := m.entry[cell.Ref.Frame]; ok {
		return m.storedBefore(cell.Ref, entry)
	}
	if stores, ok := cell.Ref.Frame.Func.Assignments(cell.Ref.Index); ok && len(stores) == 1 {
		return m.past(cell.Ref.Frame.At(stores[0]).Arg(1))
	}
	return nil
}

// fixedResult returns the value of a package-level Result that nothing changes, or nil.
func (m *Machine) fixedResult(global string) *Val {
	uses, value := m.flow.GlobalUses(global), Nil
	if len(uses) == 0 || uses[0].Instr().Type.Named != library.Result || m.flow.Home(global) == nil {
		return nil
	}
	for _, use := range uses {
		stores, all := use.Func.Assignments(use.Index)
		if !all || len(stores) > 0 && !use.Func.IsInit() {
			return nil
		}
		for _, store := range stores {
			value = m.past(m.flow.Root(use.Func).At(store).Arg(1))
		}
	}
	return value
}

// storedBefore returns what a variable held at an instruction of its own function, or nil.
func (m *Machine) storedBefore(variable flow.Ref, point int) *Val {
	function := variable.Frame.Func
	stores, ok := assignments(function, variable.Index, point)
	if !ok {
		return nil
	}
	if len(stores) == 0 {
		return Nil
	}
	for _, store := range stores {
		overwritten := func(other int) bool {
			return other != store && !function.Dominates(other, store) && function.Precedes(store, other)
		}
		latest := !slices.ContainsFunc(stores, func(other int) bool { return function.Dominates(store, other) || overwritten(other) })
		if latest && function.Dominates(store, point) {
			return m.past(variable.Frame.At(store).Arg(1))
		}
	}
	return nil
}

// assignments lists the stores to a variable that can run before a point, and reports whether
// nothing else can have changed it by then.
func assignments(function *program.Func, variable, point int) (stores []int, all bool) {
	isDeferred := func(closure int) bool {
		uses := function.Uses(closure)
		return len(uses) == 1 && function.Instrs[uses[0]].Mode == summary.Defer
	}
	for _, use := range function.Uses(variable) {
		switch in := &function.Instrs[use]; {
		case in.Op == summary.Load, !function.Precedes(use, point):
		case in.Op == summary.Store && in.Args[0] == variable:
			stores = append(stores, use)
		case in.Op == summary.Closure && isDeferred(use):
		case !function.OnlyReads(use, variable):
			return nil, false
		}
	}
	return stores, true
}
