package progress

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

const deletionTimestamp = "DeletionTimestamp"

// RunsNormally asks of each call whether the reconcile can reach it while the primary object exists, nothing
// is being deleted and no write fails. One evaluation serves them all.
func (r *Reconcile) RunsNormally(goals ...code.Step) map[code.Step]question.Answer {
	answers, leads, onTheWay := map[code.Step]question.Answer{}, map[code.Step][]code.Step{}, map[*code.Frame]bool{}
	for _, goal := range goals {
		for _, step := range goal.Chain(r.Top) {
			leads[step], onTheWay[step.Frame] = append(leads[step], goal), true
		}
	}
	if len(goals) == 0 {
		return answers
	}
	r.runNormally(onTheWay, eval.Query{Call: func(_ *eval.State, call *eval.Call) {
		// A call on the way that cannot be entered counts as getting there.
		for _, goal := range leads[call.At] {
			answers[goal] = question.Yes(goal)
		}
		if len(answers) == len(goals) {
			r.Machine.Stop()
		}
		r.mayMiss(call)
	}})
	for _, goal := range goals {
		if !answers[goal].IsYes() && r.Machine.Cut {
			answers[goal] = question.Unknown(goal, "the reconcile could not be followed up to this point")
		}
	}
	return answers
}

// mayMiss lets a Get of another kind than the primary's succeed or fail.
func (r *Reconcile) mayMiss(call *eval.Call) {
	if _, known := r.Controller.Primary(); !known || call.Role != library.Request || call.Verb != "get" {
		return
	}
	if get := r.workAt(call.At); r.KindsOf(get).Open || r.IsOnPrimary(get) {
		return
	}
	name := fmt.Sprintf("%p %d", call.At.Frame, call.At.Index)
	call.Results = []*eval.Val{r.Machine.Symbol("object "+name, 0), r.Machine.Symbol("error "+name, 0)}
	if call.Style == library.RuntimeClient {
		call.Results = call.Results[1:]
	}
}

// runNormally evaluates the reconcile on the paths that find no deletion timestamp. It enters the given
// frames, and those that only help to decide.
func (r *Reconcile) runNormally(frames map[*code.Frame]bool, query eval.Query) []eval.Outcome {
	onCall := query.Call
	query.Smooth = true
	query.Call = func(s *eval.State, call *eval.Call) {
		if r.enqueues[call.At] {
			s.Marks |= enqueued
		}
		if onCall != nil {
			onCall(s, call)
		}
	}
	query.Enter = func(_ *eval.State, callee *code.Frame, _ []*eval.Val, usual bool) bool {
		// if deleted, err := r.handleFinalizer(ctx, widget); deleted
		decides := slices.ContainsFunc(callee.Caller.Type().Results(), func(t *summary.Type) bool {
			return t.Class == summary.Bool || frames == nil && isResult(t)
		})
		return frames[callee] || decides || usual && r.Reaches(callee.Func)&program.Writes == 0
	}
	query.Branch = func(s *eval.State, _ code.Step, cond *eval.Val, _ bool) {
		for cond.Op == eval.Term && cond.Name == "!" {
			cond = cond.X
		}
		if cond.Op == eval.Term && cond.Name == "==" && cond.X.Name == deletionTimestamp && s.IsSet(cond.X) {
			s.End()
		}
	}
	return r.Machine.Run(r.Machine.Begin(query), r.Top)
}

// AlwaysRequeues asks whether every reconcile of a live object that meets no error asks for another.
func AlwaysRequeues(o *operator.Operator, c *controllers.Controller) question.Answer {
	type key struct{ *controllers.Controller }
	return code.Memo(o.Code, key{c}, func() question.Answer {
		for _, tree := range c.Trees {
			if always := Of(o, c, tree).alwaysRequeues(); !always.IsYes() {
				return always
			}
		}
		return question.Whether(len(c.Trees) > 0)
	})
}

func (r *Reconcile) alwaysRequeues() question.Answer {
	if len(r.Requeues()) == 0 {
		return question.No
	}
	// Paths that have filled in a Result must not merge with the others, or all would seem to have.
	const asked = 1
	outcomes := r.runNormally(nil, eval.Query{
		Change: func(s *eval.State, at code.Step, _, value *eval.Val) {
			if at.Instr().Op == summary.Store && at.Arg(0).Instr().Owner == library.Result && value != eval.Nil {
				s.Marks |= asked
			}
		},
		Return: func(s *eval.State, at code.Step, results []*eval.Val) {
			if r.asksForRequeue(s, at, results) {
				s.Marks |= asked
			}
		},
	})
	mayStop := func(o eval.Outcome) bool { return !r.certainlyRequeues(o) && !o.IsSet(o.Err()) }
	switch {
	case slices.ContainsFunc(outcomes, mayStop):
		return question.No
	case r.Machine.Cut:
		return question.Unknown(r.Top.At(0), "the reconcile could not be followed to its end")
	}
	return question.Whether(len(outcomes) > 0)
}
