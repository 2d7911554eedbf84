package maskedconflict

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/attempts"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "maskedconflict", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := attempts.About(pass.Operator)
	for _, retry := range questions.Retries() {
		if !pass.Requests.CanConflict(retry.Write) {
			continue
		}
		conflict := questions.AfterConflict(retry)
		// Code that knows that it has a conflict may give up on it in any way.
		if !conflict.Hider.Valid() && !conflict.IsTested {
			conflict.Hider = conflict.Replacer
		}
		isDropped := conflict.Success.Valid() && retry.Alone && !conflict.IsTested
		if !conflict.Hider.Valid() && !isDropped || !pass.No(conflict.Retried) {
			continue
		}
		kind := pass.Requests.KindName(retry.Write)
		var finding *check.Finding
		if conflict.Hider.Valid() {
			finding = pass.Report(conflict.Hider, "hidden", "this error hides a conflict on the %s from the retry "+
				"around it, so nothing is retried and the conflict fails the whole pass; return the API error itself, "+
				"or wrap it with %%w", kind)
			if questions.FailsReconcile(retry) {
				finding.Severity = check.Note
			}
			if conflict.VerbStart != conflict.VerbEnd {
				edit := check.Edit{Start: conflict.VerbStart, End: conflict.VerbEnd, Text: "%w"}
				finding.Fix = &check.Fix{Message: "Wrap the error with %w", Edits: []check.Edit{edit}}
			}
		} else {
			finding = pass.Report(conflict.Success, "dropped", "after a conflict on the %s this returns nil, so "+
				"the retry ends in success with the write lost; return the error of the write", kind)
		}
		finding.Note(retry.At, "the retry waits for a conflict").
			Via(retry.Write, retry.Attempt).
			Note(retry.Write, "the write conflicts")
	}
}
