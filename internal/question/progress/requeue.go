package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Return is a statement that returns a Result, with the one by which the reconcile then ends.
type Return struct{ At, Last code.Step }

// Fate is what becomes of a Result on its way out of the reconcile. Both lists are empty if it arrives.
type Fate struct {
	// BesideError are the returns that pair its delay with an error, when the reconcile then returns both.
	BesideError []Return
	// Dropped are the returns of a helper after which the reconcile ends with no error and no requeue.
	Dropped []Return
	// Known is unknown if the Result could not be followed.
	Known question.Answer
}

// The marks of a path on which the Result has been returned: beside an error, without one, or to a
// caller that does not look at it.
const (
	besideError = 1 << iota
	returned
	ignored
	// emptied is set when that caller has returned nothing instead.
	emptied
)

// FateOf follows the Result that a requeue fills in.
func (r *Reconcile) FateOf(requeue controllers.Requeue) (fate Fate) {
	const topic = "return"
	arrives := false
	c := r.After(requeue.At, eval.Query{
		Enter: func(s *eval.State, callee *code.Frame, _ []*eval.Val, usual bool) bool {
			isDeferred := callee.Caller.Instr().Mode == summary.Defer // it may set the named results
			return usual && (s.Marks&ignored == 0 || isDeferred) || returnsResult(callee.Func)
		},
		Return: func(s *eval.State, at code.Step, results []*eval.Val) {
			if !requeue.At.Frame.Within(at.Frame) {
				return
			}
			if step, ok := s.Note(nil, topic); ok && s.Marks&ignored != 0 {
				call := step.At.Frame.Caller
				if call.Frame == at.Frame && code.Every(results, func(v *eval.Val) bool { return v == eval.Nil }) {
					s.Marks |= emptied
				}
				if !slices.Contains(usesOfResult(call), at) {
					return
				}
				s.Marks = returned
			}
			asks := r.asksForRequeue(s, at, results)
			fails := isCertain(s, eval.Outcome{Return: at, Results: results}.Err())
			switch {
			case !asks && s.Marks == 0, asks && s.Marks == 0 && fails && !requeue.After.Valid():
				s.End()
			case !asks, s.Marks&besideError != 0:
			case s.Marks == 0 && fails:
				s.Marks = besideError
				s.Remember(eval.Note{Topic: topic, At: at, Value: r.Machine.Number(int64(at.Index))})
			case at.Frame == r.Top && !fails:
				arrives = true
				r.Machine.Stop()
			case at.Frame != r.Top && (translatesResult(at.Frame.Caller, requeue) || isVoidedByFlag(at)):
				s.End()
			case at.Frame != r.Top:
				if s.Marks = returned; ignoresResult(at.Frame.Caller, requeue) {
					s.Marks |= ignored
				}
				s.Remember(eval.Note{Topic: topic, At: at, Value: r.Machine.Number(int64(at.Frame.Depth))})
			}
		},
	}, nil)
	if arrives {
		return fate
	}
	isComplete := c.Complete().IsYes()
	mayRequeue := slices.ContainsFunc(c.Outcomes, r.mayRequeue)
	// if result.RequeueAfter > 0 { return result, nil }
	isTakenApart := slices.ContainsFunc(c.Outcomes, func(o eval.Outcome) bool {
		return o.Marks&besideError != 0 && !isCertain(o.State, o.Err())
	})
	// A caller further out may end with a requeue of its own.
	hasOwnRequeue := slices.ContainsFunc(r.Requeues(), func(own controllers.Requeue) bool {
		isCallers := own.At.Frame != requeue.At.Frame && requeue.At.Frame.Within(own.At.Frame)
		return isCallers && r.MayPrecede(requeue.At, own.At)
	})
	for _, o := range c.Outcomes {
		exit, ok := o.Note(nil, topic)
		switch isLost := o.Marks&ignored != 0 || o.Marks&returned != 0 && isComplete && !mayRequeue; {
		case !ok:
		case o.Marks&besideError != 0 && isComplete && !isTakenApart && r.mayRequeue(o):
			fate.BesideError = append(fate.BesideError, Return{exit.At, o.Return})
		case isLost && r.IsIdle(o), !hasOwnRequeue && r.mayEndWithEmptyResult(o, exit.At.Frame.Caller):
			fate.Dropped = append(fate.Dropped, Return{exit.At, o.Return})
		}
	}
	if len(fate.Dropped) == 0 && !mayRequeue {
		fate.Known = c.Complete()
	}
	return fate
}

