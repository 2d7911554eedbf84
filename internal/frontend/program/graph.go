package program

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/opvet/opvet/internal/summary"
)

// Graph is the shape of a function's control flow.
type Graph struct {
	blocks []summary.Block
	// Order lists the reachable blocks so that each comes before its successors, back edges aside.
	Order []int
	// Rank is each block's place in Order, or -1.
	Rank []int
	idom []int
	// A block dominates the next so many in this numbering, itself included.
	number, dominated []int

	Loops []Loop
	// before and guards are filled for a block when first asked for.
	before []atomic.Pointer[bitset]
	guards []atomic.Pointer[[]Guard]
}

// Loop is a natural loop.
type Loop struct {
	Header int
	body   bitset
}

// Contains reports whether the block is part of the loop.
func (l Loop) Contains(block int) bool { return l.body.has(block) }

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }
func (s bitset) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }
func (s bitset) remove(i int)   { s[i/64] &^= 1 << (i % 64) }
func (s bitset) add(i int)      { s[i/64] |= 1 << (i % 64) }

// Graph returns the function's control flow.
func (f *Func) Graph() *Graph {
	f.graphOnce.Do(func() {
		f.graph = &Graph{blocks: f.Blocks, before: make([]atomic.Pointer[bitset], len(f.Blocks)), guards: make([]atomic.Pointer[[]Guard], len(f.Blocks))}
		f.graph.order()
		f.graph.dominators()
		f.graph.numberDominated()
		f.graph.loops()
	})
	return f.graph
}

func (g *Graph) order() {
	seen := newBitset(len(g.blocks))
	var visit func(int)
	visit = func(block int) {
		seen.add(block)
		// Going to the last successor first puts a loop's body before its exit.
		for _, next := range slices.Backward(g.blocks[block].Succs) {
			if !seen.has(next) {
				visit(next)
			}
		}
		g.Order = append(g.Order, block)
	}
	visit(0)
	slices.Reverse(g.Order)
	g.Rank = slices.Repeat([]int{-1}, len(g.blocks))
	for rank, block := range g.Order {
		g.Rank[block] = rank
	}
}

func (g *Graph) dominators() {
	g.idom = slices.Repeat([]int{-1}, len(g.blocks))
	g.idom[0] = 0
	for changed := true; changed; {
		changed = false
		for _, block := range g.Order[1:] {
			dominator := -1
			for _, pred := range g.blocks[block].Preds {
				if g.idom[pred] >= 0 {
					dominator = g.common(dominator, pred)
				}
			}
			changed = changed || g.idom[block] != dominator
			g.idom[block] = dominator
		}
	}
}

func (g *Graph) numberDominated() {
	g.number, g.dominated = make([]int, len(g.blocks)), make([]int, len(g.blocks))
	for _, block := range slices.Backward(g.Order) {
		if g.dominated[block]++; block != 0 {
			g.dominated[g.idom[block]] += g.dominated[block]
		}
	}
	taken := make([]int, len(g.blocks))
	for _, block := range g.Order[1:] {
		parent := g.idom[block]
		g.number[block] = g.number[parent] + 1 + taken[parent]
		taken[parent] += g.dominated[block]
	}
}

func (g *Graph) common(a, b int) int {
	for a >= 0 && a != b {
		if g.Rank[a] > g.Rank[b] {
			a = g.idom[a]
		} else {
			b = g.idom[b]
		}
	}
	return b
}

func (g *Graph) loops() {
	for _, header := range g.Order {
		var latches []int
		for _, pred := range g.blocks[header].Preds {
			if g.IsBackEdge(pred, header) {
				latches = append(latches, pred)
			}
		}
		if len(latches) > 0 {
			body := newBitset(len(g.blocks))
			body.add(header)
			g.spreadBack(body, latches, true)
			g.Loops = append(g.Loops, Loop{header, body})
		}
	}
}

// spreadBack adds to the set the given blocks and all that lead to them without passing through the set.
func (g *Graph) spreadBack(set bitset, work []int, backEdges bool) {
	for len(work) > 0 {
		block := work[len(work)-1]
		if work = work[:len(work)-1]; set.has(block) {
			continue
		}
		set.add(block)
		for _, pred := range g.blocks[block].Preds {
			if backEdges || !g.IsBackEdge(pred, block) {
				work = append(work, pred)
			}
		}
	}
}

// IsBackEdge reports whether the edge starts another round of a loop.
func (g *Graph) IsBackEdge(from, to int) bool { return g.Rank[to] <= g.Rank[from] }

// Dominates reports whether every way to block b leads through block a.
func (g *Graph) Dominates(a, b int) bool {
	return a == b || g.Rank[b] >= 0 && g.number[a] <= g.number[b] && g.number[b] < g.number[a]+g.dominated[a]
}

// LoopAt returns the loop whose header the block is, if any.
func (g *Graph) LoopAt(header int) (Loop, bool) {
	at, ok := slices.BinarySearchFunc(g.Loops, g.Rank[header], func(loop Loop, rank int) int { return g.Rank[loop.Header] - rank })
	if !ok {
		return Loop{}, false
	}
	return g.Loops[at], true
}

// LoopsAround lists the loops that contain a block, the innermost first.
func (g *Graph) LoopsAround(block int) []Loop {
	var around []Loop
	for _, loop := range slices.Backward(g.Loops) {
		if block >= 0 && loop.Contains(block) {
			around = append(around, loop)
		}
	}
	return around
}

