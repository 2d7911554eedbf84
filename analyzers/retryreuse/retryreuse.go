package retryreuse

import (
	_ "embed"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/question/attempts"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "retryreuse", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := attempts.About(pass.Operator)
	for _, retry := range questions.Retries() {
		second := questions.SecondAttempt(retry)
		if !pass.Yes(second.Happens) {
			continue
		}
		kind := pass.Requests.KindName(retry.Write)
		var finding *check.Finding
		switch {
		case second.Skips && !second.Writes, !second.Reread.Valid() && questions.IsDecidedByEditor(retry):
			finding = pass.Report(retry.Step(), "skipped", "each attempt changes the same %s and writes only if that "+
				"changed it, so after a failed write the next attempt sees no change and reports success without saving; "+
				"read it again in each attempt, or retry only the write", kind)
		case !second.OnConflict:
			continue
		case second.Writes && !second.Refreshes && pass.Requests.CanConflict(retry.Write):
			finding = reportStale(pass, retry, second, kind)
		case second.StaleMetadata.Valid() && !retry.IsOfSubresource():
			finding = pass.Report(second.StaleMetadata, "metadata", "the %s that was read again is given all the %s of "+
				"the stale copy, which undoes what the other writer changed; set only your own entries, on the fresh object",
				kind, strings.ToLower(second.Field))
		default:
			continue
		}
		finding.Note(retry.At, "the retry starts here").Via(retry.Write, retry.Attempt).Note(retry.Write, "the write")
	}
}

func reportStale(pass *check.Pass, retry *attempts.Retry, second attempts.SecondAttempt, kind string) *check.Finding {
	const repeats = "with the resourceVersion it had before the retry, so a conflict repeats until the retry gives up; "
	questions := attempts.About(pass.Operator)
	readsAnother := questions.ReadsWritten(retry, second.Reread)
	advice := "Get it again, from the API reader, inside the retry"
	if readsAnother {
		advice = "change and write the one that the retry reads"
	}
	finding := pass.Report(retry.Step(), "stale", "every attempt sends this %s "+repeats+advice, kind)
	if questions.FailsReconcile(retry) {
		finding.Severity = check.Note
	}
	if !readsAnother {
		return finding
	}
	finding.Note(second.Reread, "a fresh %s is read here, and not written", kind)
	if second.Reread.Frame == retry.Write.Frame {
		write := check.Rewrite{At: retry.Write.Pos(), Match: "$_($_, $stale, $_...)"}
		for _, match := range []string{"$fresh:name, $_ := $_($_...)", "$fresh:name, $_ = $_($_...)", "$_.Get($_, $_, $fresh, $_...)"} {
			finding.Reword("the retry reads the "+kind+" into $fresh but sends $stale, "+repeats+"change and write what it reads",
				check.Rewrite{At: second.Reread.Pos(), Match: match}, write)
		}
	}
	return finding
}
