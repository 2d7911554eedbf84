// Package eval follows first-party code under an assumption, such as "this Get returns NotFound", and
// gives the possible outcomes. Values are symbolic, and what cannot be worked out is Unknown.
package eval

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// MaxSteps bounds one run, together with stepsPerInstr for each instruction of the functions that it
// enters, up to paidEntries times each, so that only paths that multiply use it up. Past half of that
// calls are no longer followed; at the end the run gives up.
const (
	MaxSteps      = 120000
	stepsPerInstr = 32
	paidEntries   = 24
)

// maxPaidSteps is how many steps one check may take, in all its runs, before functions bring no more of their own.
const maxPaidSteps = 4000000

// longRun is the number of steps after which a run gives up detail, in order to reach its end.
const longRun = 6000

// Query says what to assume and what to watch for. Every field may be left out.
type Query struct {
	// Smooth assumes that requests, and the calls of unknown code, return no error.
	Smooth bool
	// Exact never merges paths, so that each keeps all its facts.
	Exact bool
	// Goroutines runs each goroutine where it is started, for a query to which their order is nothing.
	Goroutines bool
	// Follow names functions to enter, beyond the usual ones.
	Follow func(callee *program.Func) bool
	// Tracks names values, beyond injected ones, that are worth following into any function.
	Tracks func(arg *Val) bool
	// Enter, if set, has the last word on whether a function is entered; usual says whether it would be.
	Enter func(s *State, callee *flow.Frame, args []*Val, usual bool) bool
	// Steps, if set, is a lower limit than MaxSteps.
	Steps int
	// Attempts is how often a retried function may run, if more than once.
	Attempts int
	// Input gives the value of a parameter whose argument is not known, or nil.
	Input func(parameter flow.Ref) *Val

	// Call runs before each call that is not followed, and may fail or replace it.
	Call func(s *State, call *Call)
	// Reply runs when a request has succeeded, before its answer is stored.
	Reply func(s *State, call *Call)
	// Change runs before a statement or library call stores a value.
	Change func(s *State, at flow.Ref, address, value *Val)
	// Read runs before a statement loads a value.
	Read func(s *State, at flow.Ref, address *Val)
	// Branch runs on each side that a branch can take; forced says that it is the only one.
	Branch func(s *State, at flow.Ref, cond *Val, forced bool)
	// Return runs as a followed function returns.
	Return func(s *State, at flow.Ref, results []*Val)
	// Attempt runs when a retried function has returned; again says that the retry goes on.
	Attempt func(s *State, retry flow.Ref, results []*Val, again bool)
}

// Call is a call that the machine does not follow.
type Call struct {
	At flow.Ref
	*library.Call
	Args []*Val
	// Reaches is the interest of the first-party code that it may run.
	Reaches program.Interest
	// Fail, when a query sets it, is the error that the call returns.
	Fail *Val
	// Results, when a query sets them, are all that the call returns.
	Results []*Val
	// Spares, when a query sets them, are pointers that it knows the call to leave alone.
	Spares []*Val
	// Callees are the first-party functions that it steps over.
	Callees []*flow.Frame
}

// Object returns the pointer that a request or other library call acts on.
func (c *Call) Object() *Val { return c.Args[c.Arg].Unboxed() }

// Outcome is one way in which the evaluated code ends.
type Outcome struct {
	*State
	Return  flow.Ref
	Results []*Val
}

// Err returns the last result, which is the error if the function has one.
func (o Outcome) Err() *Val {
	if len(o.Results) == 0 || !o.Return.Arg(-1).Instr().Type.IsError() {
		return Nil
	}
	return o.Results[len(o.Results)-1]
}

// Machine evaluates. Values from its runs can be compared with each other. It is not safe for concurrent use.
type Machine struct {
	flow   *flow.Flow
	query  Query
	values interned
	// made holds the variables that a run has made, as against those that were there before it.
	made    map[*Val]bool
	history map[flow.Ref]*Val
	// entry is where the run began in each of the frames that were under way.
	entry map[*flow.Frame]int
	// round tells apart the values that one instruction makes in a loop or a retry.
	round, rounds, joins int64
	steps, limit, spent  int
	start                flow.Ref
	entered              map[*program.Func]int
	gaveUp               bool
	// These are kept only for their room.
	spare   []*State
	joining joining
	sweeper sweeper
	// Cut is set when a run met a limit, so that its outcomes are not all there are.
	Cut  bool
	gap  Gap
	gaps []Gap
}

// Gap is a place at which a run met a limit.
type Gap struct {
	At     flow.Ref
	Reason string
}

