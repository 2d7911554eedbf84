package eval

import "slices"

// traces are shared between paths, and so never changed in place.
type traces struct {
	list []any
	// numbers stand for them, since comparing interfaces is slow.
	numbers []int32
}

// Traces lists what a check has left on any of the paths that the state stands for. Unlike notes,
// traces survive every merge and keep no paths apart.
func (s *State) Traces() []any { return s.traces.list }

// Leave adds a trace, which must be comparable.
func (s *State) Leave(trace any) {
	number, ok := s.memory.traceNumbers[trace]
	if !ok {
		number = int32(len(s.memory.traceNumbers))
		s.memory.traceNumbers[trace] = number
	}
	if t := s.traces; !slices.Contains(t.numbers, number) {
		s.traces = traces{append(slices.Clip(t.list), trace), append(slices.Clip(t.numbers), number)}
	}
}

// Erase removes a trace.
func (s *State) Erase(trace any) {
	if at := slices.Index(s.traces.list, trace); at >= 0 {
		s.traces = traces{without(s.traces.list, at), without(s.traces.numbers, at)}
	}
}

func without[T any](list []T, at int) []T { return slices.Concat(list[:at], list[at+1:]) }

// union takes the count of the run's traces.
func (t traces) union(other traces, count int) traces {
	if slices.Equal(t.numbers, other.numbers) {
		return t
	}
	has := make([]bool, count)
	for _, number := range t.numbers {
		has[number] = true
	}
	t.list, t.numbers = slices.Clip(t.list), slices.Clip(t.numbers)
	for i, number := range other.numbers {
		if !has[number] {
			t.list, t.numbers = append(t.list, other.list[i]), append(t.numbers, number)
		}
	}
	return t
}
