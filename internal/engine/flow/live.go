package flow

import (
	"strings"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// IsLive reports whether the instruction can run, given the constants and the types of the
// arguments that its frame was passed, and the helpers that never fail.
func (r Ref) IsLive() bool {
	frame, block := r.Frame, r.Instr().Block
	if block <= 0 {
		return true
	}
	if frame.live == nil {
		frame.live = make([]bool, len(frame.Func.Blocks))
		frame.markLive(0)
	}
	return frame.live[block]
}

func (f *Frame) markLive(block int) {
	if f.live[block] {
		return
	}
	f.live[block] = true
	succs := f.Func.Blocks[block].Succs
	if taken, ok := f.At(f.Func.Blocks[block].End - 1).constantBranch(); ok {
		succs = succs[taken : taken+1]
	}
	for _, next := range succs {
		f.markLive(next)
	}
}

func (r Ref) constantBranch() (taken int, ok bool) {
	switch r.Instr().Op {
	case summary.If:
		cond, ok := r.Arg(0).constant()
		return 1 - int(cond.number), ok
	case summary.Switch:
		tag, known := r.Arg(0).constant()
		if !known {
			return 0, false
		}
		fallback := -1
		for i, label := range r.Args()[1:] {
			if label == r.Arg(0) {
				fallback = i
			} else if value, known := label.constant(); !known || value == tag {
				return i, known
			}
		}
		return fallback, fallback >= 0
	}
	return 0, false
}

// constant is a string, a number, a truth value or nil.
type constant struct {
	text   string
	number int64
}

func truth(holds bool) constant {
	if holds {
		return constant{number: 1}
	}
	return constant{}
}

// passed returns the argument that a parameter or an unchanged captured variable stands for, or else the value itself.
func (r Ref) passed() Ref {
	for {
		switch in := r.Instr(); {
		case in.Op == summary.Param && r.Frame.Args[r.Index].Valid() && r.Frame.Args[r.Index].Path.Empty():
			r = r.Frame.Args[r.Index].Ref
		case in.Op == summary.Load:
			stored := r.Arg(0).onlyValue()
			if !stored.Valid() {
				return r
			}
			r = stored
		default:
			return r
		}
	}
}

// onlyValue returns the parameter that a variable is made for, if nothing else is stored in it. A
// parameter lives in such a variable once a closure mentions it.
func (r Ref) onlyValue() Ref {
	for r.Instr().Op == summary.Free && r.Frame.Literal.Valid() {
		r = r.Frame.Literal.Arg(r.Index - r.Frame.Func.Params)
	}
	if r.Instr().Op != summary.Alloc {
		return Ref{}
	}
	if stores, all := r.Frame.Func.Assignments(r.Index); all && len(stores) == 1 {
		if value := r.Frame.At(stores[0]).Arg(1); value.Instr().Op == summary.Param {
			return value
		}
	}
	return Ref{}
}

func (r Ref) constant() (value constant, known bool) {
	r = r.passed()
	switch in := r.Instr(); {
	case in.Op == summary.Const, in.Op == summary.Zero:
		return constant{in.Name, in.Int}, true
	case in.Op == summary.UnOp && in.Name == "!":
		value, known = r.Arg(0).constant()
		return truth(value.number == 0), known
	case in.Op == summary.BinOp && (in.Name == "==" || in.Name == "!="):
		y, known := r.Arg(1).constant()
		if !known {
			return value, false
		}
		x, known := r.Arg(0).constant()
		return truth((x == y) == (in.Name == "==")), known
	case in.Op == summary.BinOp && (in.Name == ">" || in.Name == "<=") && r.Arg(1).Instr().Op == summary.Zero:
		x, known := r.Arg(0).constant() // if timeout > 0
		return truth((x.number > 0) == (in.Name == ">")), known && r.Arg(0).Type().Named == library.Duration
	case in.Type.IsError():
		return constant{}, r.Frame.Func.IsAlwaysNil(r.Index)
	case in.Op == summary.Extract:
		return r.Arg(0).typeTest(in.Int)
	}
	return value, false
}

// typeTest returns the "ok" of an assertion, or the chosen case of a type switch, on a value of a known type.
func (r Ref) typeTest(member int64) (outcome constant, known bool) {
	in := r.Instr()
	isAssertion := in.Op == summary.Assert && member == 1
	if !isAssertion && (in.Op != summary.TypeSwitch || member != 0) {
		return outcome, false
	}
	dynamic := r.Arg(0).dynamicType()
	if dynamic == nil {
		return outcome, false
	}
	chosen := -1
	for i, tested := range r.Frame.instantiateAll(in.Types) {
		if !isExact(tested) {
			return outcome, false
		}
		if tested.Name == dynamic.Name {
			chosen = i
			break
		}
	}
	if isAssertion {
		return truth(chosen == 0), true
	}
	return constant{number: int64(chosen)}, true
}

// isExact reports whether a type stands for itself alone: it is no interface, and has no type parameter in it.
func isExact(t *summary.Type) bool { return !t.Abstract() && !strings.Contains(t.Name, "$") }

// dynamicType returns the one type that an interface certainly holds, or nil.
func (r Ref) dynamicType() *summary.Type {
	r = r.passed()
	switch in := r.Instr(); {
	case isExact(r.Type()) && in.Op != summary.Zero:
		return r.Type()
	case in.Op == summary.Extract && r.Arg(0).Instr().Op == summary.Assert:
		return r.Arg(0).Arg(0).dynamicType()
	case in.Op == summary.Box, in.Op == summary.Convert, in.Op == summary.Assert, r.Role() == library.DeepCopy:
		return r.Arg(0).dynamicType()
	}
	return nil
}
