package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

// maxRounds is how often a loop with a known condition is gone through. Any other runs twice.
const maxRounds = 12

// activation is one run of one function.
type activation struct {
	*Machine
	frame    *flow.Frame
	waiting  [][]*State // by block
	rounds   []int      // by loop header
	counted  []bool     // whether a block's branch was forced the last time
	outcomes []Outcome
}

// activate runs a function from an instruction to its returns. All states go through each block
// together, in the order of the blocks, so that they can be merged wherever paths meet.
func (m *Machine) activate(frame *flow.Frame, start int, states []*State) []Outcome {
	blocks := len(frame.Func.Blocks)
	a := activation{m, frame, make([][]*State, blocks), make([]int, blocks), make([]bool, blocks), nil}
	round := m.round
	a.block(int(frame.Func.Instrs[start].Block), start, states)
	for block := a.next(); block >= 0; block = a.next() {
		if m.steps >= m.limit {
			m.outOfSteps()
			break
		}
		states, a.waiting[block] = a.waiting[block], nil
		if len(states[0].env) > 0 && states[0].env[len(states[0].env)-1] == loopedBack {
			m.rounds++
			m.round = m.rounds
			a.rounds[block]++
		} else {
			a.rounds[block] = 0
		}
		for _, s := range states {
			s.env = slices.DeleteFunc(s.env, func(b binding) bool { return b == loopedBack })
		}
		a.block(block, frame.Func.Blocks[block].Start, m.merge(states))
	}
	m.round = round
	return a.outcomes
}

// next returns the first block that has states waiting, or -1. A loop's header waits for the rest
// of its body, so that all paths begin the next round together.
func (a *activation) next() int {
	graph, next := a.frame.Func.Graph(), -1
	for _, block := range graph.Order {
		if len(a.waiting[block]) == 0 {
			continue
		}
		if next < 0 {
			next = block
			continue
		}
		loop := slices.IndexFunc(graph.Loops, func(loop program.Loop) bool { return loop.Header == next })
		if loop < 0 {
			break
		}
		if graph.Loops[loop].Contains(block) {
			next = block
		}
	}
	return next
}

// loopedBack tops the bindings of a state that is waiting at a loop's header for another round.
var loopedBack = binding{}

func (a *activation) block(block, start int, states []*State) {
	end := a.frame.Func.Blocks[block].End - 1
	for index := start; index < end && len(states) > 0; index++ {
		if a.steps += len(states); a.steps > a.limit {
			a.outOfSteps()
			return
		}
		states = slices.DeleteFunc(a.execute(a.frame.At(index), states), func(s *State) bool { return s.ended })
	}
	at := a.frame.At(end)
	a.steps += len(states)
	a.counted[block] = at.Instr().Op == summary.If
	for _, s := range states {
		switch at.Instr().Op {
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

// branch sends the state to a successor if the condition may hold, and returns the state in which it does not.
func (a *activation) branch(s *State, at flow.Ref, cond *Val, successor int) (rest *State) {
	block := int(at.Instr().Block)
	holds, known := s.Truth(cond)
	switch {
	case !known:
		a.counted[block] = false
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

// follow takes a state along an edge: it sets the phis and drops the values that are no longer used.
func (a *activation) follow(s *State, from, successor int) {
	function := a.frame.Func
	to := function.Blocks[from].Succs[successor]
	back, last := function.Graph().IsBackEdge(from, to), 1
	if a.counted[to] {
		last = maxRounds
	}
	if s.ended || back && a.rounds[to] >= last {
		return
	}
	var phis []binding
	edge := slices.Index(function.Blocks[to].Preds, from)
	for index := function.Blocks[to].Start; function.Instrs[index].Op == summary.Phi; index++ {
		phi := a.frame.At(index)
		value := s.Value(phi.Arg(edge))
		// In the last round a counter could be anything, so that the loop can end.
		if back && a.rounds[to] == last-1 && phi.Instr().Type.Class == summary.Number && (a.counted[to] || value.Op == Const) {
			value = a.unknown(phi, "last", tagsOf(value))
		}
		phis = append(phis, binding{phi, value})
	}
	s.env = slices.DeleteFunc(s.env, func(b binding) bool {
		return b.at.Frame == a.frame && (int(b.at.Instr().Block) == to || !function.IsLive(b.at.Index, to))
	})
	for _, phi := range phis {
		if function.IsLive(phi.at.Index, to) {
			s.env = append(s.env, phi)
		}
	}
	if back {
		s.env = append(s.env, loopedBack)
	}
	a.waiting[to] = append(a.waiting[to], s)
}

func (a *activation) leave(s *State, at flow.Ref) {
	results := s.values(at.Args())
	if a.query.Return != nil {
		a.query.Return(s, at, results)
	}
	s.env = slices.DeleteFunc(s.env, func(b binding) bool { return b.at.Frame == a.frame })
	s.memory = slices.DeleteFunc(s.memory, func(e entry) bool {
		made := e.root.Ref
		return e.root.Op == Cell && made.Frame == a.frame && made.Instr().Op == summary.Alloc && made.Instr().Int == 0
	})
	if !s.ended {
		a.outcomes = append(a.outcomes, Outcome{s, at, results})
	}
}

func (a *activation) execute(at flow.Ref, states []*State) []*State {
	switch in := at.Instr(); {
	case in.Op == summary.Phi, in.Mode == summary.Defer:
	case in.Op == summary.RunDefers:
		for _, index := range slices.Backward(a.frame.Func.Notable) {
			if a.frame.Func.Instrs[index].Mode == summary.Defer && a.frame.Func.Dominates(index, at.Index) {
				states = slices.DeleteFunc(a.call(a.frame.At(index), states), func(s *State) bool { return s.ended })
			}
		}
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
