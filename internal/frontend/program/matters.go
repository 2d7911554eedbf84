package program

import (
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Matters reports whether an instruction can affect anything but logs and metrics. A branch does
// not matter if nothing that matters depends on which way it goes.
func (f *Func) Matters(index int) bool { return f.mattering().has(index) }

func (f *Func) mattering() bitset {
	f.mattersOnce.Do(func() {
		idle := newBitset(len(f.Blocks))
		// Dropping one branch may free the next: if verbose && count > 0 { log.Info(...) }
		for changed := true; changed; {
			f.matters, changed = f.markMattering(idle), false
			for _, block := range slices.Backward(f.Graph().Order) {
				if branch := f.Blocks[block].End - 1; f.matters.has(branch) && f.sidesMeet(block) {
					idle.add(block)
					f.matters.remove(branch)
					changed = true
				}
			}
		}
	})
	return f.matters
}

// markMattering marks the instructions that have an effect, and all that they use.
func (f *Func) markMattering(idleBranches bitset) bitset {
	marked, work := newBitset(len(f.Instrs)), []int(nil)
	mark := func(index int) {
		if !marked.has(index) {
			marked.add(index)
			work = append(work, index)
		}
	}
	localStores := map[int][]int{}
	for index := range f.Instrs {
		switch in := &f.Instrs[index]; in.Op {
		case summary.Store, summary.MapUpdate:
			if base := f.Base(in.Args[0]); f.Instrs[base].Op == summary.Alloc || f.Instrs[base].Op == summary.Make {
				localStores[base] = append(localStores[base], index)
			} else {
				mark(index)
			}
		case summary.If, summary.Switch:
			if !idleBranches.has(int(in.Block)) {
				mark(index)
			}
		default:
			if f.hasEffect(index) {
				mark(index)
			}
		}
	}
	for len(work) > 0 {
		index := work[len(work)-1]
		work = work[:len(work)-1]
		for _, arg := range f.Instrs[index].Args {
			mark(arg)
		}
		for _, store := range localStores[index] {
			mark(store)
		}
	}
	return marked
}

func (f *Func) hasEffect(index int) bool {
	switch in := &f.Instrs[index]; in.Op {
	case summary.Call, summary.Invoke, summary.CallValue:
		switch f.Library(index).Role {
		case library.Log, library.Format, library.ErrorText, library.Getter, library.Clock, library.Equal, library.IsZero:
			return false
		}
		return true
	case summary.Builtin:
		return !slices.Contains([]string{"len", "cap", "append", "min", "max", "print", "println"}, in.Name)
	case summary.Send, summary.Select, summary.Recv, summary.RunDefers, summary.Return, summary.Panic:
		return true
	}
	return false
}

// sidesMeet reports whether all sides of a block's branch come to the same place in the same state.
func (f *Func) sidesMeet(block int) bool {
	succs := f.Blocks[block].Succs
	if len(succs) < 2 {
		return false
	}
	firstFrom, meeting := f.pastIdleBlocks(block, succs[0])
	for _, next := range succs[1:] {
		from, to := f.pastIdleBlocks(block, next)
		if to != meeting {
			return false
		}
		preds := f.Blocks[to].Preds
		for index := f.Blocks[to].Start; f.Instrs[index].Op == summary.Phi; index++ {
			args := f.Instrs[index].Args
			if f.matters.has(index) && args[slices.Index(preds, from)] != args[slices.Index(preds, firstFrom)] {
				return false
			}
		}
	}
	return true
}

// pastIdleBlocks follows an edge to the first block in which something matters, or to the next round of a loop.
func (f *Func) pastIdleBlocks(from, to int) (lastFrom, lastTo int) {
	for !f.Graph().IsBackEdge(from, to) {
		block := f.Blocks[to]
		for index := block.Start; index < block.End; index++ {
			if f.matters.has(index) {
				return from, to
			}
		}
		if len(block.Succs) == 0 {
			break
		}
		from, to = to, block.Succs[0]
	}
	return from, to
}
