package code

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

// RunsBefore reports whether a has always run, or the call that leads to it has, when b of the same tree runs.
func RunsBefore(a, b flow.Ref) bool {
	a, b = Parting(a, b)
	return a.Frame == b.Frame && a.Frame.Func.Dominates(a.Index, b.Index)
}

// LastReturn returns the return statement that stands last in a function, which ends its usual path.
func LastReturn(frame *flow.Frame) (last flow.Ref) {
	for _, exit := range frame.Func.Returns() {
		if !last.Valid() || frame.At(exit).Instr().Line >= last.Instr().Line {
			last = frame.At(exit)
		}
	}
	return last
}

// RootOf returns the outermost frame on the way to a frame.
func RootOf(frame *flow.Frame) *flow.Frame {
	for frame.Caller.Valid() {
		frame = frame.Caller.Frame
	}
	return frame
}

// OnOnePath reports whether one run of their root can carry out both instructions.
func OnOnePath(a, b flow.Ref) bool {
	chainA, chainB := a.Chain(nil), b.Chain(nil)
	for i := range min(len(chainA), len(chainB)) {
		if x, y := chainA[i], chainB[i]; x != y {
			f := x.Frame.Func
			return x.Frame == y.Frame && (f.Precedes(x.Index, y.Index) || f.Precedes(y.Index, x.Index))
		}
	}
	return true
}

// Tops lists the functions that the trees start from.
func Tops(trees []*flow.Tree) (functions []*program.Func) {
	for _, tree := range trees {
		functions = append(functions, tree.Top.Func)
	}
	return functions
}

// IsDeferred reports whether an instruction runs as part of a deferred call.
func IsDeferred(at flow.Ref, top *flow.Frame) bool {
	return slices.ContainsFunc(at.Chain(top), func(call flow.Ref) bool { return call.Instr().Mode == summary.Defer })
}

// Parting returns the first instructions at which the ways to two instructions of one tree differ.
func Parting(a, b flow.Ref) (flow.Ref, flow.Ref) {
	toA, toB := a.Chain(nil), b.Chain(nil)
	for i := range min(len(toA), len(toB)) {
		if toA[i] != toB[i] {
			return toA[i], toB[i]
		}
	}
	return a, b
}

// IsHandedAs reports whether a walk comes to a step only through a method of a value that is put in a
// library's interface, and that interface passes the test.
func IsHandedAs(at Step, test func(*summary.Type) bool) bool {
	return slices.ContainsFunc(at.Chain(nil), func(step Step) bool {
		return step.Instr().Op == summary.Box && test(step.Instr().Type)
	})
}

// LastStored returns what a load gets from the store before it in its block, or else the value itself.
// An error that a deferred function looks at is such a variable, and every call of the function assigns to it.
func LastStored(value Step) Step {
	if value.Instr().Op != summary.Load {
		return value
	}
	for index := value.Index - 1; index >= value.Frame.Func.Blocks[value.Instr().Block].Start; index-- {
		if at := value.Frame.At(index); at.Instr().Op == summary.Store && at.Arg(0) == value.Arg(0) {
			return at.Arg(1)
		}
	}
	return value
}
