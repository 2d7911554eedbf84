package tombstone

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/filters"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "tombstone", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, handler := range pass.Controllers.DeleteHandlers() {
		if filters.About(pass.Operator).GetsTombstones(handler) && !reportPanics(pass, handler) {
			reportSkip(pass, handler)
		}
	}
}

func reportPanics(pass *check.Pass, handler controllers.DeleteHandler) (reported bool) {
	events := filters.About(pass.Operator)
	assertions := events.Assertions(handler.Object)
	for _, assertion := range assertions {
		// if _, ok := obj.(*corev1.Pod); !ok { obj.(cache.DeletedFinalStateUnknown) ... }
		isFallback := slices.ContainsFunc(assertions, func(other filters.Assertion) bool {
			return code.RunsBefore(other.Step, assertion.Step) && !other.IsForTombstonePointer()
		})
		if !assertion.Panics() || assertion.HoldsForTombstone() || isFallback ||
			events.IsScreened(handler.Object, assertion) {
			continue
		}
		// The type as written keeps a generic handler to one finding.
		written := assertion.Written()
		finding := pass.Report(assertion.Step, written.Name, "after a missed delete the informer passes a "+
			"DeletedFinalStateUnknown, and this assertion to %s panics; unwrap the tombstone and check the assertion",
			code.TypeName(written))
		explain(finding, handler, assertion.Step)
		reported = true
	}
	return reported
}

func reportSkip(pass *check.Pass, handler controllers.DeleteHandler) {
	skip, skips := filters.About(pass.Operator).SkipsTombstone(handler.Object)
	if pass.Yes(skips) {
		finding := pass.Report(skip.Test, "skipped", "after a missed delete the informer passes a "+
			"DeletedFinalStateUnknown, which fails here, so that deletion is ignored; unwrap the tombstone first")
		explain(finding.Note(skip.Work, "this is left out"), handler, skip.Test)
	}
}

func explain(finding *check.Finding, handler controllers.DeleteHandler, test code.Step) {
	const unwrap = "if $tombstone, ok := $obj.(${k8s.io/client-go/tools/cache}.DeletedFinalStateUnknown); ok {\n" +
		"$obj = $tombstone.Obj\n}"
	finding.Note(handler.At, "the informer is given the handler here").Via(test, handler.Object.Frame)
	for _, shape := range []string{"$obj:name.($_)", "$_($obj:name)"} {
		finding.Offer("Unwrap the tombstone", check.Rewrite{At: test.Pos(), Match: shape, Before: unwrap})
	}
}
