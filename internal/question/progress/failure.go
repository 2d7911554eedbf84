package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// The reasons for which a request can fail.
const (
	NotFound      = library.NotFound
	Conflict      = library.Conflict
	AlreadyExists = library.AlreadyExists
	// Unavailable is a failure of the server that says nothing about the object.
	Unavailable = library.Unavailable
)

// Failure is how a reconcile goes on after a request has failed.
type Failure struct {
	*Continuation
	// Exit is the first return, of the functions that lead to the request, that does not pass the error on.
	Exit code.Step
	// Returns are all the returns of those functions that follow the failure.
	Returns []code.Step

	// tests are the branches that took their side for an error because of it.
	tests []flow.Guard
}

// IfFails follows the reconcile from a request that fails for a reason.
func (r *Reconcile) IfFails(request code.Step, reason string, until func(Work) bool) *Failure {
	return r.ifFails(request, reason, until, func(query eval.Query, until func(Work) bool) *Continuation {
		return r.After(request, query, until)
	})
}

// IfFailsForNew is IfFails for a primary that has no status yet, as one of its Reads finds it.
func (r *Reconcile) IfFailsForNew(read, request code.Step, reason string, until func(Work) bool) *Failure {
	return r.ifFails(request, reason, until, func(query eval.Query, until func(Work) bool) *Continuation {
		query.Enter = func(_ *eval.State, callee *code.Frame, _ []*eval.Val, usual bool) bool {
			return usual || request.Frame.Within(callee)
		}
		content := r.Content(found, Object{Empty: []string{library.StatusField}})
		c, s, args := r.beginFinding(read, content, query, until)
		c.needs = failed
		c.follow(s, args...).start = request
		return c
	})
}

func (r *Reconcile) ifFails(
	request code.Step, reason string, until func(Work) bool, follow func(eval.Query, func(Work) bool) *Continuation,
) *Failure {
	f := &Failure{Continuation: &Continuation{r: r}}
	f.Continuation = follow(eval.Query{
		Call: r.failing(request, reason),
		Branch: func(s *eval.State, at code.Step, cond *eval.Val, forced bool) {
			test := sideTaken(s, at, cond)
			if err, isSet := errorTested(test); forced && isSet && isFailure(s, s.Value(err)) {
				f.tests = append(f.tests, test)
			}
		},
		Return: func(s *eval.State, at code.Step, results []*eval.Val) {
			if s.Marks&failed != 0 && request.Frame.Within(at.Frame) && !slices.Contains(f.Returns, at) {
				f.Returns = append(f.Returns, at)
			}
			passesOn := slices.ContainsFunc(results, func(result *eval.Val) bool { return result.Is(eval.Injected) }) ||
				isFailure(s, eval.Outcome{Return: at, Results: results}.Err())
			if !passesOn && s.Marks&(failed|dropped) == failed && request.Frame.Within(at.Frame) {
				s.Marks, f.Exit = s.Marks|dropped, at
			}
		},
	}, func(work Work) bool {
		work.OnFailure = f.Causes(work.At)
		return until != nil && until(work)
	})
	for i, work := range f.Work {
		f.Work[i].OnFailure = f.Causes(work.At)
	}
	return f
}

// isFailure reports whether an error is the injected one, or a new one that takes its place.
func isFailure(s *eval.State, err *eval.Val) bool {
	return err.Is(eval.Injected) || err.Op == eval.Err && s.Marks&(failed|dropped) == failed
}

func (r *Reconcile) failing(request code.Step, reason string) func(*eval.State, *eval.Call) {
	return func(s *eval.State, call *eval.Call) {
		if call.At != request {
			return
		}
		s.Marks, call.Fail = s.Marks|failed, r.Machine.Error(reason)
		if call.Verb != "get" || call.Style != library.RuntimeClient {
			return
		}
		if blank, isNamed := isBlank(request.Subject()); blank {
			s.Store(call.Object(), eval.Nil)
			if isNamed {
				s.Store(call.Object(), r.Machine.Pointer("name", 0), code.MetadataField, "Name")
				s.Store(call.Object(), r.Machine.Symbol("namespace", 0), code.MetadataField, "Namespace")
			}
		}
	}
}

