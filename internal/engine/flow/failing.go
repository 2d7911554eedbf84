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
	return slices.ContainsFunc(r.Guards(), func(g Guard) bool {
		return g.Always && g.TestsError() && (g.Cond().Instr().Name == "!=") == (g.Taken == 0)
	})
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
