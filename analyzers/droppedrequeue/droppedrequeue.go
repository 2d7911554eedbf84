package droppedrequeue

import (
	_ "embed"
	"slices"
	"time"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "droppedrequeue", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.Reconcilers() {
		for _, tree := range c.Trees {
			for _, requeue := range controllers.RequeuesIn(tree) {
				if requeue.At.Frame.Blocks(tree.Top) && !reportNanoseconds(pass, tree.Top, requeue) {
					follow(pass, c, tree.Top, requeue)
				}
			}
			if c.SetUp.Valid() && !c.HasChannel() {
				reportSwallowed(pass, c, tree)
			}
		}
	}
}

func reportNanoseconds(pass *check.Pass, top *flow.Frame, requeue controllers.Requeue) bool {
	for _, origin := range pass.Code.LocalOrigins(requeue.After.Whole()) {
		if in := origin.Instr(); in.Op == summary.Const && in.Int > 0 && in.Int < int64(time.Millisecond) && in.Owner == "" && origin.Frame == requeue.At.Frame &&
			!progress.About(pass.Operator).AnswersNoRealError(requeue.At, top) {
			pass.Report(requeue.At, "nanoseconds", "RequeueAfter is %d nanoseconds, so there is no delay and the object is reconciled in a hot loop; "+
				"multiply it by a unit such as time.Second", in.Int)
			return true
		}
	}
	return false
}

// The marks of a path on which the Result has been returned, with an error and without.
const (
	besideError = 1 << iota
	returned
)

// follow sees what becomes of a Result on its way to Reconcile's return.
func follow(pass *check.Pass, c *controllers.Controller, top *flow.Frame, requeue controllers.Requeue) {
	chain := requeue.At.Chain(top)
	course := progress.About(pass.Operator).After(requeue.At, top, eval.Query{Return: func(s *eval.State, at flow.Ref, results []*eval.Val) {
		if !slices.ContainsFunc(chain, func(call flow.Ref) bool { return call.Frame == at.Frame }) {
			return
		}
		result := slices.IndexFunc(at.Args(), func(arg flow.Ref) bool {
			return arg.Type().Named == library.Result && arg.Type().Class == summary.Struct
		})
		asks := result >= 0 && results[result].Op == eval.With
		switch {
		case asks && at.Frame == top && s.Marks != besideError && !isCertain(s, eval.Outcome{Return: at, Results: results}.Err()):
			pass.Code.Machine.Stop() // it arrives
		case !asks && s.Marks == 0:
			s.End()
		case asks && s.Marks == 0 && isCertain(s, eval.Outcome{Return: at, Results: results}.Err()):
			if s.Marks = besideError; !requeue.After.Valid() {
				s.End()
			}
			s.Remember(eval.Note{Topic: "return", At: at, Value: pass.Code.Machine.Number(int64(at.Index))})
		case asks && s.Marks != besideError:
			s.Marks = returned
			s.Remember(eval.Note{Topic: "return", At: at, Value: pass.Code.Machine.Number(int64(at.Frame.Depth))})
		}
	}})
	if course.Cut {
		return
	}
	asks := func(o eval.Outcome) bool { return o.Results[0] != eval.Nil }
	// The delay is lost unless some caller takes the pair apart.
	if !slices.ContainsFunc(course.Outcomes, func(o eval.Outcome) bool { return o.Marks == besideError && !isCertain(o.State, o.Err()) }) {
		for _, o := range course.Outcomes {
			if exit, ok := o.Note(nil, "return"); ok && o.Marks == besideError && asks(o) && !progress.About(pass.Operator).AnswersNoRealError(exit.At, top) {
				pass.Report(exit.At, "error", "RequeueAfter is ignored beside an error, so the retry comes by the error backoff and not after this delay; "+
					"return one or the other").Note(requeue.At, "the delay is set here").Via(exit.At, top).Note(o.Return, "Reconcile returns both")
			}
		}
	}
	if !c.SetUp.Valid() || c.HasChannel() || slices.ContainsFunc(course.Outcomes, asks) {
		return
	}
	for _, o := range course.Outcomes {
		if exit, ok := o.Note(nil, "return"); ok && o.Marks == returned && progress.IsIdle(o) && exit.At.Frame != top {
			pass.Report(exit.At.Frame.Caller, "step", "the requeue that %s asks for is dropped, and Reconcile ends with none, so nothing comes back to "+
				"the unfinished step; return the Result unless it IsZero", code.FuncName(exit.At.Frame)).
				Note(requeue.At, "the step asks for a requeue").Note(o.Return, "Reconcile returns no error and no requeue")
		}
	}
}

// isCertain reports whether an error is certainly not nil. A package-level one is taken for a sentinel.
func isCertain(s *eval.State, err *eval.Val) bool {
	return s.IsSet(err) || err.Op == eval.Content && err.X.Op == eval.Cell && err.X.Name != ""
}
