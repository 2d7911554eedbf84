package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/summary"
)

// maxRounds is how often a loop with a known condition is gone through. Any other runs twice, or once
// where a second round would teach nothing.
const maxRounds = 12

// activation is one run of one function.
type activation struct {
	*Machine
	frame *flow.Frame
	// waiting has the states at the start of each block that some have come to, in the order of the blocks.
	waiting  []arrival
	loops    map[int]*looping // by header
	outcomes []Outcome
}

type arrival struct {
	block  int
	states []*State
	// again is set when the first of them came round a loop.
	again bool
}

type looping struct {
	rounds int
	// counted is set when the header's branch was forced the last time.
	counted bool
}

// activate runs a function from an instruction to its returns. All states go through each block
// together, in the order of the blocks, so that they can be merged wherever paths meet.
func (m *Machine) activate(frame *flow.Frame, start int, states []*State) []Outcome {
	if m.limit > 0 && m.entered[frame.Func] < paidEntries && m.spent < maxPaidSteps {
		m.entered[frame.Func]++
		m.limit += stepsPerInstr * len(frame.Func.Instrs)
	}
	a := activation{Machine: m, frame: frame}
	round := m.round
	a.planDefers(start, states)
	a.block(int(frame.Func.Instrs[start].Block), start, states)
	for len(a.waiting) > 0 && a.spend(0) {
		next := a.next()
		if loop := a.loopAt(next.block); loop != nil && next.again {
			m.rounds++
			m.round = m.rounds
			loop.rounds++
		} else if loop != nil {
			loop.rounds = 0
		}
		a.block(next.block, frame.Func.Blocks[next.block].Start, m.merge(next.states))
	}
	m.round = round
	return a.outcomes
}

// spend counts steps, and reports whether the run may go on.
func (m *Machine) spend(steps int) bool {
	if m.steps += steps; m.steps < m.limit {
		return true
	}
	m.gaveUp = m.limit > 0
	m.outOfSteps()
	return false
}

// loopAt returns the progress of the loop whose header the block is, or nil.
func (a *activation) loopAt(header int) *looping {
	if _, ok := a.frame.Func.Graph().LoopAt(header); ok && a.loops[header] == nil {
		if a.loops == nil {
			a.loops = map[int]*looping{}
		}
		a.loops[header] = &looping{}
	}
	return a.loops[header]
}

// next takes the first block that has states waiting. A loop's header waits for the rest of its body,
// so that all paths begin the next round together.
func (a *activation) next() arrival {
	first := 0
	for i := 1; i < len(a.waiting); i++ {
		loop, isHeader := a.frame.Func.Graph().LoopAt(a.waiting[first].block)
		if !isHeader {
			break
		}
		if loop.Contains(a.waiting[i].block) {
			first = i
		}
	}
	next := a.waiting[first]
	a.waiting = slices.Delete(a.waiting, first, first+1)
	return next
}

func (a *activation) arrive(s *State, block int, again bool) {
	rank := a.frame.Func.Graph().Rank
	at, found := slices.BinarySearchFunc(a.waiting, block, func(w arrival, block int) int { return rank[w.block] - rank[block] })
	if !found {
		a.waiting = slices.Insert(a.waiting, at, arrival{block: block, again: again})
	}
	a.waiting[at].states = append(a.waiting[at].states, s)
}

func (a *activation) block(block, start int, states []*State) {
	function := a.frame.Func
	end := function.Blocks[block].End - 1
	for index := start; index < end && len(states) > 0; index++ {
		if !function.Matters(index) {
			continue
		}
		if !a.spend(len(states)) {
			return
		}
		states = slices.DeleteFunc(a.execute(a.frame.At(index), states), hasEnded)
	}
	at := a.frame.At(end)
	op := at.Instr().Op
	if function.Matters(end) {
		a.steps += len(states)
	} else {
		op = summary.Jump
	}
	if loop := a.loopAt(block); loop != nil {
		loop.counted = op == summary.If
	}
	for _, s := range states {
		switch op {
		case summary.Jump:
			a.follow(s, block, 0)
		case summary.If:
			if rest := a.branch(s, at, s.Value(at.Arg(0)), 0); rest != nil {
				a.follow(rest, block, 1)
			}
		case summary.Switch:
			a.cases(s, at)
		case summary.Return:
			a.leave(s, at)
		}
	}
}

