package lostwrite

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "lostwrite", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, loss := range changes.About(pass.Operator).Losses() {
		if loss.Cause.OfPatchBase() {
			continue
		}
		kind, field := kinds.NameOf(loss.Kinds), eval.FieldName(loss.Path)
		finding := pass.Report(loss.At, kind, "%s", message(loss, kind, field))
		switch loss.Cause {
		case changes.NeverSaved:
			finding.Note(loss.Evidence, "the %s is read here", kind)
		case changes.Replaced:
			finding.Note(loss.Change, "this Update changes nothing")
		default:
			finding.Note(loss.Change, "%s is changed here", field).Note(loss.Evidence, "this write no longer has the change")
		}
		finding.Via(loss.Change, nil).Via(loss.At, nil)
	}
}

func message(loss changes.Loss, kind, field string) string {
	call, change := code.CallName(loss.At), "the change to the "+kind+"'s "+field
	switch {
	case loss.Cause == changes.NeverSaved:
		return change + " is never saved, so the API server keeps the old list; follow it with Update or Patch"
	case loss.Cause == changes.Replaced:
		return "Get overwrites the " + kind + "'s desired " + field + ", so Update sends back what is already there; read into another variable"
	case loss.Cause == changes.Overwritten && call == "Get":
		return "Get overwrites " + change + " before it is saved; make the change after the Get"
	case loss.Cause == changes.Overwritten:
		return "the reply to " + call + " overwrites " + change + " before it is saved; make the change after this call"
	case loss.Path[0] == library.StatusField:
		return call + " ignores the status, so " + change + " is lost; save it with a status write before any other"
	}
	return "a status write ignores " + change + ", so it is lost; save it with Update or Patch before this call"
}
