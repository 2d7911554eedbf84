package parts

import (
	"iter"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

// Inputs visits a value and all that its own function computes it from, with the conditions that
// choose among the values of a variable.
func Inputs(value flow.Ref) iter.Seq[flow.Ref] {
	return func(yield func(flow.Ref) bool) {
		frame, seen := value.Frame, map[int]bool{}
		for work := []int{value.Index}; len(work) > 0; {
			at := frame.At(work[len(work)-1])
			if work = work[:len(work)-1]; seen[at.Index] {
				continue
			}
			if seen[at.Index] = true; !yield(at) {
				return
			}
			work = append(work, at.Instr().Args...)
			switch at.Instr().Op {
			case summary.Phi:
				work = append(work, choosers(at)...)
			case summary.Alloc:
				work = append(work, stored(at)...)
			}
		}
	}
}

// choosers lists the conditions that decide which value a phi takes.
func choosers(phi flow.Ref) (conditions []int) {
	function, block := phi.Frame.Func, int(phi.Instr().Block)
	shared := map[int]bool{}
	for _, guard := range function.Guards(block) {
		shared[guard.Branch] = true
	}
	for _, pred := range function.Blocks[block].Preds {
		if last := &function.Instrs[function.Blocks[pred].End-1]; len(last.Args) > 0 {
			conditions = append(conditions, last.Args[0])
		}
		for _, guard := range function.Guards(pred) {
			if !shared[guard.Branch] {
				conditions = append(conditions, function.Instrs[guard.Branch].Args[0])
			}
		}
	}
	return conditions
}

// stored lists the values that are put in a variable, or in the elements of an array.
func stored(address flow.Ref) (values []int) {
	for _, index := range address.Frame.Func.Uses(address.Index) {
		switch use := address.Frame.At(index); {
		case use.Arg(0) != address:
		case use.Instr().Op == summary.Store:
			values = append(values, use.Instr().Args[1])
		case use.Instr().Op == summary.IndexAddr:
			values = append(values, stored(use)...)
		}
	}
	return values
}

// DependsOn reports whether any of a value's Inputs passes the test.
func DependsOn(value flow.Ref, test func(flow.Ref) bool) bool {
	for input := range Inputs(value) {
		if test(input) {
			return true
		}
	}
	return false
}

// Instructions visits a frame's instructions.
func Instructions(frame *flow.Frame) iter.Seq[flow.Ref] {
	return func(yield func(flow.Ref) bool) {
		for index := range frame.Func.Instrs {
			if !yield(frame.At(index)) {
				return
			}
		}
	}
}

// Parameter returns the input of a callee that receives an operand of a call or of a function literal.
func Parameter(call flow.Ref, operand int, callee *program.Func) (input int, ok bool) {
	in := call.Instr()
	if in.Op == summary.Closure {
		return callee.Params + operand, true
	}
	input = callee.Params - len(in.Args) + operand
	return input, input >= 0 && (operand > 0 || in.Op != summary.CallValue)
}

// Operand is the reverse of Parameter.
func Operand(call flow.Ref, input int, callee *program.Func) (flow.Ref, bool) {
	for operand := range call.Instr().Args {
		if receiver, ok := Parameter(call, operand, callee); ok && receiver == input {
			return call.Arg(operand), true
		}
	}
	return flow.Ref{}, false
}

// MayPrecede reports whether b can run after a, both being in one tree.
func MayPrecede(a, b flow.Ref) bool {
	toA, toB := a.Chain(nil), b.Chain(nil)
	for i := range min(len(toA), len(toB)) {
		if x, y := toA[i], toB[i]; x != y {
			return x.Frame == y.Frame && x.Frame.Func.Precedes(x.Index, y.Index)
		}
	}
	return false
}

// Pinned returns the value that a guard lets through only if it is one constant, and that constant.
// It is the zero Ref for a boolean that has to be false.
func Pinned(guard flow.Guard) (value, constant flow.Ref, ok bool) {
	cond := guard.Cond()
	switch in := cond.Instr(); {
	case !guard.Always:
	case guard.Branch.Instr().Op == summary.Switch:
		constant = guard.Branch.Arg(guard.Taken + 1)
		return cond, constant, constant != cond
	case in.Op == summary.Load:
		return cond, constant, guard.Taken == 1
	case in.Op == summary.BinOp && in.Name == []string{"==", "!="}[guard.Taken]:
		return cond.Arg(0), cond.Arg(1), IsConstant(cond.Arg(1))
	}
	return value, constant, false
}

// IsConstant reports whether a value is written out, as nil and "Ready" are.
func IsConstant(value flow.Ref) bool {
	return value.Instr().Op == summary.Const || value.Instr().Op == summary.Zero
}