func hasEnded(s *State) bool { return s.ended }

// branch sends the state to a successor if the condition may hold, and returns the state in which it does not.
func (a *activation) branch(s *State, at flow.Ref, cond *Val, successor int) (rest *State) {
	block := int(at.Instr().Block)
	holds, known := s.Truth(cond)
	switch {
	case !known:
		if loop := a.loopAt(block); loop != nil {
			loop.counted = false
		}
		rest = s.Fork()
		s.Assume(cond, true, at)
		rest.Assume(cond, false, at)
	case !holds:
		s, rest = nil, s
	}
	for _, side := range []*State{s, rest} {
		if side != nil && a.query.Branch != nil {
			a.query.Branch(side, at, cond, known)
		}
	}
	if s != nil {
		a.follow(s, block, successor)
	}
	return rest
}

func (a *activation) cases(s *State, at flow.Ref) {
	tag, fallback := s.Value(at.Arg(0)), -1
	for i, label := range at.Args()[1:] {
		if label == at.Arg(0) {
			fallback = i
		} else if s = a.branch(s, at, a.equal(tag, s.Value(label)), i); s == nil {
			return
		}
	}
	if fallback >= 0 {
		a.follow(s, int(at.Instr().Block), fallback)
	}
}

// isNeedlessRound reports whether an edge begins the second round of a loop that could as well end.
// Rounds multiply in nested loops, and only requests can go differently the second time.
func (a *activation) isNeedlessRound(header, to int) bool {
	progress := a.loops[header]
	if progress == nil || progress.rounds == 0 || progress.counted {
		return false
	}
	function := a.frame.Func
	loop, _ := function.Graph().LoopAt(header)
	mayEnd := slices.ContainsFunc(function.Blocks[header].Succs, func(next int) bool { return !loop.Contains(next) })
	return mayEnd && loop.Contains(to) && (!a.flow.MakesRequests(function) || a.isLong())
}

// follow takes a state along an edge: it sets the phis and drops the values that are no longer used.
func (a *activation) follow(s *State, from, successor int) {
	function := a.frame.Func
	to := function.Blocks[from].Succs[successor]
	back := function.Graph().IsBackEdge(from, to)
	var loop looping
	roundsLeft := 0
	if back {
		if progress := a.loopAt(to); progress != nil {
			loop = *progress
		}
		if roundsLeft = 1 - loop.rounds; loop.counted {
			roundsLeft = maxRounds - loop.rounds
		}
	}
	if s.ended || back && roundsLeft <= 0 || a.isNeedlessRound(from, to) {
		return
	}
	var phis []binding
	for index := function.Blocks[to].Start; function.Instrs[index].Op == summary.Phi; index++ {
		if !function.IsLive(index, to) {
			continue
		}
		phi := a.frame.At(index)
		value := s.Value(phi.Arg(slices.Index(function.Blocks[to].Preds, from)))
		// In the last round a counter could be anything, so that the loop can end.
		if roundsLeft == 1 && phi.Instr().Type.Class == summary.Number && (loop.counted || value.Op == Const) {
			value = a.unknown(phi, "last", tagsOf(value))
		}
		phis = append(phis, binding{phi, value})
	}
	s.env = slices.DeleteFunc(s.env, func(b binding) bool {
		return b.at.Frame == a.frame && (int(b.at.Instr().Block) == to || !function.IsLive(b.at.Index, to))
	})
	s.env = append(s.env, phis...)
	a.arrive(s, to, back)
}

func (a *activation) leave(s *State, at flow.Ref) {
	results := s.args(at)
	if a.query.Return != nil {
		a.query.Return(s, at, results)
	}
	s.env = slices.DeleteFunc(s.env, func(b binding) bool { return b.at.Frame == a.frame })
	s.memory.releaseLocals(a.frame)
	if !s.ended {
		a.outcomes = append(a.outcomes, Outcome{s, at, results})
	}
}

func (a *activation) execute(at flow.Ref, states []*State) []*State {
	switch in := at.Instr(); {
	case in.Op == summary.Phi:
	case in.Mode == summary.Defer:
		a.setDeferred(at, states, True)
	case in.Op == summary.RunDefers:
		return a.runDefers(at, states)
	case in.IsCall():
		return a.call(at, states)
	default:
		for _, s := range states {
			if value := a.compute(s, at); value != nil {
				s.bind(at, value)
			}
		}
	}
	return states
}
