package nilfield

import (
	_ "embed"
	"slices"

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
	uses := slices.DeleteFunc(questions.UnsetAt(nils.Dereference), func(unset nils.Unset) bool {
		return !isOptional(questions, unset)
	})
	isHarmless := func(unset nils.Unset) bool {
		return questions.IsDefaulted(unset) || questions.IsRejectedIfNil(unset) || questions.IsVariant(unset) ||
			questions.MayBeOwn(unset) || slices.ContainsFunc(uses, unset.IsKeptOutBy)
	}
	for unset, harmless := range questions.Judged(uses, isHarmless) {
		kind := unset.KindName()
		finding := pass.Report(unset.At, kind+" "+unset.Path,
			"the %s's %s is optional, and this use panics when it is nil; test it first", kind, unset.Path)
		finding.Note(unset.From, "the %s comes from here", kind)
		for _, call := range unset.Calls {
			finding.Note(call, "the %s is passed on here", kind)
		}
		finding.Note(questions.NilTest(unset).At, "here the program allows for %s to be nil", unset.FieldName())
		finding.Withdrawn = harmless
	}
}

// isOptional reports whether there is evidence that an object from the cluster may lack the field where it is used.
func isOptional(questions *nils.Questions, unset nils.Unset) bool {
	if unset.Source == nils.Built || !unset.IsInSpecOrStatus() || unset.IsAlwaysStored() ||
		questions.Schema(unset).IsAlwaysSet() {
		return false
	}
	// A webhook or an event handler sees every object, also those that Reconcile would turn away.
	isEvident := unset.Source == nils.Delivered || questions.NilTest(unset).IsYes()
	// That a CRD allows nil is no evidence: a webhook or another controller may be what fills the field in.
	return isEvident && (!unset.IsTied || questions.IsFreeToOmit(unset))
}
