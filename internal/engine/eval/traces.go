package eval

import "slices"

// traces are shared between paths, and so never changed in place.
type traces struct {
	// numbers stand for the traces, since they are cheaper to compare, to copy and to collect.
	numbers []int32
	// list is made from them when it is asked for.
	list []any
}

// Traces lists what a check has left on any of the paths that the state stands for. Unlike notes,
// traces survive every merge and keep no paths apart.
func (s *State) Traces() []any {
	if t := &s.traces; len(t.list) < len(t.numbers) {
		t.list = make([]any, len(t.numbers))
		for i, number := range t.numbers {
			t.list[i] = s.memory.traces[number]
		}
	}
	return s.traces.list
}

// Leave adds a trace, which must be comparable.
func (s *State) Leave(trace any) {
	number, ok := s.memory.traceNumbers[trace]
	if !ok {
		number = int32(len(s.memory.traces))
		s.memory.traceNumbers[trace], s.memory.traces = number, append(s.memory.traces, trace)
	}
	if !ok || !slices.Contains(s.traces.numbers, number) {
		s.traces = traces{numbers: slices.Concat(s.traces.numbers, []int32{number})}
	}
}

// Erase removes a trace.
func (s *State) Erase(trace any) {
	if number, ok := s.memory.traceNumbers[trace]; ok {
		if at := slices.Index(s.traces.numbers, number); at >= 0 {
			s.traces = traces{numbers: slices.Concat(s.traces.numbers[:at], s.traces.numbers[at+1:])}
		}
	}
}

// union takes the count of the run's traces.
func (t traces) union(other traces, count int) traces {
	if slices.Equal(t.numbers, other.numbers) {
		return t
	}
	has := make([]bool, count)
	for _, number := range t.numbers {
		has[number] = true
	}
	t.numbers = slices.Clip(t.numbers)
	for _, number := range other.numbers {
		if !has[number] {
			t.numbers = append(t.numbers, number)
		}
	}
	return t
}