// Dominates reports whether instruction a has always run when b runs.
func (f *Func) Dominates(a, b int) bool {
	blockA, blockB := int(f.Instrs[a].Block), int(f.Instrs[b].Block)
	if blockA < 0 || blockB < 0 || blockA == blockB {
		return blockA < 0 || blockA == blockB && a < b
	}
	return f.Graph().Dominates(blockA, blockB)
}

// Precedes reports whether instruction b can run after a.
func (f *Func) Precedes(a, b int) bool {
	blockA, blockB := int(f.Instrs[a].Block), int(f.Instrs[b].Block)
	if blockA < 0 || blockB < 0 || blockA == blockB && a < b {
		return blockB >= 0
	}
	g := f.Graph()
	if g.Rank[blockA] >= g.Rank[blockB] && len(g.Loops) == 0 || g.Rank[blockA] < 0 {
		return false
	}
	before := g.before[blockB].Load()
	if before == nil {
		before = new(newBitset(len(f.Blocks)))
		g.spreadBack(*before, slices.Clone(f.Blocks[blockB].Preds), true)
		g.before[blockB].Store(before)
	}
	return before.has(blockA)
}

// Guard is a branch that can keep control from a block.
type Guard struct {
	// Branch is the If or Switch instruction, and Taken the number of a successor that leads on.
	Branch, Taken int
	// Always is set when every way to the block takes that successor.
	Always bool
}

// Guards lists the branches that decide whether a block runs, within one round of any loop.
func (f *Func) Guards(block int) []Guard {
	if block < 0 {
		return nil
	}
	g := f.Graph()
	if known := g.guards[block].Load(); known != nil {
		return *known
	}
	leads := newBitset(len(f.Blocks))
	g.spreadBack(leads, []int{block}, false)
	var guards []Guard
	for _, from := range g.Order[:max(g.Rank[block], 0)] {
		if !leads.has(from) {
			continue
		}
		succs, leading, taken := f.Blocks[from].Succs, 0, 0
		for i, to := range succs {
			if leads.has(to) && !g.IsBackEdge(from, to) {
				leading, taken = leading+1, i
			}
		}
		if leading < len(succs) {
			guards = append(guards, Guard{f.Blocks[from].End - 1, taken, leading == 1 && g.Dominates(from, block)})
		}
	}
	guards = slices.Clip(guards)
	g.guards[block].Store(&guards)
	return guards
}

// Dominating visits the Guards of a block that are Always passed, the nearest first.
func (f *Func) Dominating(block int) iter.Seq[Guard] {
	return func(yield func(Guard) bool) {
		g := f.Graph()
		for ; block > 0 && g.Rank[block] >= 0; block = g.idom[block] {
			from := f.Blocks[g.idom[block]]
			taken := slices.Index(from.Succs, block)
			hasOtherWay := slices.ContainsFunc(f.Blocks[block].Preds, func(pred int) bool {
				return pred != g.idom[block] && !g.IsBackEdge(pred, block)
			})
			if len(from.Succs) < 2 || taken < 0 || hasOtherWay || slices.Contains(from.Succs[taken+1:], block) {
				continue
			}
			if !yield(Guard{from.End - 1, taken, true}) {
				return
			}
		}
	}
}

// IsLive reports whether a value may still be used, by an instruction that Matters, once the block's phis have run.
func (f *Func) IsLive(value, block int) bool {
	f.liveOnce.Do(f.liveness)
	return f.live[value] != nil && f.live[value].has(block)
}

func (f *Func) liveness() {
	f.live = make([]bitset, len(f.Instrs))
	var mark func(value, block int)
	mark = func(value, block int) {
		home := int(f.Instrs[value].Block)
		if block == home && f.Instrs[value].Op != summary.Phi {
			return
		}
		if f.live[value] == nil {
			f.live[value] = newBitset(len(f.Blocks))
		}
		if f.live[value].has(block) {
			return
		}
		if f.live[value].add(block); block != home {
			for _, pred := range f.Blocks[block].Preds {
				mark(value, pred)
			}
		}
	}
	for i := range f.Instrs {
		in := &f.Instrs[i]
		if !f.Matters(i) {
			continue
		}
		for position, arg := range in.Args {
			switch {
			case f.Instrs[arg].Block < 0 && arg >= f.Params+f.Free:
			case in.Op == summary.Phi:
				mark(arg, f.Blocks[in.Block].Preds[position])
			case in.Mode == summary.Defer:
				for _, exit := range f.Returns() {
					mark(arg, int(f.Instrs[exit].Block))
				}
			default:
				mark(arg, int(in.Block))
			}
		}
	}
}

// Iterates reports whether a loop goes through a collection or a channel, as against counting or waiting.
func (f *Func) Iterates(loop Loop) bool {
	header := f.Blocks[loop.Header]
	for i := header.Start; i < header.End; i++ {
		in := &f.Instrs[i]
		if in.Op == summary.Next || in.Op == summary.Recv && in.Type.Class == summary.Tuple {
			return true
		}
		if in.Op == summary.BinOp && slices.ContainsFunc(in.Args, func(arg int) bool { return f.Instrs[arg].Op == summary.Builtin && f.Instrs[arg].Name == "len" }) {
			return true
		}
	}
	return false
}
