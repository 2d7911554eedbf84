package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// IsCheck reports whether a branch only chooses between going on and failing, by an error or an exit.
func (r Ref) IsCheck() bool {
	function := r.Frame.Func
	succs := function.Blocks[r.Instr().Block].Succs
	going := 0
	for _, next := range succs {
		if !r.Frame.onlyFails(next, map[int]bool{}) {
			going++
		}
	}
	return going == 1 && len(succs) > 1
}

func (f *Frame) onlyFails(block int, seen map[int]bool) bool {
	if seen[block] {
		return true
	}
	seen[block] = true
	last := f.At(f.Func.Blocks[block].End - 1)
	if last.Instr().Op == summary.Return {
		return last.returnsFailure()
	}
	if last.Instr().Op == summary.Panic {
		return !f.runsToEnd(f.Func.Blocks[block])
	}
	return !slices.ContainsFunc(f.Func.Blocks[block].Succs, func(next int) bool {
		return f.Func.Graph().IsBackEdge(block, next) || !f.onlyFails(next, seen)
	})
}

// runsToEnd reports whether a block exits with what the program's real work gave, as in os.Exit(run()).
func (f *Frame) runsToEnd(block summary.Block) bool {
	for index := block.Start; index < block.End; index++ {
		at := f.At(index)
		in, role := at.Instr(), at.Role()
		if role == library.StartManager || role == library.None && in.IsCall() && (in.Type.IsError() || in.Type.Name == "int") {
			return true
		}
	}
	return false
}

func (r Ref) returnsFailure() bool {
	if len(r.Instr().Args) == 0 {
		return false
	}
	switch err := r.Arg(-1); {
	case !err.Instr().Type.IsError(), err.Instr().Op == summary.Zero, err.Role() == library.IgnoreError:
		return false
	case err.Role() == library.NewError, err.Role() == library.Errorf, err.Instr().Op == summary.Box:
		return true
	}
	return r.failureAnswered().Valid()
}

// sides gives, for each block, the set of a branch's successors that lead to it within one round of any loop.
func sides(function *program.Func, branch int) []uint64 {
	graph, reached := function.Graph(), make([]uint64, len(function.Blocks))
	for _, block := range graph.Order[max(graph.Rank[branch], 0):] {
		for i, next := range function.Blocks[block].Succs {
			switch {
			case graph.IsBackEdge(block, next):
			case block == branch:
				reached[next] |= side(i)
			default:
				reached[next] |= reached[block]
			}
		}
	}
	return reached
}

func side(successor int) uint64 { return 1 << min(successor, 63) }

// Failing is whether a function returns an error.
type Failing uint8

// The ways of failing.
const (
	// FailsWithCalls is for a function that fails only when something that it calls does.
	FailsWithCalls Failing = iota
	// MayFailByItself is for one that makes an error of its own on some path: if !ready { return errNotReady }
	MayFailByItself
	AlwaysFails
)

// FailingOf says whether a function returns an error, whoever calls it.
func (fl *Flow) FailingOf(function *program.Func) Failing {
	failing, ok := fl.failing[function]
	if ok {
		return failing
	}
	fl.failing[function] = FailsWithCalls // what a recursive call sees
	always := true
	for _, index := range function.Returns() {
		exit := fl.Root(function).At(index)
		if len(exit.Instr().Args) == 0 || !exit.Arg(-1).Instr().Type.IsError() {
			return FailsWithCalls
		}
		err := exit.Frame.At(function.Result(index, len(exit.Instr().Args)-1))
		cause, own := exit.failureAnswered(), fl.failingOfValue(err)
		always = always && (own == AlwaysFails || cause == err)
		if cause.Valid() {
			own = fl.failingOfValue(cause)
		}
		if own != FailsWithCalls {
			failing = MayFailByItself
		}
	}
	if always && len(function.Returns()) > 0 {
		failing = AlwaysFails
	}
	fl.failing[function] = failing
	return failing
}

func (fl *Flow) failingOfValue(err Ref) Failing {
	if err.Instr().Op == summary.Extract {
		err = err.Arg(0)
	}
	switch in := err.Instr(); {
	case in.Op == summary.Call && err.Frame.Func.Callee(err.Index) != nil:
		return fl.FailingOf(err.Frame.Func.Callee(err.Index))
	case err.Role() == library.NewError, err.Role() == library.Errorf, in.Op == summary.Box:
		return AlwaysFails
	case in.Op == summary.Load && err.Arg(0).Instr().Op == summary.Global:
		return AlwaysFails // return errNotReady
	case err.MayMakeError():
		return MayFailByItself
	}
	return FailsWithCalls
}

// failureAnswered returns the error that the nearest test around an instruction has found set, if any.
func (r Ref) failureAnswered() Ref {
	for guard := range r.Dominating() {
		if guard.TestsError() && (guard.Cond().Instr().Name == "!=") == (guard.Taken == 0) {
			return guard.Cond().Arg(0)
		}
	}
	return Ref{}
}

// MayMakeError reports whether a call of unknown code looks like the constructor of an error: it
// returns nothing else, is given nothing to act on, and nobody asks whether its result is nil.
func (r Ref) MayMakeError() bool {
	in := r.Instr()
	if in.Op != summary.Call || r.Role() != library.None || !in.Type.IsError() {
		return false
	}
	actsOn := func(arg Ref) bool {
		t := arg.Instr().Type
		return !t.IsError() && (t.Class == summary.Pointer || t.Class == summary.Signature || t.Abstract())
	}
	isTest := func(use int) bool { return r.Frame.Func.Instrs[use].Op == summary.BinOp }
	return !slices.ContainsFunc(r.Args(), actsOn) && !slices.ContainsFunc(r.Frame.Func.Uses(r.Index), isTest)
}