// mayEndWithEmptyResult reports whether the Result of an outcome is not known only because it is gathered from
// several, one of which is the empty one that follows a call: result = earliest(result, next)
func (r *Reconcile) mayEndWithEmptyResult(o eval.Outcome, call code.Step) bool {
	at := slices.IndexFunc(o.Return.Args(), func(arg code.Step) bool { return isResult(arg.Type()) })
	if at < 0 || call.Frame == r.Top || o.Marks&emptied == 0 || o.IsSet(o.Err()) || r.certainlyRequeues(o) {
		return false
	}
	return slices.ContainsFunc(r.LocalOrigins(o.Return.Arg(at).Whole()), func(origin flow.Origin) bool {
		return origin.Frame.Within(call.Frame) && origin.IsUnset()
	})
}

func isResult(t *summary.Type) bool { return t.Named == library.Result }

func returnsResult(f *program.Func) bool {
	exits := f.Returns()
	return len(exits) > 0 && slices.ContainsFunc(f.Instrs[exits[0]].Args, func(arg int) bool {
		return isResult(f.Instrs[arg].Type)
	})
}

func (r *Reconcile) asksForRequeue(s *eval.State, exit code.Step, results []*eval.Val) bool {
	at := slices.IndexFunc(exit.Args(), func(arg code.Step) bool { return isResult(arg.Type()) })
	if at < 0 {
		return false
	}
	result := results[at]
	if exit.Arg(at).Type().Class == summary.Pointer {
		result = s.Load(result)
	}
	return r.withoutPriority(result).Op == eval.With
}

// ignoresResult reports whether the caller of a helper does nothing with what a requeue sets in its Result,
// but to return it on some paths.
func ignoresResult(call code.Step, requeue controllers.Requeue) bool {
	// A caller that has no Result to give is not a step that forgot one.
	isStep := call.Role() == library.None && returnsResult(call.Frame.Func)
	return isStep && !looksAtResult(call, requeue) && !isAskedAgain(call)
}

// translatesResult reports whether a caller that has no Result to give tests a helper's, and so says the same
// in terms of its own: if !result.IsZero() { return creating, nil }
func translatesResult(call code.Step, requeue controllers.Requeue) bool {
	isTest := func(use code.Step) bool { return use.Instr().Op == summary.BinOp || use.Role() == library.IsZero }
	return !returnsResult(call.Frame.Func) && looksAtResult(call, requeue) &&
		slices.ContainsFunc(usesOfResult(call), isTest)
}

// isVoidedByFlag reports whether a helper returns one Result with both values of a flag. Then the flag says whether
// the Result counts: return true, waitForCluster
func isVoidedByFlag(exit code.Step) bool {
	flag := slices.IndexFunc(exit.Args(), func(arg code.Step) bool { return arg.Type().Class == summary.Bool })
	result := slices.IndexFunc(exit.Args(), func(arg code.Step) bool { return isResult(arg.Type()) })
	if flag < 0 || result < 0 || exit.Arg(result).Instr().Op != summary.Load {
		return false
	}
	return slices.ContainsFunc(exit.Frame.Func.Returns(), func(index int) bool {
		other := exit.Frame.At(index)
		isSame := other.Arg(result).Instr().Op == summary.Load &&
			other.Arg(result).Arg(0) == exit.Arg(result).Arg(0)
		return isSame && other.Arg(flag) != exit.Arg(flag)
	})
}

