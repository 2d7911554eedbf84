package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// metadata is the field that holds an object's metadata. Unstructured objects are given one too.
const metadata = library.MetadataField

// request gives the outcomes of a call to the API server. Success overwrites the whole object.
func (m *Machine) request(s *State, call *Call) (states []*State) {
	if failed := m.failure(s, call); failed != nil {
		if states = append(states, failed); failed == s {
			return states
		}
	}
	m.reply(s, call)
	types := call.At.Instr().Type.Results()
	results := make([]*Val, len(types))
	for i, t := range types {
		if results[i] = Nil; !t.IsError() {
			results[i] = m.newCell(s, call.At, Nil)
			s.Store(results[i], m.fetched(call.At, results[i]))
		}
	}
	s.bind(call.At, m.results(results))
	return append(states, s)
}

// failure returns the state in which the call has failed, if it can: s itself when it must.
func (m *Machine) failure(s *State, call *Call) *State {
	failing := *call
	if call.Fail == nil {
		if m.query.Smooth {
			return nil
		}
		s, failing.Fail = s.Fork(), m.unknown(call.At, "failure", nonNil)
	}
	s.bind(call.At, m.opaque(&failing))
	return s
}

func (m *Machine) reply(s *State, call *Call) {
	if m.query.Reply != nil {
		m.query.Reply(s, call)
	}
	if call.Mutates() {
		s.Store(call.Object(), m.fetched(call.At, call.Object()))
	}
}

func (m *Machine) fetched(request flow.Ref, object *Val) *Val {
	return m.make(Val{Op: Fetched, Ref: request, Int: m.round, X: object})
}

// createOrUpdate takes the object to exist: it is read, given to the mutate function, and written.
func (m *Machine) createOrUpdate(at flow.Ref, states []*State) []*State {
	var next, reading []*State
	for _, s := range states {
		call := &Call{At: at, Call: at.Library(), Args: s.args(at)}
		if m.observe(s, call); call.Fail != nil {
			next = append(next, m.failure(s, call))
		} else if !s.ended {
			s.Store(call.Object(), m.fetched(at, call.Object()))
			reading = append(reading, s)
		}
	}
	outcomes, skipped := m.callback(at, at.Arg(at.Library().Func), reading)
	for _, s := range skipped {
		outcomes = append(outcomes, Outcome{State: s})
	}
	return append(next, m.afterCallback(at, outcomes)...)
}

// callback runs a function that a library call was given. It also returns the states in which it could not.
func (m *Machine) callback(at, function flow.Ref, states []*State, args ...*Val) (outcomes []Outcome, skipped []*State) {
	var visits []visit
	for _, s := range states {
		value := s.Value(function)
		frame, bindings := m.closure(at, value, flow.Callback, nil)
		if frame == nil {
			if callees := m.flow.Callbacks(at, function.Whole(), flow.Callback); !callees.Open && len(callees.Frames) == 1 {
				frame = callees.Frames[0]
			}
		}
		if frame == nil || m.steps > m.limit/2 {
			if frame != nil {
				m.outOfSteps()
			} else if value != Nil {
				m.cut(at, "the function that it is given is not known")
			}
			skipped = append(skipped, s)
			continue
		}
		m.pass(s, frame, args, bindings)
		visits = addVisit(visits, frame, s)
	}
	return m.runAll(visits), skipped
}

// runAtOnce runs the function that a library call is given, and takes its error for the call's.
func (m *Machine) runAtOnce(at flow.Ref, states []*State) (next []*State) {
	outcomes, skipped := m.callback(at, at.Arg(at.Library().Func), states)
	for _, s := range skipped {
		next = append(next, m.skip(s, at, nil)...)
	}
	return append(next, m.afterCallback(at, outcomes)...)
}

// retry runs a retried or polled function, and runs it again where the library would.
func (m *Machine) retry(at flow.Ref, states []*State) (next []*State) {
	function, round := Retried(at), m.round
	for attempt := 1; len(states) > 0; attempt++ {
		outcomes, skipped := m.callback(at, function, states)
		for _, s := range skipped {
			next = append(next, m.skip(s, at, nil)...)
		}
		var finished []Outcome
		states = nil
		for _, outcome := range outcomes {
			again := m.query.Attempt != nil && m.triesAgain(at, outcome)
			if m.query.Attempt != nil {
				m.query.Attempt(outcome.State, at, outcome.Results, again)
			}
			switch {
			case outcome.ended:
			case again && attempt < m.query.Attempts:
				states = append(states, outcome.State)
			default:
				finished = append(finished, outcome)
			}
		}
		next = append(next, m.afterCallback(at, finished)...)
		m.rounds++
		m.round = m.rounds
	}
	m.round = round
	return next
}

// Retried returns the function that a Retry or Poll call runs.
func Retried(at flow.Ref) flow.Ref { return at.Arg(at.Library().Func) }

func (m *Machine) triesAgain(at flow.Ref, outcome Outcome) bool {
	call, err := at.Library(), outcome.Err()
	switch {
	case call.Role == library.Poll:
		return err == Nil && outcome.Results[0] == Nil
	case err.Op == Err && err.Name == terminal && call.Text == "" && call.Arg == 0:
		return false
	}
	return outcome.IsSet(err) && m.Accepts(outcome.State, at, err)
}

// Accepts reports whether a retry's test certainly says that the error is worth another attempt.
func (m *Machine) Accepts(s *State, retry flow.Ref, err *Val) bool {
	if call := retry.Library(); call.Text != "" {
		return m.hasReason(err, call.Text) == True
	}
	test := retry.Subject()
	if retry.Library().Arg == 0 {
		options := m.flow.Origins(retry.Arg(-1).Select(flow.Elem))
		at := slices.IndexFunc(options, func(option flow.Origin) bool { return option.Role() == library.RetryTest })
		if at < 0 {
			return true
		}
		test = options[at].Subject()
	}
	for _, origin := range m.flow.Origins(test.Whole()) {
		if call := library.Lookup(origin.Instr().Name); origin.Op() == summary.FuncRef && call.Role == library.TestError {
			return m.hasReason(err, call.Text) == True
		}
	}
	verdicts, _ := m.callback(retry, test, []*State{s.Fork()}, err)
	for _, verdict := range verdicts {
		if verdict.Results[0] != True {
			return false
		}
	}
	return len(verdicts) > 0
}

// afterCallback gives the results of a library call whose function has returned for the last time.
func (m *Machine) afterCallback(at flow.Ref, outcomes []Outcome) []*State {
	var states []*State
	for _, outcome := range outcomes {
		call := &Call{At: at, Call: at.Library(), Args: outcome.args(at)}
		err := outcome.Err()
		if call.Role == library.Poll && err == Nil && outcome.Results[0] != True {
			err = m.unknown(at, "timeout", 0)
			if outcome.Results[0] == Nil {
				err = m.make(Val{Op: Err, Ref: at})
			}
		}
		if call.Role == library.CreateOrUpdate && !outcome.IsSet(err) {
			m.reply(outcome.State, call)
		}
		types := at.Instr().Type.Results()
		results := make([]*Val, len(types))
		for i, t := range types {
			if results[i] = err; !t.IsError() {
				results[i] = m.unknown(at, "", 0)
			}
		}
		outcome.bind(at, m.results(results))
		states = append(states, outcome.State)
	}
	return m.merge(states)
}
