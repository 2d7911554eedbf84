package deadlines

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// round is code that runs again and again: the body of a loop or, with none, a polled function.
type round struct {
	frame *code.Frame
	loop  *program.Loop
}

// contains reports whether a step is made anew in each round.
func (r round) contains(at code.Step) bool {
	if at.Frame.Func == r.frame.Func {
		at = r.frame.At(at.Index)
	}
	if !at.Frame.Within(r.frame) {
		return false
	}
	block := int(at.Chain(r.frame)[0].Instr().Block)
	return block >= 0 && (r.loop == nil || r.loop.Contains(block))
}

// onlyPauses reports whether a select or a receive waits for the next tick, and for no deadline or message.
func (r Reconcile) onlyPauses(at code.Step) bool {
	if in := at.Instr(); in.Op != summary.Recv && (in.Op != summary.Select || in.Int == 0) {
		return false
	}
	ending := slices.DeleteFunc(at.Args(), func(channel code.Step) bool {
		return r.neverEnds(channel.Whole()) && !r.isTick(channel, at)
	})
	return code.Every(ending, func(channel code.Step) bool {
		return r.isTick(channel, at) || len(ending) == 1 && r.isRewound(channel, at)
	})
}

// isRewound reports whether a channel is that of a timer which the loop around a wait sets anew: timer.Reset(interval)
func (r Reconcile) isRewound(channel, wait code.Step) bool {
	origins, loops := r.LocalOrigins(channel.Whole()), wait.Loops()
	if len(origins) != 1 || origins[0].Role() != library.After || origins[0].Frame != wait.Frame || len(loops) == 0 {
		return false
	}
	return slices.ContainsFunc(code.Users(origins[0].Ref), func(use code.Step) bool {
		return use.Instr().IsCall() && use.Arg(-1).Type().Named == library.Duration &&
			loops[0].Contains(int(use.Instr().Block))
	})
}

// goesThroughItems reports whether a loop ends with a collection or a channel, as against waiting for something.
func (r Reconcile) goesThroughItems(rounds round) bool {
	header := rounds.frame.Func.Blocks[rounds.loop.Header]
	for index := header.Start; index < header.End; index++ {
		at := rounds.frame.At(index)
		// for range ticker.C, or for len(pods.Items) > 0
		if r.onlyPauses(at) || r.countsListed(at, rounds) {
			return false
		}
	}
	return rounds.frame.Func.Iterates(*rounds.loop)
}

// countsListed reports whether a step takes the length of what each round gets from a List.
func (r Reconcile) countsListed(at code.Step, rounds round) bool {
	if in := at.Instr(); in.Op != summary.Builtin || in.Name != "len" {
		return false
	}
	return slices.ContainsFunc(r.LocalOrigins(at.Arg(0).Whole()), func(origin flow.Origin) bool {
		isRefilled := origin.Type().Is(summary.ObjectList) &&
			slices.ContainsFunc(code.Users(origin.Ref), func(use code.Step) bool {
				return use.Instr().Op == summary.Box && rounds.contains(use)
			})
		return isRefilled || origin.Role() == library.Request && rounds.contains(origin.Ref)
	})
}

// isTick reports whether a channel is a ticker's, or that of a timer made for the one wait.
func (r Reconcile) isTick(channel, wait code.Step) bool {
	origins := r.LocalOrigins(channel.Whole())
	if len(origins) != 1 {
		return false
	}
	isMadeHere := origins[0].Frame == wait.Frame && origins[0].Instr().Block == wait.Instr().Block
	return origins[0].Role() == library.Tick || origins[0].Role() == library.After && isMadeHere
}

// isLimit reports whether a value depends on the clock, or on a count of the rounds.
func (r Reconcile) isLimit(value code.Step, rounds round) bool {
	isRequest := func(origin flow.Origin) bool { return origin.Role() == library.Request }
	return slices.ContainsFunc(r.LocalSources(value.Whole(), isRequest), func(origin flow.Origin) bool {
		in := origin.Instr()
		isBackoff := in.Type.Named == library.Backoff || in.Op == summary.Invoke && in.Type.Named == library.Duration
		for at := range origin.Route() { // for backoff.Steps > 0
			isBackoff = isBackoff || at.Instr().Owner == library.Backoff
		}
		return origin.Role() == library.Clock || isBackoff || r.isCount(origin.Ref, rounds)
	})
}

// isCount reports whether a step is arithmetic whose result is carried into the next round.
func (r Reconcile) isCount(at code.Step, rounds round) bool {
	if in := at.Instr(); in.Op != summary.BinOp || in.Type.Class != summary.Number {
		return in.Type.Class == summary.Number && in.Op == summary.Call && at.Role() == library.None &&
			len(at.Args()) > 0 &&
			at.Arg(0).Type().Class == summary.Pointer && !at.Arg(0).Type().Is(summary.Object) // attempts.Add(1)
	}
	isKept := func(use code.Step) bool {
		switch function := use.Frame.Func; use.Instr().Op {
		case summary.Phi: // for attempt := 0; ; attempt++
			loops := use.Loops()
			return rounds.loop != nil && function == rounds.frame.Func && len(loops) > 0 &&
				loops[0].Header == rounds.loop.Header
		case summary.Store: // attempts++, in a closure or a method
			variable := use.Frame.At(function.Base(use.Instr().Args[0]))
			return !code.Every(r.LocalOrigins(variable.Whole()), func(o flow.Origin) bool {
				return o.Op() == summary.Alloc && rounds.contains(o.Ref)
			})
		}
		return use.Instr().Op == summary.MapUpdate
	}
	return slices.ContainsFunc(code.Users(at), isKept)
}

// isBounded reports whether something may end a loop whatever the cluster does: a count, the clock, a message
// or a context with a deadline.
func (r Reconcile) isBounded(rounds round) bool {
	mayEnd := func(arg code.Step) bool { return !r.neverEnds(arg.Whole()) }
	// A timeout that each round makes anew bounds only that round.
	isPerRound := func(origin flow.Origin) bool {
		return origin.Role() == library.WithDeadline && rounds.contains(origin.Ref)
	}
	hasDeadline := func(arg code.Step) bool {
		return arg.Type().Is(summary.Context) && mayEnd(arg) && !code.Every(r.LocalOrigins(arg.Whole()), isPerRound)
	}
	for b, block := range rounds.frame.Func.Blocks {
		if !rounds.loop.Contains(b) {
			continue
		}
		leaves := slices.ContainsFunc(block.Succs, func(next int) bool { return !rounds.loop.Contains(next) })
		if leaves && r.isLimit(rounds.frame.At(block.End-1).Arg(0), rounds) {
			return true
		}
		for i := block.Start; i < block.End; i++ {
			at := rounds.frame.At(i)
			listens := (at.Instr().Op == summary.Select || at.Instr().Op == summary.Recv) && !r.onlyPauses(at)
			passesDeadline := at.Instr().IsCall() && slices.ContainsFunc(at.Args(), hasDeadline)
			if passesDeadline || listens && slices.ContainsFunc(at.Args(), mayEnd) {
				return true
			}
		}
	}
	return false
}
