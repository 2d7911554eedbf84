package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
)

// A deferred call is pending on the paths that have passed its statement. Where not every exit after it
// tells that by itself, a flag in memory does: if created { defer cleanUp() }

// planDefers clears the flags that a run from an instruction on has yet to come to.
func (a *activation) planDefers(start int, states []*State) {
	for _, index := range a.frame.Func.Defers() {
		if !a.frame.Func.Precedes(index, start) || start == a.frame.Func.Blocks[0].Start {
			a.setDeferred(a.frame.At(index), states, Nil)
		} else if a.frame.Func.Dominates(index, start) {
			a.setDeferred(a.frame.At(index), states, True)
		}
	}
}

func (a *activation) setDeferred(call flow.Ref, states []*State, pending *Val) {
	function := call.Frame.Func
	isOptional := func(exit int) bool {
		return !function.Dominates(call.Index, exit) && function.Precedes(call.Index, exit)
	}
	if slices.ContainsFunc(function.Returns(), isOptional) {
		for _, s := range states {
			s.Store(a.deferFlag(call), pending)
		}
	}
}

func (a *activation) deferFlag(call flow.Ref) *Val { return a.make(Val{Op: Cell, Ref: call, Int: -1}) }

func (a *activation) runDefers(exit flow.Ref, states []*State) []*State {
	function := a.frame.Func
	for _, index := range slices.Backward(function.Defers()) {
		call := a.frame.At(index)
		var running, others []*State
		switch {
		case function.Dominates(index, exit.Index):
			running = states
		case !function.Precedes(index, exit.Index):
			continue
		default:
			for _, s := range states {
				pending := s.Load(a.deferFlag(call))
				s.memory.release(a.deferFlag(call))
				switch pending {
				case True:
					running = append(running, s)
				case Nil:
					others = append(others, s)
				default:
					running, others = append(running, s.Fork()), append(others, s)
				}
			}
		}
		states = append(slices.DeleteFunc(a.call(call, running), hasEnded), others...)
	}
	return states
}
