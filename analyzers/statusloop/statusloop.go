package statusloop

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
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

var loops = map[changes.NewValue]string{
	changes.Counter: "each reconcile adds to the %s's %s, and the update starts the next one, for ever",
	changes.Alternation: "each reconcile gives the %s's %s two values in turn, and the updates start the next one, " +
		"for ever",
	changes.Timestamp: "each reconcile writes the time to the %s's %s, and the update starts another " +
		"whenever a reconcile takes a second or more",
}

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		if kind, ok := c.Primary(); ok {
			for _, tree := range c.Trees {
				judge(pass, c, kind, tree)
			}
		}
	}
}

// judge reports the write that loops most surely, and of several the last.
func judge(pass *check.Pass, c *controllers.Controller, kind kinds.Kind, tree *code.Tree) {
	var worst changes.StatusWrite
	var waking *controllers.Watch
	for _, write := range changes.About(pass.Operator).NewStatusWrites(tree, kind) {
		isWeaker := worst.Value == changes.Counter && write.Value != changes.Counter
		if isWeaker || write.Recurs.IsNo() {
			continue
		}
		for _, w := range c.Primaries() {
			if pass.Yes(filters.About(pass.Operator).PassesChange(w, kind, write.Field)) && pass.Yes(write.Recurs) {
				worst, waking = write, w
				break
			}
		}
	}
	if waking == nil {
		return
	}
	finding := pass.Report(worst.At, kind.String(),
		loops[worst.Value]+"; filter out status updates, or write only on a real change", kind.Name, worst.Field).
		Note(worst.Set, "%s is set here", worst.Field).
		Via(worst.At, tree.Top).
		Note(waking.At, "this watch passes the update")
	if worst.Value != changes.Timestamp {
		finding.Severity = check.Error // it needs no slow pass, and never ends
	}
}
