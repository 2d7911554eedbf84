package mutatefn

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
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
	for _, preset := range changes.About(pass.Operator).Presets() {
		kind, field := kinds.NameOf(preset.Kinds), eval.FieldName(preset.Path)
		pass.Report(preset.At, kind, "%s reads over the %s's %s, so an existing %s never gets it; set it in the mutate function",
			code.CallName(preset.At), kind, field, kind).
			Note(preset.Set, "%s is set here", field).
			Via(preset.At, nil)
	}
}
