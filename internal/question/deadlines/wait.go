package deadlines

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Form is how a reconcile waits.
type Form string

// The forms.
const (
	Poll      Form = "poll"
	CacheSync Form = "wait for a cache to sync"
	SleepLoop Form = "sleep loop"
)

// Wait is a step at which a reconcile blocks.
type Wait struct {
	At   code.Step
	Form Form
}

// Waits lists the polls, the waits for a cache and the pauses of the reconcile's own goroutine.
func (r Reconcile) Waits() (waits []Wait) {
	for _, at := range r.tree.Sites {
		if at.Frame.Func.Own&program.Waits == 0 || at.Instr().Mode == summary.Go || !at.Frame.Blocks(r.tree.Top) {
			continue
		}
		switch role := at.Role(); {
		case role == library.Poll:
			waits = append(waits, Wait{at, Poll})
		case role == library.CacheSync && len(r.Callees(at).Frames) == 0:
			waits = append(waits, Wait{at, CacheSync})
		case role == library.Sleep, r.onlyPauses(at):
			waits = append(waits, Wait{at, SleepLoop})
		}
	}
	return waits
}

// HasDeadline reports whether a poll or a wait for a cache may be ended by its own timeout, or by that of its context.
func (r Reconcile) HasDeadline(wait Wait) bool {
	call := wait.At.Library()
	isBound := call.Bound
	if timeout, ok := call.Operand("timeout"); ok {
		isBound = len(r.Origins(wait.At.Arg(timeout).Whole())) > 0
	}
	if isBound {
		return true
	}
	return call.Text != "endless" && !r.neverEnds(wait.At.Subject().Whole())
}

// GivesUp reports whether a polled function may end the poll by the clock or by a count.
func (r Reconcile) GivesUp(poll Wait) bool {
	polled := r.Callbacks(poll.At, eval.Retried(poll.At).Whole(), flow.Callback)
	return slices.ContainsFunc(polled.Frames, func(frame *code.Frame) bool {
		rounds := round{frame: frame}
		return slices.ContainsFunc(frame.Func.Blocks, func(block summary.Block) bool {
			last := frame.At(block.End - 1) // if attempts > 10, or return attempts > 10, nil
			return frame.Func.Matters(last.Index) && slices.ContainsFunc(last.Args(), func(v code.Step) bool {
				return r.isLimit(v, rounds)
			})
		})
	})
}

// OnlyRetriesConflicts reports whether a poll goes on only after a conflict. It waits for nothing then: each round
// that it loses, another writer has won.
func (r Reconcile) OnlyRetriesConflicts(poll Wait) bool {
	followsConflict := func(exit code.Step) bool {
		return slices.ContainsFunc(exit.Guards(), func(guard flow.Guard) bool {
			test := guard.Cond().Library()
			return guard.Always && guard.Taken == 0 && test.Role == library.TestError && test.Text == library.Conflict
		})
	}
	polled := r.Callbacks(poll.At, eval.Retried(poll.At).Whole(), flow.Callback)
	return code.Every(polled.Frames, func(frame *code.Frame) bool {
		var repeats []code.Step
		for _, index := range frame.Func.Returns() {
			exit := frame.At(index)
			done, err := code.LastStored(exit.Arg(0)).Instr().Op, code.LastStored(exit.Arg(-1)).Instr().Op
			if done != summary.Const && err == summary.Zero {
				repeats = append(repeats, exit) // return false, nil
			} else if done != summary.Const && done != summary.Zero {
				return false // return ready, err
			}
		}
		return code.Every(repeats, followsConflict)
	})
}

// IsRepeatedEndlessly reports whether a pause belongs to a loop that only the cluster can end.
func (r Reconcile) IsRepeatedEndlessly(pause Wait) bool {
	for _, step := range slices.Backward(pause.At.Chain(r.tree.Top)) {
		loops := slices.DeleteFunc(step.Loops(), func(loop program.Loop) bool {
			return r.goesThroughItems(round{step.Frame, &loop})
		})
		if len(loops) > 0 || step.Frame.Entry == flow.Callback {
			return slices.ContainsFunc(loops, func(loop program.Loop) bool {
				return !r.isBounded(round{step.Frame, &loop})
			})
		}
	}
	return false
}

// PlaceToBound returns the wait or, if it lies in another package's wrapper that takes no context, the call of that.
func (r Reconcile) PlaceToBound(wait Wait) code.Step {
	takesContext := func(f *program.Func) bool {
		return slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool {
			return in.Type.Is(summary.Context) || in.Type.Class == summary.Chan
		})
	}
	at := wait.At
	for step := at; wait.Form == CacheSync && step.Frame.Func.Pkg != r.tree.Top.Func.Pkg; step = step.Frame.Caller {
		if !takesContext(step.Frame.Func) {
			at = step.Frame.Caller
		} else if step.Frame.Caller.Frame.Func.Pkg != step.Frame.Func.Pkg {
			break
		}
	}
	if own := at.InProject(); own.Frame.Within(r.tree.Top) {
		return own
	}
	return at
}
