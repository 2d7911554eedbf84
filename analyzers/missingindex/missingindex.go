package missingindex

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question/startup"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingindex", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	if len(pass.Managers.All()) == 0 {
		return
	}
	ask := startup.About(pass.Operator)
	for list, tree := range ask.RequestsIn(pass.Controllers.Whole()) {
		if request, _ := pass.Requests.Of(list); request.Verb != "list" || request.Via != requests.Runtime {
			continue
		}
		keys := pass.Usage.FieldKeys(list)
		if len(keys) == 0 {
			continue
		}
		// Among several kinds, nothing says which goes with which key.
		kind, ok := pass.Requests.KindsOf(list).One()
		if !ok || pass.Managers.ManagerOf(list) == nil {
			continue
		}
		for _, key := range keys {
			switch isIndexed := ask.IsIndexed(kind, key.Name); {
			case isIndexed.IsYes():
				// A benchmark or a tool that imports the same function and does not call it may never get here.
				pass.Report(list, subject(kind, key, true), "a binary registers the index").Withdrawn = true
			case pass.Yes(ask.IsCached(list, kind)) && pass.No(isIndexed) && !ask.IsSwitchedOff(list):
				report(pass, list, kind, key).Via(list, tree.Top)
			}
		}
	}
}

func subject(kind kinds.Kind, key usage.FieldKey, isUncalled bool) string {
	if isUncalled {
		return kind.String() + " " + key.Name + " uncalled"
	}
	return kind.String() + " " + key.Name
}

func report(pass *check.Pass, list code.Step, kind kinds.Kind, key usage.FieldKey) *check.Finding {
	name := kind.Name
	if kind.Form != kinds.Typed {
		name += " (" + string(kind.Form) + ")"
	}
	uncalled := pass.Usage.UncalledIndex(kind, key.Name)
	finding := pass.Report(list, subject(kind, key, uncalled.Valid()),
		"the cache has no index %q for %s, so this List always fails; "+
			"register it with mgr.GetFieldIndexer().IndexField",
		key.Name, name)
	finding.Note(uncalled, "this would register it, but is never called")
	if key.At.Pos().Line != list.Pos().Line {
		finding.Note(key.At, "the selector is made here")
	}
	for _, index := range pass.Usage.Indexes() {
		if other, ok := index.Kinds.One(); ok && slices.Contains(index.Keys, key.Name) {
			finding.Note(index.At, "this index has the key, but is for %s %s (%s)",
				other.Version, other.Name, other.Form)
		}
	}
	return finding
}