// looksAtResult reports whether the caller of a helper uses what a requeue sets in its Result, other than to return it.
func looksAtResult(call code.Step, requeue controllers.Requeue) bool {
	isSet := map[string]bool{"Requeue": requeue.Now.Valid(), "RequeueAfter": requeue.After.Valid()}
	return slices.ContainsFunc(usesOfResult(call), func(use code.Step) bool {
		// if result.Requeue { return result, nil }
		in := use.Instr()
		isOtherField := (in.Op == summary.FieldValue || in.Op == summary.FieldAddr) && !isSet[in.Name]
		isLocal := (in.Op == summary.Load || in.Op == summary.Store) && use.Arg(0).Instr().Op == summary.Alloc &&
			use.Arg(0).Instr().Int == 0
		return in.Op != summary.Return && !isOtherField && !isLocal
	})
}

// isAskedAgain reports whether a later call of the same method, on a value from the same place, has its Result looked
// at: one loop over the steps returns the first error, and the next the first requeue.
func isAskedAgain(call code.Step) bool {
	function := call.Frame.Func
	source := func(at code.Step) int {
		receiver := at.Arg(0)
		for receiver.Instr().Op == summary.Load || receiver.Instr().Op == summary.IndexAddr {
			receiver = receiver.Arg(0)
		}
		return receiver.Index
	}
	return len(call.Args()) == 1 && slices.ContainsFunc(function.Notable, func(index int) bool {
		later := call.Frame.At(index)
		isSame := later.Instr().Op == call.Instr().Op && later.Instr().Name == call.Instr().Name
		isLater := later != call && function.Precedes(call.Index, index)
		return isSame && isLater && source(later) == source(call) && len(usesOfResult(later)) > 0
	})
}

// usesOfResult lists the uses of a call's Result, also through a variable, and of a flag that comes with it.
func usesOfResult(call code.Step) (uses []code.Step) {
	results, _ := code.Results(call)
	for _, result := range results {
		if isResult(result.Type()) || result.Type().Class == summary.Bool {
			uses = append(uses, code.Users(result)...)
		}
	}
	for i := 0; i < len(uses); i++ {
		switch use := uses[i]; {
		case use.Instr().Op == summary.Store && use.Arg(0).Instr().Op == summary.Alloc:
			uses = append(uses, slices.DeleteFunc(code.Users(use.Arg(0)), func(other code.Step) bool {
				return other.Instr().Op == summary.Store || !call.Frame.Func.Precedes(use.Index, other.Index)
			})...)
		case use.Instr().Op == summary.Load && use.Arg(0).Instr().Op == summary.Alloc:
			isListed := func(other code.Step) bool { return slices.Contains(uses, other) }
			uses = append(uses, slices.DeleteFunc(code.Users(use), isListed)...)
		}
	}
	return uses
}

// isCertain reports whether an error is certainly not nil. A package-level one is taken for a sentinel.
func isCertain(s *eval.State, err *eval.Val) bool {
	return s.IsSet(err) || err.Op == eval.Content && err.X.Op == eval.Cell && err.X.Name != ""
}

// MayRequeueAfter asks whether the reconcile can ask for a requeue when all goes well after a step. An early return
// with a fixed delay only waits for something, and does not count unless there is no other way to end.
func (r *Reconcile) MayRequeueAfter(at code.Step) question.Answer {
	const waits = 1
	c := r.After(at, eval.Query{
		Enter: func(_ *eval.State, callee *code.Frame, _ []*eval.Val, _ bool) bool { return returnsResult(callee.Func) },
		Return: func(s *eval.State, exit code.Step, results []*eval.Val) {
			if r.asksForRequeue(s, exit, results) && exit != code.LastReturn(exit.Frame) {
				if delay := r.Machine.Select(results[0], "RequeueAfter"); delay.Op == eval.Const || delay == eval.Nil {
					s.Marks |= waits
				}
			}
		},
	}, nil)
	mayRest := slices.ContainsFunc(c.Outcomes, func(o eval.Outcome) bool {
		return r.IsIdle(o) && o.Return == code.LastReturn(r.Top)
	})
	for _, o := range c.Outcomes {
		if r.mayRequeue(o) && !o.IsSet(o.Err()) && (o.Marks&waits == 0 || !mayRest) {
			return question.Yes(o.Return)
		}
	}
	return c.noIfComplete()
}
