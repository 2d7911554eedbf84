package statuspredicate

import (
	_ "embed"

	"github.com/opvet/opvet/internal/adapter"
	"github.com/opvet/opvet/internal/check"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "statuspredicate", Doc: doc, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {}
