package unboundedwait

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/deadlines"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "unboundedwait", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.Reconcilers() {
		for _, tree := range c.Trees {
			r := deadlines.Of(pass.Operator, c, tree)
			for _, wait := range r.Waits() {
				if !isEndless(r, wait) {
					continue
				}
				remedy := "give it a context with a timeout"
				if wait.Form == deadlines.SleepLoop {
					remedy = "bound its attempts"
				}
				finding := pass.Report(r.PlaceToBound(wait), string(wait.Form),
					"Reconcile reaches this %s with no deadline, "+
						"so it can hold a worker for ever; %s, or return RequeueAfter instead of waiting", wait.Form,
					remedy).
					Via(wait.At, tree.Top).
					Note(wait.At, "the %s", wait.Form).
					Note(c.SetUp, "the controller is set up here")
				finding.Withdrawn = !isEndless(r.UnderManagerTimeout(), wait)
			}
		}
	}
}

func isEndless(r deadlines.Reconcile, wait deadlines.Wait) bool {
	if wait.Form == deadlines.SleepLoop {
		return r.IsRepeatedEndlessly(wait)
	}
	return !r.HasDeadline(wait) && (wait.Form != deadlines.Poll || !r.GivesUp(wait) && !r.OnlyRetriesConflicts(wait))
}
