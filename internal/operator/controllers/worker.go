package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// work is what a function must reach to be more than a worker's bookkeeping.
const work = program.Requests | program.SharedReads

// takeKey makes a controller of each queue from which a worker takes its keys.
func (s *setUps) takeKey(get flow.Ref) (completed []*Controller) {
	queues := s.queuesOf(get.Arg(0).Whole())
	if len(queues) == 0 {
		queues = []flow.Ref{get}
	}
	// func (q *Queue) Next() (string, bool) { return q.inner.Get() }
	take := get
	for take.Frame.Entry == flow.Called && take.Frame.Caller.Valid() && s.returnsKey(take) {
		take = take.Frame.Caller
	}
	var others []flow.Ref
	if areAlternatives(queues) {
		queues, others = queues[:1], queues[1:]
	}
	for _, made := range queues {
		if slices.ContainsFunc(s.controllers, func(c *Controller) bool { return c.SetUp.Valid() && c.ownsQueue(made) }) {
			continue // one more worker of a queue, or the worker inside a framework that has a model
		}
		c := s.madeAt(made)
		if !s.link(c, made, s.runsOfWorker(take)) {
			continue
		}
		c.Take, c.worker, c.otherQueues = take, s.Walk(take.Frame, program.Requeues), others
		completed = append(completed, c)
		if len(queues) > 1 {
			c.Escapes = append(c.Escapes, get)
		}
	}
	return completed
}

// areAlternatives reports whether at most one of some calls runs: if fair { queue = ... } else { queue = ... }
func areAlternatives(calls []flow.Ref) bool {
	return code.Every(calls, func(a flow.Ref) bool {
		return !slices.ContainsFunc(calls, func(b flow.Ref) bool {
			return a != b && (a.Frame != b.Frame || a.Frame.Func.Precedes(a.Index, b.Index))
		})
	})
}

// queuesOf lists the calls that may have made a work queue.
func (m *Model) queuesOf(queue flow.Value) (made []flow.Ref) {
	for _, origin := range m.Origins(queue) {
		if origin.Op() == summary.Call {
			made = append(made, origin.Ref)
		}
	}
	return code.Unique(made)
}

// ownsQueue allows for either call having lost its context on the way through a field.
func (c *Controller) ownsQueue(made flow.Ref) bool {
	isSame := func(own flow.Ref) bool { return endsLike(own, made) || endsLike(made, own) }
	return isSame(c.Made) || slices.ContainsFunc(c.otherQueues, isSame)
}

// returnsKey reports whether the function around a call passes the key that it gets on to its caller.
func (m *Model) returnsKey(take flow.Ref) bool {
	return slices.ContainsFunc(take.Frame.Func.Returns(), func(exit int) bool {
		return slices.ContainsFunc(take.Frame.At(exit).Args(), func(result flow.Ref) bool {
			t := result.Type()
			return t.Class != summary.Bool && !t.IsError() && m.comesFromQueue(result)
		})
	})
}

func (m *Model) comesFromQueue(value flow.Ref) bool {
	isKey := func(origin flow.Origin) bool { return origin.Role() == library.TakeKey }
	return slices.ContainsFunc(m.LocalSources(value.Whole(), isKey), isKey)
}

// runsOfWorker lists the functions that a worker runs for a key. That is the worker's own function
// if it does part of the work itself.
func (m *Model) runsOfWorker(take flow.Ref) []*flow.Frame {
	if runs, all := m.keyedCalls(take.Frame); all && len(runs) > 0 {
		return runs
	} else if !all || m.Reaches(take.Frame.Func)&work != 0 {
		return []*flow.Frame{take.Frame}
	}
	return nil
}

// keyedCalls lists the functions that a part of a worker gives the key to, and reports whether they do all its work.
func (m *Model) keyedCalls(frame *flow.Frame) (runs []*flow.Frame, all bool) {
	if frame.Func.Own&work != 0 {
		return nil, false
	}
	for _, index := range frame.Func.Notable {
		call := frame.At(index)
		if !call.Instr().IsCall() || !call.IsLive() {
			continue
		}
		for _, callee := range m.Callees(call).Frames {
			works := m.Reaches(callee.Func)&work != 0
			results := call.Type().Results()
			mayFail := len(results) > 0 && results[len(results)-1].IsError()
			switch {
			case !works && !mayFail && !callee.Func.IsLiteral():
			case releasesKey(callee.Func):
				// err := func(key string) error { defer queue.Done(key); ... }(key)
				inner, all := m.keyedCalls(callee)
				if !all {
					return nil, false
				}
				runs = append(runs, inner...)
			case (works || mayFail) && slices.ContainsFunc(call.Args(), m.comesFromQueue):
				runs = append(runs, callee)
			case works && len(slices.Collect(code.Requests([]*flow.Tree{m.Walk(callee, work)}))) > 0:
				return nil, false
			}
		}
	}
	// A function that only parses the key is no run beside one that works.
	isIdle := func(run *flow.Frame) bool { return m.Reaches(run.Func)&work == 0 }
	if !code.Every(runs, isIdle) {
		runs = slices.DeleteFunc(runs, isIdle)
	}
	return runs, true
}

func releasesKey(f *program.Func) bool {
	for index := range f.Instrs {
		if f.Library(index).Role == library.ReleaseKey {
			return true
		}
	}
	return false
}

// enqueue is a place that adds a key to a work queue.
type enqueue struct {
	at    flow.Ref
	queue flow.Value
	// delay is zero unless the key is added later.
	delay flow.Ref
}

// enqueuesAt describes a call of a queue's method, made directly or through a function value.
func (m *Model) enqueuesAt(at flow.Ref) (found []enqueue) {
	add := func(call *library.Call, queue flow.Value) {
		if found = append(found, enqueue{at: at, queue: queue}); call.Text == library.Delayed {
			found[len(found)-1].delay = at.Arg(-1)
		}
	}
	if at.Role() == library.Enqueue {
		add(at.Library(), at.Arg(0).Whole())
	} else if at.Instr().Op == summary.CallValue {
		for _, method := range m.enqueueMethods(at.Arg(0).Whole()) {
			add(library.Lookup(method.Instr().Name), method.Arg(0).Whole())
		}
	}
	return found
}

// enqueueMethods lists the library methods that enqueue, of those that a function value may be or come from.
func (m *Model) enqueueMethods(function flow.Value) []flow.Origin {
	return slices.DeleteFunc(m.Origins(function), func(origin flow.Origin) bool {
		isMethod := origin.Op() == summary.Bound || origin.Op() == summary.Call
		return !isMethod || library.Lookup(origin.Instr().Name).Role != library.Enqueue
	})
}

func (m *Model) enqueuesIn(trees ...*flow.Tree) (found []enqueue) {
	for _, tree := range trees {
		for _, at := range tree.Sites {
			found = append(found, m.enqueuesAt(at)...)
		}
	}
	return found
}