// TakeGaps returns the gaps of the runs since it was last called, which are those of one check.
func (m *Machine) TakeGaps() []Gap {
	gaps := m.gaps
	m.gaps, m.spent, m.steps = nil, 0, 0
	return gaps
}

// Unfinished returns the place and the reason, if the current run has met a limit. A Stop is none.
func (m *Machine) Unfinished() (Gap, bool) { return m.gap, m.gap.Reason != "" }

// cut notes the first place at which a run leaves something out.
func (m *Machine) cut(at flow.Ref, reason string) {
	if !m.Cut {
		m.Cut, m.gap = true, Gap{at, reason}
		m.gaps = append(m.gaps, m.gap)
	}
}

// isLong reports whether the run has gone on for so long that it should tell fewer paths apart.
func (m *Machine) isLong() bool { return m.steps > longRun }

// outOfSteps cuts the run, and blames the place at which it began.
func (m *Machine) outOfSteps() { m.cut(m.start, "the paths from here take more steps than the limit") }

// New returns a machine.
func New(fl *flow.Flow) *Machine { return &Machine{flow: fl, values: newInterned()} }

// Begin returns the state from which to run a query.
func (m *Machine) Begin(query Query) *State {
	m.spent += m.steps
	m.query, m.steps, m.round, m.rounds, m.Cut = query, 0, 0, 0, false
	m.limit, m.entered, m.gaveUp = cmp.Or(query.Steps, MaxSteps), map[*program.Func]int{}, false
	m.gap = Gap{}
	m.made, m.history, m.entry = map[*Val]bool{}, map[flow.Ref]*Val{}, map[*flow.Frame]int{}
	return &State{m: m, memory: newMemory()}
}

// Stop gives up the run, for a query that has its answer. The run counts as Cut.
func (m *Machine) Stop() { m.limit, m.Cut = 0, true }

// Run evaluates a whole function. Parameters that args leaves out are not known.
func (m *Machine) Run(s *State, frame *flow.Frame, args ...*Val) []Outcome {
	for i, arg := range args {
		if arg != nil {
			s.bind(frame.At(i), arg)
		}
	}
	m.start = frame.At(frame.Func.Blocks[0].Start)
	return m.activate(frame, frame.Func.Blocks[0].Start, []*State{s})
}

// Resume evaluates from an instruction on, through the returns of its callers, until top returns.
func (m *Machine) Resume(s *State, start flow.Ref, top *flow.Frame) []Outcome {
	m.start = start
	for _, at := range start.Chain(top) {
		m.entry[at.Frame] = at.Index
	}
	m.assumeGuards(s, start, top)
	outcomes := m.activate(start.Frame, start.Index, []*State{s})
	for frame := start.Frame; frame != top; frame = frame.Caller.Frame {
		call := frame.Caller
		if frame.Entry > flow.Callback || call.Instr().Mode == summary.Defer {
			m.Cut = true
			return nil
		}
		var states []*State
		if frame.Entry == flow.Callback {
			states = m.afterCallback(call, outcomes)
		} else {
			states = m.returned(call, outcomes)
		}
		outcomes = m.activate(call.Frame, call.Index+1, states)
	}
	return outcomes
}

// assumeGuards adds the conditions that have let the code come to an instruction, as many as a state keeps.
func (m *Machine) assumeGuards(s *State, at flow.Ref, top *flow.Frame) {
	var nearest []flow.Guard
	for _, step := range slices.Backward(at.Chain(top)) {
		for guard := range step.Dominating() {
			if len(nearest) == maxFacts {
				break
			}
			nearest = append(nearest, guard)
		}
	}
	for _, guard := range slices.Backward(nearest) {
		switch branch := guard.Branch; {
		case branch.Instr().Op == summary.If:
			s.Assume(m.past(guard.Cond()), guard.Taken == 0, branch)
		case branch.Arg(guard.Taken+1) != guard.Cond():
			s.Assume(m.equal(m.past(guard.Cond()), m.past(branch.Arg(guard.Taken+1))), true, branch)
		}
	}
}

func (m *Machine) returned(call flow.Ref, outcomes []Outcome) []*State {
	states := make([]*State, len(outcomes))
	for i, outcome := range outcomes {
		outcome.bind(call, m.results(outcome.Results))
		states[i] = outcome.State
	}
	return m.merge(states)
}

func (m *Machine) results(values []*Val) *Val {
	if len(values) == 1 {
		return values[0]
	}
	return m.ListOf(values...)
}

// Equal returns the condition that two values are the same.
func (m *Machine) Equal(x, y *Val) *Val { return m.equal(x, y) }
