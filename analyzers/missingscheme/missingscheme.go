package missingscheme

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingscheme", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxOtherUses is how many further uses of the type a finding points at.
const maxOtherUses = 5

func run(pass *check.Pass) {
	type fault struct {
		scheme *usage.Scheme
		goType string
	}
	findings, others := map[fault]*check.Finding{}, map[fault]int{}
	for _, use := range pass.Usage.KindUses() {
		scheme := pass.Usage.SchemeLacking(use)
		if scheme == nil || isMeantForAnother(pass, use) {
			continue
		}
		key := fault{scheme, use.Kind.Type}
		if first := findings[key]; first != nil {
			if others[key]++; others[key] <= maxOtherUses {
				first.Note(use.At, "%s is also used here", use.Kind.Name)
			}
			continue
		}
		pkg, _ := summary.SplitName(use.Kind.Type)
		which := "the scheme used here"
		if !scheme.Made.Valid() {
			which = "client-go's default scheme"
		}
		findings[key] = pass.Report(use.At, use.Kind.String(), "%s is never added to %s, so this fails with \"no kind is registered\"; "+
			"call the AddToScheme of %s on it", use.Kind.Name, which, pkg).
			Via(use.At, use.Top).
			Note(scheme.Made, "the scheme is made here")
	}
}

// isMeantForAnother reports whether the use is in shared code that also runs with a client that knows
// the type, under a condition that may hold only for that one.
func isMeantForAnother(pass *check.Pass, use usage.Use) bool {
	return slices.ContainsFunc(use.At.GuardsFrom(use.Top), func(guard flow.Guard) bool { return !guard.TestsError() }) &&
		slices.ContainsFunc(pass.Usage.KindUses(), func(other usage.Use) bool {
			return other.At.Site() == use.At.Site() && other.Kind == use.Kind && pass.Usage.SchemeLacking(other) == nil
		})
}
