package tombstone

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "tombstone", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, handler := range pass.Controllers.DeleteHandlers() {
		assertions := filters.About(pass.Operator).Assertions(handler.Object, func(fields []string) bool { return len(fields) == 0 })
		for _, assertion := range assertions {
			if !filters.Panics(assertion) || admitsTombstone(assertion.Type()) || isScreened(pass, handler, assertion) ||
				slices.ContainsFunc(assertions, func(other flow.Ref) bool { return code.RunsBefore(other, assertion) }) {
				continue
			}
			// The type as written keeps a generic handler to one finding.
			written := assertion.Instr().Type
			pass.Report(assertion, written.Name, "after a missed delete the informer passes a DeletedFinalStateUnknown, and this assertion to %s panics; "+
				"unwrap the tombstone and check the assertion", code.TypeName(written)).
				Note(handler.At, "the informer is given the handler here").
				Via(assertion, handler.Object.Frame)
		}
	}
}

func admitsTombstone(t *summary.Type) bool {
	return t.Named == library.Tombstone || t.Class == summary.Interface && len(t.Methods) == 0
}

// isScreened reports whether the assertion runs only if some function has approved of the object,
// as meta.Accessor does.
func isScreened(pass *check.Pass, handler controllers.DeleteHandler, assertion flow.Ref) bool {
	for _, guard := range assertion.GuardsFrom(handler.Object.Frame) {
		for _, source := range pass.Code.LocalSources(guard.Cond().Whole(), acceptsTombstones) {
			if source.Ref == handler.Object {
				return true
			}
		}
	}
	return false
}

func acceptsTombstones(origin flow.Origin) bool {
	return library.AcceptsTombstones(origin.Instr().Name)
}
