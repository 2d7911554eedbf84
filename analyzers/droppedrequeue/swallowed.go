package droppedrequeue

import (
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// reportSwallowed reports the returns that answer a failed request by ending the reconcile in success.
func reportSwallowed(pass *check.Pass, c *controllers.Controller, tree *flow.Tree) {
	type attempt struct {
		handler flow.Ref
		reason  string
	}
	tried := map[attempt]bool{}
	for request := range code.Sites([]*flow.Tree{tree}, library.Request, library.CreateOrUpdate) {
		if request.Library().Style == library.Lister || !request.Frame.Blocks(tree.Top) || code.IsDeferred(request, tree.Top) {
			continue
		}
		// Of the requests whose errors reach the same return, one is enough.
		isNew := func(reason string) bool {
			if !slices.ContainsFunc(request.Chain(tree.Top), func(at flow.Ref) bool { return maySwallow(pass, at.Frame) }) {
				return false
			}
			handler := progress.About(pass.Operator).Handler(request, tree.Top, reason)
			if !handler.Valid() || !maySwallow(pass, handler.Frame) || tried[attempt{handler, reason}] {
				return false
			}
			tried[attempt{handler, reason}] = true
			return true
		}
		// A cache that has synced fails only with NotFound.
		if request.Library().IsRead() && pass.Requests.ClientSource(request) != requests.Live {
			continue
		}
		kind, known := pass.Requests.KindsOf(request).One()
		if library.IsEvent(kind.Group, kind.Name) || progress.About(pass.Operator).FollowsOwnDeletion(c, request, tree.Top) {
			continue
		}
		reason, exit := library.Unavailable, flow.Ref{}
		if isNew(library.Unavailable) {
			exit = swallowingExit(pass, request, tree.Top, library.Unavailable)
		}
		// After a conflict on a watched kind, the write that won brings an event.
		if !exit.Valid() && known && !c.Open() && len(c.WatchesOf(kind)) == 0 && request.Role() == library.Request && pass.Requests.CanConflict(request) && isNew(library.Conflict) {
			reason, exit = library.Conflict, swallowingExit(pass, request, tree.Top, library.Conflict)
		}
		if exit.Valid() {
			finding := pass.Report(exit, "swallowed", "%s ends the reconcile here with no error and no requeue, so it is not tried again; return the error",
				describe(pass, reason, request, exit)).Via(request, tree.Top).Note(request, "a request that can fail: the %s of %s", code.CallName(request), pass.Requests.KindName(request))
			finding.Withdrawn = filters.About(pass.Operator).IsResynced(c)
		}
	}
}

// describe names the failure that an exit answers. Of a helper's requests, this one is only an example.
func describe(pass *check.Pass, reason string, request, exit flow.Ref) string {
	direct, indirect := "a failure", "an API error"
	if reason == library.Conflict {
		direct, indirect = "a conflict", "a conflict"
	}
	if chain := request.Chain(exit.Frame); len(chain) > 1 {
		return indirect + " in " + code.FuncName(chain[1].Frame)
	}
	return direct + " of the " + code.CallName(request) + " of " + pass.Requests.KindName(request)
}

// maySwallow reports whether a function answers an error by returning nothing but zero values.
func maySwallow(pass *check.Pass, frame *flow.Frame) bool {
	type key struct{ *program.Func }
	return code.Memo(pass.Code, key{frame.Func}, func() bool {
		return slices.ContainsFunc(frame.Func.Returns(), func(index int) bool {
			exit := frame.At(index)
			return len(exit.Args()) > 0 && returnsZero(exit) && slices.ContainsFunc(exit.Guards(), func(g flow.Guard) bool { return g.Always && isErrorSide(g) })
		})
	})
}

func returnsZero(exit flow.Ref) bool {
	return !slices.ContainsFunc(exit.Args(), func(result flow.Ref) bool {
		// In a function that defers, results pass through variables.
		if block := exit.Frame.Func.Blocks[exit.Instr().Block]; result.Instr().Op == summary.Load {
			for i := block.Start; i < block.End; i++ {
				if store := exit.Frame.At(i); store.Instr().Op == summary.Store && store.Arg(0) == result.Arg(0) {
					result = store.Arg(1)
					break
				}
			}
		}
		op := result.Instr().Op
		return op != summary.Zero && op != summary.Composite
	})
}

// swallowingExit returns the return statement that is taken because a request failed, when nothing is
// tried again or done instead.
func swallowingExit(pass *check.Pass, request flow.Ref, top *flow.Frame, reason string) (exit flow.Ref) {
	var tests []flow.Ref
	course := progress.About(pass.Operator).AfterUntil(request, top, eval.Query{
		Call: func(_ *eval.State, call *eval.Call) { call.Fail = pass.Code.Machine.Error(reason) },
		Branch: func(s *eval.State, at flow.Ref, _ *eval.Val, forced bool) {
			if forced && testsInjected(s, at.Arg(0)) {
				tests = append(tests, at)
			}
		},
		Return: func(s *eval.State, at flow.Ref, results []*eval.Val) {
			if at.Frame == top && !progress.IsIdle(eval.Outcome{State: s, Results: results}) {
				pass.Code.Machine.Stop()
			}
			if s.Marks != 0 || !request.Frame.Within(at.Frame) || slices.ContainsFunc(results, func(result *eval.Val) bool { return result.Is(eval.Injected) }) {
				return
			}
			// The error ends here. Unless that is what this return is for, the work has gone on.
			guards := at.Guards()
			guards = slices.DeleteFunc(guards, func(g flow.Guard) bool { return !g.Always || !slices.Contains(tests, g.Branch) || !isErrorSide(g) })
			if s.Marks, exit = 1, at; len(guards) == 0 {
				pass.Code.Machine.Stop()
			}
		},
	}, func(work progress.Work) bool {
		// A status write on the way out, which records the failure, is no going on. Any other is a second try.
		return !code.IsDeferred(work.At, top) && (exit.Valid() || work.Writes && !work.At.Library().Status || !slices.ContainsFunc(work.At.GuardsFrom(top), func(g flow.Guard) bool {
			return g.Always && slices.Contains(tests, g.Branch) && isErrorSide(g)
		}))
	})
	if !course.EndsIdle() || !exit.Valid() {
		return flow.Ref{}
	}
	// The return may be for another error, which is there whether the request fails or not.
	anyway := false
	progress.About(pass.Operator).AfterUntil(request, top, eval.Query{Return: func(_ *eval.State, at flow.Ref, _ []*eval.Val) {
		if at.Frame == exit.Frame {
			anyway = anyway || at == exit
		}
	}}, func(progress.Work) bool { return true })
	if anyway {
		return flow.Ref{}
	}
	return exit
}

// testsInjected reports whether a condition is about the injected error.
func testsInjected(s *eval.State, cond flow.Ref) bool {
	in := cond.Instr()
	if in.Op == summary.UnOp {
		return testsInjected(s, cond.Arg(0))
	}
	return (in.Op == summary.BinOp || cond.Role() == library.TestError) && s.Value(cond.Arg(0)).Is(eval.Injected)
}

// isErrorSide reports whether a guard is passed when there is an error, or one of the reason tested.
func isErrorSide(g flow.Guard) bool {
	if g.TestsError() {
		return (g.Cond().Instr().Name == "!=") == (g.Taken == 0)
	}
	return g.Cond().Role() == library.TestError && g.Taken == 0
}
