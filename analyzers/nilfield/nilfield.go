package nilfield

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/nils"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "nilfield", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := nils.About(pass.Operator)
	for _, unset := range questions.UnsetAt(nils.Dereference) {
		if unset.Source == nils.Built || !unset.IsInSpecOrStatus() || unset.IsAlwaysStored() {
			continue
		}
		// A webhook or an event handler sees every object, also those that Reconcile would turn away.
		test := questions.NilTest(unset)
		if test.IsNo() && unset.Source != nils.Delivered {
			continue
		}
		if questions.Schema(unset).IsAlwaysSet() || questions.IsDefaulted(unset) || questions.IsRejectedIfNil(unset) {
			continue
		}
		if questions.IsVariant(unset) || questions.MayBeOwn(unset) {
			continue
		}
		kind := unset.KindName()
		finding := pass.Report(unset.At, kind+" "+unset.Path,
			"the %s's %s is optional, and this use panics when it is nil; test it first", kind, unset.Path)
		finding.Note(unset.From, "the %s comes from here", kind)
		for _, call := range unset.Calls {
			finding.Note(call, "the %s is passed on here", kind)
		}
		finding.Note(test.At, "here the program allows for %s to be nil", unset.FieldName())
	}
}
