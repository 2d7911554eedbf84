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
		if !ok || pass.Managers.CacheOf(list, kind) == nil {
			continue
		}
		for _, key := range keys {
			if pass.No(ask.IsIndexed(kind, key.Name)) && !ask.IsSwitchedOff(list) {
				report(pass, list, kind, key).Via(list, tree.Top)
			}
		}
	}
}

func report(pass *check.Pass, list code.Step, kind kinds.Kind, key usage.FieldKey) *check.Finding {
	name := kind.Name
	if kind.Form != kinds.Typed {
		name += " (" + string(kind.Form) + ")"
	}
	finding := pass.Report(list, kind.String()+" "+key.Name,
		"the cache has no index %q for %s, so this List always fails; "+
			"register it with mgr.GetFieldIndexer().IndexField",
		key.Name, name)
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
