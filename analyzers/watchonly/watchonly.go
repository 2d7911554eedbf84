package watchonly

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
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
		if c.IsPeriodic() {
			continue
		}
		for _, tree := range c.Trees {
			judge(pass, c, tree)
		}
	}
}

func judge(pass *check.Pass, c *controllers.Controller, tree *code.Tree) {
	memory, reconciler := copies.About(pass.Operator), code.FuncName(tree.Top)
	var judged kinds.Set
	for _, kept := range memory.Of(c, tree) {
		// One entry for each object of a kind is the controller's bookkeeping, and no configuration.
		isBookkeeping := kept.PerObject && !kept.Kind.HoldsSettings() && !memory.IsForAnotherController(kept)
		if judged.Has(kept.Kind) || isBookkeeping {
			continue
		}
		judged.List = append(judged.List, kept.Kind)
		if memory.IsRefreshedByTimer(kept) ||
			!pass.No(progress.Of(pass.Operator, c, tree).MayRequeueAfter(kept.Store)) {
			continue
		}
		pass.Report(kept.Store, reconciler+" "+kept.Kind.String(), "%s keeps a copy of %s in memory that only a watch "+
			"event refreshes, so a lost or late event leaves it wrong; return RequeueAfter on success and read "+
			"through the API reader", reconciler, kept.Kind).
			Via(kept.Store, tree.Top).
			Note(kept.Read, "it is read here").
			Note(kept.Reader, "%s relies on the copy", code.FuncName(kept.Reader.Frame)).
			Note(c.WatchesOf(kept.Kind)[0].At, "only this watch brings it up to date")
	}
}
