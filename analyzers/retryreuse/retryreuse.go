package retryreuse

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/attempts"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "retryreuse", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, retry := range attempts.About(pass.Operator).Retries() {
		if attempts.About(pass.Operator).RepeatsAfterSuccess(retry) {
			continue
		}
		second := replay(pass, retry, library.Conflict)
		onConflict := second.happens
		if !onConflict {
			second = replay(pass, retry, library.OtherReason)
		}
		kind := pass.Requests.KindName(retry.Write)
		var finding *check.Finding
		switch {
		case !second.happens || second.cut:
			continue
		case second.skips && !second.writes || !second.rereads && decidedByEditor(pass, retry):
			finding = pass.Report(retry.Step(), "skipped", "each attempt changes the same %s and writes only if that changed it, so after a failed write "+
				"the next attempt sees no change and reports success without saving; read it again in each attempt, or retry only the write", kind)
		case onConflict && second.writes && !second.refreshes && pass.Requests.CanConflict(retry.Write):
			finding = pass.Report(retry.Step(), "stale", "every attempt sends this %s with the resourceVersion it had before the retry, so a conflict repeats "+
				"until the retry gives up; Get it again, from the API reader, inside the retry", kind)
		case onConflict && second.overwrite.At.Valid() && !retry.Write.Library().Status:
			finding = pass.Report(second.overwrite.At, "metadata", "the %s that was read again is given all the %s of the stale copy, which undoes what "+
				"the other writer changed; set only your own entries, on the fresh object", kind, strings.ToLower(second.overwrite.Topic))
		default:
			continue
		}
		finding.Note(retry.At, "the retry starts here").Via(retry.Write, retry.Attempt).Note(retry.Write, "the write")
	}
}

// decidedByEditor reports whether the write depends on the result of a function value that is given the outer object.
func decidedByEditor(pass *check.Pass, retry *attempts.Retry) bool {
	if retry.Write.Library().Arg == 0 {
		return false
	}
	objects := pass.Code.LocalOrigins(retry.Write.Subject().Whole())
	isOuter := func(arg flow.Ref) bool {
		return arg.Type().Is(summary.Object) && slices.ContainsFunc(pass.Code.LocalOrigins(arg.Whole()), func(origin flow.Origin) bool {
			return !origin.Frame.Within(retry.Attempt) && slices.ContainsFunc(objects, func(object flow.Origin) bool { return object.Value == origin.Value })
		})
	}
	isEditor := func(at flow.Ref) bool {
		if at.Instr().Op != summary.CallValue || at.Type().Class != summary.Bool || !at.Frame.Within(retry.Attempt) {
			return false
		}
		callees, object := pass.Code.Callees(at), slices.IndexFunc(at.Args()[1:], isOuter)
		return object >= 0 && (callees.Open || slices.ContainsFunc(callees.Frames, func(f *flow.Frame) bool {
			return pass.Code.MayWrite(f.Func, f.Func.Params-len(at.Args()[1:])+object)
		}))
	}
	for _, guard := range retry.Write.GuardsFrom(retry.Attempt) {
		for _, source := range pass.Code.LocalSources(guard.Cond().Whole(), nil) {
			if isEditor(source.Ref) || slices.ContainsFunc(slices.Collect(source.Route()), isEditor) {
				return true
			}
		}
	}
	return false
}