// isBlank reports whether an argument is a variable that has been given nothing, or only its name:
// r.Get(ctx, key, &gadget)
func isBlank(arg code.Step) (blank, isNamed bool) {
	if arg.Instr().Op != summary.Box {
		return false, false
	}
	pointers := code.Aliases(arg.Arg(0))
	if len(pointers) == 0 {
		return false, false
	}
	for _, pointer := range pointers {
		for _, use := range code.Users(pointer) {
			switch in := use.Instr(); {
			case use == arg, !arg.Frame.Func.Precedes(use.Index, arg.Index):
			case in.Op == summary.Store && (use.Arg(1).Instr().Op == summary.Zero || use.Arg(1) == pointer):
			case in.Op == summary.Store && slices.Equal(use.Arg(1).Instr().Fields, []string{code.MetadataField}):
				isNamed = true
			case in.Op == summary.Box && code.Every(code.Users(use), readsIdentity): // client.ObjectKeyFromObject(gadget)
			default:
				return false, false
			}
		}
	}
	return true, isNamed
}

func readsIdentity(call code.Step) bool { return library.ReadsOnlyIdentity(call.Instr().Name) }

func sideTaken(s *eval.State, branch code.Step, cond *eval.Val) flow.Guard {
	if holds, _ := s.Truth(cond); holds {
		return flow.Guard{Branch: branch}
	}
	return flow.Guard{Branch: branch, Taken: 1}
}

// errorTested returns the error that a guard tests, if any, and whether it is passed only when that is set.
func errorTested(g flow.Guard) (err code.Step, isSet bool) {
	cond, holds := unnegated(g)
	switch in := cond.Instr(); {
	case g.Branch.Instr().Op != summary.If:
	case cond.Role() == library.TestError: // apierrors.IsConflict(err)
		return cond.Arg(0), holds
	case in.Op == summary.BinOp && cond.Arg(0).Type().IsError() && cond.Arg(1).Instr().Op == summary.Zero: // err != nil
		return cond.Arg(0), holds == (in.Name == "!=")
	}
	return code.Step{}, false
}

// unnegated returns a guard's condition without its negations, and whether that holds.
func unnegated(g flow.Guard) (cond code.Step, holds bool) {
	cond, holds = g.Cond(), g.Taken == 0
	for cond.Instr().Op == summary.UnOp && cond.Instr().Name == "!" {
		cond, holds = cond.Arg(0), !holds
	}
	return cond, holds
}

// Causes reports whether a step lies behind a test for the error.
func (f *Failure) Causes(at code.Step) bool {
	return slices.ContainsFunc(at.Chain(f.r.Top), func(step code.Step) bool {
		return slices.ContainsFunc(f.tests, func(test flow.Guard) bool { return liesBehind(step, test) })
	})
}

func liesBehind(at code.Step, test flow.Guard) bool {
	if at.Frame != test.Branch.Frame {
		return false
	}
	function := at.Frame.Func
	side := function.Blocks[test.Branch.Instr().Block].Succs[test.Taken]
	return len(function.Blocks[side].Preds) == 1 && function.Graph().Dominates(side, int(at.Instr().Block))
}

// IsNoticed reports whether the function of Exit looks at the error at all, if only to log it.
func (f *Failure) IsNoticed() bool {
	_, errs := code.Results(f.start.Chain(f.Exit.Frame)[0])
	return slices.ContainsFunc(errs, func(err code.Step) bool { return len(code.Users(err)) > 0 })
}

func (f *Failure) lastTest() flow.Guard {
	for _, test := range slices.Backward(f.tests) {
		if test.Branch.Frame == f.Exit.Frame {
			return test
		}
	}
	return flow.Guard{}
}

