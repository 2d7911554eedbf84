package lower

import (
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

// shortCircuit gives a condition that has a name the branches that it would have without one, and reports whether
// it has done so:
//
//	unresolved := status == nil || status.Phase == ""
//	if unresolved {
//
// The builder joins the operands in a phi, behind which no branch dominates anything.
func shortCircuit(f *summary.Func, index int) bool {
	block := &f.Blocks[index]
	phi, branch := &f.Instrs[block.Start], &f.Instrs[block.End-1]
	if phi.Op != summary.Phi || branch.Args[0] != block.Start || !isOnlyBranchedOn(f, block) {
		return false
	}
	last := -1
	for edge, value := range phi.Args {
		pred := f.Blocks[block.Preds[edge]]
		switch op := f.Instrs[value].Op; {
		case op != summary.Const && op != summary.Zero && last < 0:
			last = edge
		case op != summary.Const && op != summary.Zero, f.Instrs[pred.End-1].Op != summary.If,
			slices.ContainsFunc(pred.Succs, func(next int) bool { return slices.Contains(block.Succs, next) }):
			return false
		}
	}
	if last < 0 || len(phi.Args) < 2 {
		return false
	}
	for edge, pred := range block.Preds {
		switch {
		case edge == last:
		case f.Instrs[phi.Args[edge]].Op == summary.Const:
			bypass(f, pred, index, block.Succs[0])
		default:
			bypass(f, pred, index, block.Succs[1])
		}
	}
	block.Preds, phi.Args = block.Preds[last:last+1], phi.Args[last:last+1]
	branch.Args[0] = phi.Args[0]
	return true
}

// isOnlyBranchedOn reports whether a block does nothing but branch on its first value, which nothing else uses.
func isOnlyBranchedOn(f *summary.Func, block *summary.Block) bool {
	if slices.ContainsFunc(f.Instrs[block.Start+1:block.End-1], func(in summary.Instr) bool { return in.Name != "!" }) {
		return false
	}
	isInside := func(index int) bool { return block.Start <= index && index < block.End }
	for i := range f.Instrs {
		if !isInside(i) && slices.ContainsFunc(f.Instrs[i].Args, isInside) {
			return false
		}
	}
	return true
}

// bypass makes the edge from one block to another go straight to a successor of that.
func bypass(f *summary.Func, from, via, to int) {
	f.Blocks[from].Succs[slices.Index(f.Blocks[from].Succs, via)] = to
	edge := slices.Index(f.Blocks[to].Preds, via)
	f.Blocks[to].Preds = append(f.Blocks[to].Preds, from)
	for i := f.Blocks[to].Start; f.Instrs[i].Op == summary.Phi; i++ {
		f.Instrs[i].Args = append(f.Instrs[i].Args, f.Instrs[i].Args[edge])
	}
}
