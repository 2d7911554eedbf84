package statusloop

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
	"github.com/opvet/opvet/internal/question/filters"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "statusloop", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

var loops = map[changes.Novelty]string{
	changes.Counter:     "each reconcile adds to the %s's %s, and the update starts the next one, for ever",
	changes.Alternation: "each reconcile gives the %s's %s two values in turn, and the updates start the next one, for ever",
	changes.Timestamp:   "each reconcile writes the time to the %s's %s, and the update starts another whenever a reconcile takes a second or more",
}

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		kind, ok := c.Primary()
		if !ok {
			continue
		}
		for _, tree := range c.Trees {
			if churn, ok := changes.About(pass.Operator).Churn(tree, kind); ok {
				report(pass, c, kind, churn, tree.Top)
			}
		}
	}
}

func report(pass *check.Pass, c *controllers.Controller, kind kinds.Kind, churn changes.Churn, top *flow.Frame) {
	field := eval.FieldName(churn.Path)
	for _, w := range c.Primaries() {
		if pass.Yes(filters.About(pass.Operator).PassesChange(w, kind, churn.Path)) {
			pass.Report(churn.Write, kind.String(), loops[churn.Novelty]+"; filter out status updates, or write only on a real change", kind.Name, field).
				Note(churn.Change, "%s is set here", field).
				Via(churn.Write, top).
				Note(w.At, "this watch passes the update")
			return
		}
	}
}
