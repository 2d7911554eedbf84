package cachemutation

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "cachemutation", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, mutation := range changes.About(pass.Operator).Mutations() {
		kind := kinds.NameOf(mutation.Kinds)
		pass.Report(mutation.At, kind, "this changes the %s in an informer's cache, for every reader and without the API server; change a DeepCopy", kind).
			Note(mutation.Source, "the cache's own %s comes from here", kind).
			Via(mutation.At, nil)
	}
}