// ReturnsOtherError reports whether Exit returns an error variable, which the failure was not assigned to.
func (f *Failure) ReturnsOtherError() bool {
	last := len(f.Exit.Args()) - 1
	if last < 0 || !f.Exit.Arg(last).Type().IsError() {
		return false
	}
	function := f.Exit.Frame.Func
	returned := f.Exit.Frame.At(function.Result(f.Exit.Index, last))
	if returned.Instr().Op == summary.Extract {
		returned = returned.Arg(0)
	}
	isVariable := func(v code.Step) bool { return v.Type().IsError() && v.Instr().Op != summary.Zero }
	// return reconciled(), or return finish(err)
	if returned.Instr().IsCall() && function.Precedes(f.start.Chain(f.Exit.Frame)[0].Index, returned.Index) {
		return slices.ContainsFunc(returned.Args(), isVariable)
	}
	return returned.Instr().Op != summary.Zero
}

// FailsAnyway reports whether the function of Exit meets an error also when the request succeeds.
func (f *Failure) FailsAnyway() bool {
	test, sides := f.lastTest(), map[flow.Guard]bool{}
	success := f.r.After(f.start, eval.Query{Branch: func(s *eval.State, at code.Step, cond *eval.Val, _ bool) {
		if at == test.Branch {
			sides[sideTaken(s, at, cond)] = true
			s.End()
		}
	}}, func(Work) bool { return true })
	return !success.Stopped && len(sides) == 1 && sides[test]
}

// Handler returns the call at which the failure of a request stops being simply returned: the request
// itself, or one of the calls that lead to it. It is zero if the reconcile returns the error.
func (r *Reconcile) Handler(request code.Step, reason string) code.Step {
	for _, call := range slices.Backward(request.Chain(r.Top)) {
		if !r.passesOn(call.Site(), reason) {
			return call
		}
	}
	return code.Step{}
}

// passesOn reports whether a function, whoever calls it, answers the failure of one of its calls with an error
// that its callers cannot tell from others, or with that same one.
func (m *Questions) passesOn(site code.Site, reason string) bool {
	type key struct {
		code.Site
		reason string
	}
	return code.Memo(m.Code, key{site, reason}, func() bool {
		call := m.RootRef(site)
		if call.Instr().Mode != summary.Now || call.Role() == library.Retry {
			return call.Instr().Mode == summary.Now && isReturned(call)
		}
		s := m.Machine.Begin(eval.Query{
			Steps:  ContinuationSteps,
			Smooth: true,
			Enter: func(_ *eval.State, callee *code.Frame, args []*eval.Val, _ bool) bool {
				return callee.Caller != call && slices.ContainsFunc(args, func(arg *eval.Val) bool {
					return arg.Is(eval.Injected)
				})
			},
			Call: func(_ *eval.State, next *eval.Call) {
				if next.At == call {
					next.Fail = m.Machine.Error(reason)
				} else if isRequest(next.At) && !next.Status && !code.IsDeferred(next.At, call.Frame) {
					m.Machine.Stop() // the work goes on
				}
			},
		})
		outcomes := m.Machine.Resume(s, call, call.Frame)
		return !m.Machine.Cut && code.Every(outcomes, func(o eval.Outcome) bool {
			return o.Err().Is(eval.Injected) || o.IsSet(o.Err()) && !o.Err().Mentions(isRecognisable)
		})
	})
}

// isReturned reports whether the error of a call is returned, as it is or wrapped.
func isReturned(call code.Step) bool {
	return slices.ContainsFunc(code.Users(call), func(use code.Step) bool {
		return use.Instr().Op == summary.Return || use.Role() == library.WrapError && isReturned(use)
	})
}

// isRecognisable reports whether an error is a sentinel, or of a type that callers may look for.
func isRecognisable(err *eval.Val) bool {
	return err.Op == eval.Box || err.Op == eval.Cell && err.Name != ""
}
