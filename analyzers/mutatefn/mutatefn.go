package mutatefn

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "mutatefn", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	ask := changes.About(pass.Operator)
	for _, upsert := range append(ask.Upserts(), ask.UnstructuredUpserts()...) {
		preset, ok := worstLost(pass, upsert)
		if !ok {
			continue
		}
		kind := kinds.NameOf(upsert.Kinds)
		finding := pass.Report(upsert.At, kind,
			"%s reads over the %s's %s, so an existing %s never gets it; set it in the mutate function",
			code.CallName(upsert.At), kind, preset.Field, kind).
			Note(preset.Set, "%s is set here", preset.Field).
			Via(upsert.At, nil)
		if preset.Value != changes.Computed {
			finding.Severity = check.Warning // it takes an edit by someone else, or a new release
		}
	}
}

// worstLost returns a preset that is never set again, a computed one if there is any.
func worstLost(pass *check.Pass, upsert changes.Upsert) (worst changes.Preset, found bool) {
	for _, preset := range upsert.Presets {
		// Beside a mutate function that does its job, these are a reference and an initial size.
		isInitial := upsert.SetsState && (preset.Value == changes.Name || preset.Value == changes.Size)
		if preset.IsImmutable || isInitial || !pass.No(preset.SetAgain) {
			continue
		}
		if preset.Value == changes.Computed {
			return preset, true
		}
		if !found {
			worst, found = preset, true
		}
	}
	return worst, found
}
