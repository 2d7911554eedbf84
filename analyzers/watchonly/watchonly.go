package watchonly

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/copies"
	"github.com/opvet/opvet/internal/question/progress"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "watchonly", Doc: doc, Severity: check.Warning, OptIn: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		// A channel may well be fed by a timer.
		if c.HasChannel() {
			continue
		}
		for _, tree := range c.Trees {
			judge(pass, c, tree)
		}
	}
}

func judge(pass *check.Pass, c *controllers.Controller, tree *flow.Tree) {
	var judged kinds.Set
	for _, mirror := range copies.About(pass.Operator).Mirrors(c, tree) {
		if judged.Has(mirror.Kind) {
			continue
		}
		judged.List = append(judged.List, mirror.Kind)
		if copies.About(pass.Operator).IsRefreshedByTimer(mirror) || !pass.No(progress.Of(pass.Operator, c, tree).MayRequeueAfter(mirror.Store)) {
			continue
		}
		reconciler := code.FuncName(tree.Top)
		pass.Report(mirror.Store, reconciler+" "+mirror.Kind.String(),
			"%s keeps a copy of %s in memory that only a watch event refreshes, so a lost or late event leaves it wrong; return RequeueAfter on success and read through the API reader",
			reconciler, mirror.Kind).
			Via(mirror.Store, tree.Top).
			Note(mirror.Read, "it is read here").
			Note(mirror.Reader, "%s relies on the copy", code.FuncName(mirror.Reader.Frame)).
			Note(c.WatchesOf(mirror.Kind)[0].At, "only this watch brings it up to date")
	}
}
