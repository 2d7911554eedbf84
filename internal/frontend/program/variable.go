package program

import (
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

// Assignments lists the stores to a variable, and reports whether nothing else can change it.
func (f *Func) Assignments(variable int) (stores []int, all bool) {
	for _, use := range f.Uses(variable) {
		if in := &f.Instrs[use]; in.Op == summary.Store && in.Args[0] == variable {
			stores = append(stores, use)
		} else if !f.OnlyReads(use, variable) {
			return nil, false
		}
	}
	return stores, true
}

// IsOnlyRead reports whether nothing is stored through an address, here or in a closure.
func (f *Func) IsOnlyRead(address int) bool {
	return !slices.ContainsFunc(f.Uses(address), func(use int) bool { return !f.OnlyReads(use, address) })
}

// OnlyReads is IsOnlyRead for one use of the address.
func (f *Func) OnlyReads(use, address int) bool {
	switch in := &f.Instrs[use]; in.Op {
	case summary.Load:
		return true
	case summary.FieldAddr:
		return f.IsOnlyRead(use)
	case summary.Closure:
		inner := f.Callee(use)
		return inner != nil && inner.IsOnlyRead(inner.Params+slices.Index(in.Args, address))
	}
	return false
}

// IsAlwaysNil reports whether a value is the result of a helper that returns nothing but nil there.
func (f *Func) IsAlwaysNil(value int) bool { return f.isAlwaysNil(value, nil) }

func (f *Func) isAlwaysNil(value int, callers []*Func) bool {
	member := 0
	switch in := &f.Instrs[value]; in.Op {
	case summary.Zero:
		return true
	case summary.Extract:
		value, member = in.Args[0], int(in.Int)
	}
	callee := f.Callee(value)
	if callee == nil || f.Instrs[value].Op != summary.Call || len(callee.Returns()) == 0 {
		return false
	}
	// One return that is neither nil nor a call settles it, and most functions have one.
	isPossible := func(exit int) bool {
		op := callee.Instrs[callee.Result(exit, member)].Op
		return op == summary.Zero || len(callee.Returns()) == 1 && (op == summary.Call || op == summary.Extract)
	}
	return !slices.Contains(callers, callee) && !slices.ContainsFunc(callee.Returns(), func(exit int) bool {
		return !isPossible(exit) || !callee.isAlwaysNil(callee.Result(exit, member), append(callers, callee))
	})
}
