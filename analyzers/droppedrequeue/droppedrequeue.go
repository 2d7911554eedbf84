package droppedrequeue

import (
	"cmp"
	_ "embed"
	"strconv"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/progress"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "droppedrequeue", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.Reconcilers() {
		// Only where nothing else brings the key back does a lost requeue or error matter.
		needsRequeue := c.SetUp.Valid() && !c.IsPeriodic()
		for _, tree := range c.Trees {
			r := progress.Of(pass.Operator, c, tree)
			for _, requeue := range r.Requeues() {
				if !reportNanoseconds(pass, r, requeue) && !requeue.Queued {
					reportLost(pass, r, requeue, needsRequeue)
				}
			}
			for _, requeue := range pass.Controllers.Requeues(c) {
				if requeue.Queued && !requeue.At.Frame.Within(tree.Top) { // in the worker's loop
					reportNanoseconds(pass, r, requeue)
				}
			}
			if needsRequeue {
				reportSwallowed(pass, r)
				reportWorker(pass, r)
			}
		}
	}
}

func reportNanoseconds(pass *check.Pass, r *progress.Reconcile, requeue controllers.Requeue) bool {
	delays := r.BareDelays(requeue)
	if len(delays) == 0 || r.NeedsImpossibleError(requeue.At) {
		return false
	}
	what, rewrite := "RequeueAfter",
		check.Rewrite{Match: "RequeueAfter: $n", Replace: "RequeueAfter: $n * ${time}.Second"}
	if requeue.Queued {
		what, rewrite = "the delay", check.Rewrite{Match: "$add($key, $n)", Replace: "$add($key, $n * ${time}.Second)"}
	}
	for _, delay := range delays {
		count := cmp.Or(delay.Field, strconv.FormatInt(delay.Number, 10))
		finding := pass.Report(delay.At, "nanoseconds", "%s is %s nanoseconds, so there is no delay and the object is "+
			"reconciled in a hot loop; multiply it by a unit such as time.Second", what, count).
			Note(requeue.At, "the delay is used here")
		// A number in the thousands may count milliseconds.
		if rewrite.At = delay.At.Pos(); delay.InPlace && delay.Number < 1000 {
			finding.Offer("Count the delay in seconds", rewrite)
		}
	}
	return true
}

func reportLost(pass *check.Pass, r *progress.Reconcile, requeue controllers.Requeue, needsRequeue bool) {
	fate := r.FateOf(requeue)
	pass.Undecided(fate.Known)
	for _, exit := range fate.BesideError {
		if r.NeedsImpossibleError(exit.At) {
			continue
		}
		pass.Report(exit.At, "error",
			"RequeueAfter is ignored beside an error, so the retry comes by the error backoff "+
				"and not after this delay; return one or the other").
			Note(requeue.At, "the delay is set here").
			Via(exit.At, r.Top).
			Note(exit.Last, "Reconcile returns both").Severity = check.Note
	}
	if !needsRequeue || len(fate.Dropped) == 0 || r.NeedsImpossibleError(requeue.At) {
		return
	}
	if r.NeedsMissingObject(requeue.At) {
		return
	}
	for _, exit := range fate.Dropped {
		pass.Report(exit.At.Frame.Caller, "step",
			"the requeue that %s asks for is dropped, and Reconcile ends with none, "+
				"so nothing comes back to the unfinished step; return the Result unless it IsZero",
			code.FuncName(exit.At.Frame)).
			Note(requeue.At, "the step asks for a requeue").
			Note(exit.Last, "Reconcile returns no error and no requeue")
	}
}
