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
		isSkipped := second.Skips && !second.Writes && !second.MayReread
		var finding *check.Finding
		switch {
		case isSkipped, !second.Reread.Valid() && questions.IsDecidedByEditor(retry):
			finding = pass.Report(retry.Step(), "skipped", "each attempt changes the same %s and writes only if that "+
				"changed it, so after a failed write the next attempt sees no change and reports success without "+
				"saving; read it again in each attempt, or retry only the write", kind)
		case !second.OnConflict:
			continue
		case second.Writes && !second.Refreshes && pass.Requests.CanConflict(retry.Write):
			finding = reportStale(pass, retry, second, kind)
		case retry.Creates:
			continue // the object from outside is the desired one, for when there is none
		case second.StaleMetadata.Valid() && !retry.IsOfSubresource():
			finding = pass.Report(second.StaleMetadata, "metadata", "the %s that was read again is given all the "+
				"%s of the stale copy, which undoes what the other writer changed; set only your own entries, on the "+
				"fresh object", kind, strings.ToLower(second.Field))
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
	if second.Reread.Frame.Func.ShortName() != retry.Write.Frame.Func.ShortName() {
		return finding
	}
	for _, match := range reads {
		read := check.Rewrite{At: second.Reread.Pos(), Match: match}
		write := func(object string) check.Rewrite {
			return check.Rewrite{At: retry.Write.Pos(), Match: "$_($_, " + object + ", $_...)"}
		}
		for _, same := range []string{"$fresh", "&$fresh"} {
			finding.Reword("the retry reads into a $fresh that ends with the attempt, and the next sends the "+kind+" "+
				repeats+"read into the variable from outside the retry", read, write(same))
		}
		for _, other := range []string{"&$stale", "$stale"} {
			finding.Reword("the retry reads the "+kind+" into $fresh but sends $stale, "+repeats+
				"change and write $fresh", read, write(other))
		}
	}
	return finding
}

// reads are the ways to read an object into a variable.
var reads = []string{
	"$fresh:name, $_ := $_($_...)", "$fresh:name, $_ = $_($_...)",
	"$_.Get($_, $_, &$fresh, $_...)", "$_.Get($_, $_, $fresh, $_...)",
}
