package nilmap

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/nils"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "nilmap", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := nils.About(pass.Operator)
	isHarmless := func(unset nils.Unset) bool { return unset.Source != nils.Built && isFilled(questions, unset) }
	for unset, harmless := range questions.Judged(questions.UnsetAt(nils.MapWrite), isHarmless) {
		kind := unset.KindName()
		finding := pass.Report(unset.At, kind+" "+unset.Path,
			"%s, and a write to a nil map panics; make the map first if it is nil", cause(unset))
		finding.Note(unset.From, "the %s comes from here", kind)
		for _, call := range unset.Calls {
			finding.Note(call, "the %s is passed on here", kind)
		}
		offerFix(finding, unset)
		finding.Withdrawn = harmless
	}
}

// isFilled reports whether an object from the cluster has the map, as far as can be told.
func isFilled(questions *nils.Questions, unset nils.Unset) bool {
	if unset.IsNeverStored() {
		return false
	}
	// What is found by a label has been labelled, and filled, for this program.
	mayBeSelected := unset.Source == nils.Listed && (unset.IsLabels() || unset.IsData())
	isRequired := unset.IsAlwaysStored() || questions.Schema(unset).IsAlwaysSet()
	return mayBeSelected || isRequired || questions.MayBeOwn(unset)
}

func cause(unset nils.Unset) string {
	if unset.Source == nils.Built {
		return "the " + unset.KindName() + " was built without " + unset.Path
	}
	return "the " + unset.KindName() + "'s " + unset.Path + " is nil when it has no entries"
}

func offerFix(finding *check.Finding, unset nils.Unset) {
	mapType, ok := unset.MapType()
	if !ok {
		return
	}
	field := "$object." + unset.FieldName()
	for _, write := range []string{field + "[$_] = $_", "$_.Copy(" + field + ", $_)"} {
		finding.Offer("Make the map if it is nil", check.Rewrite{
			At: unset.At.Pos(), Match: write,
			Before: "if " + field + " == nil {\n" + field + " = " + mapType + "{}\n}",
		})
	}
}
