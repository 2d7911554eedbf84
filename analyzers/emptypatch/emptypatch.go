package emptypatch

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "emptypatch", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, loss := range changes.About(pass.Operator).Losses() {
		kind, field := kinds.NameOf(loss.Kinds), eval.FieldName(loss.Path)
		var fault string
		switch loss.Cause {
		case changes.SameBase:
			fault = "is the " + kind + " itself, so the patch is empty and nothing is saved"
		case changes.SharedBase:
			fault = "is a shallow copy that shares the " + kind + "'s " + field + ", so that change is not saved"
		case changes.LateBase:
			fault = "is copied after the " + kind + "'s " + field + " is changed, so that change is not saved"
		default:
			continue
		}
		pass.Report(loss.At, kind, "the base of the patch %s; take a DeepCopy before the change", fault).
			Note(loss.Change, "%s is changed here", field).
			Note(loss.Evidence, "the base is made here").
			Via(loss.At, nil)
	}
}
