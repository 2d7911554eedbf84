package deletingfinalizer

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/finalizers"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "deletingfinalizer", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, reconcile := range finalizers.About(pass.Operator).Reconciles() {
		judge(pass, reconcile)
		for _, namesake := range reconcile.Namesakes() {
			judge(pass, namesake)
		}
	}
}

func judge(pass *check.Pass, reconcile *finalizers.Reconcile) {
	deleting := reconcile.WhileDeleting()
	// Where no test is to be seen, a library or a filter may keep such objects away.
	if len(deleting.Tests) == 0 {
		return
	}
	for _, add := range deleting.Of(finalizers.Add) {
		save := deleting.Next(add, finalizers.Save)
		if save == nil || reconcile.IsInitialisation(add.At) {
			continue
		}
		kind := reconcile.Kind.Name
		// A helper for several kinds has one fault.
		pass.Report(reconcile.Decider(add.At), "finalizer",
			"the finalizer is added even to a %s that is being deleted, which the API server refuses for as long as "+
				"another finalizer holds it; test the deletion timestamp first", kind).
			Note(add.At, "the finalizer is added here").Note(save.At, "this write is refused").
			Via(add.At, reconcile.Top)
	}
}
