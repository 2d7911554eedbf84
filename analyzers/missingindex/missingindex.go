package missingindex

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/model"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingindex", Doc: doc, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	if len(pass.Managers()) == 0 {
		return
	}
	for list, tree := range model.Sites(pass.Whole(), library.Request) {
		if !model.ReadsObject(list) || list.Library().Verb != "list" {
			continue
		}
		keys := pass.FieldKeys(list)
		if len(keys) == 0 {
			continue
		}
		// Among several kinds, nothing says which goes with which key.
		kind, ok := pass.RequestKinds(list).One()
		if !ok || pass.CacheOf(list, kind) == nil {
			continue
		}
		for _, key := range keys {
			served := slices.ContainsFunc(pass.Indexes(), func(index model.Index) bool { return index.Serves(kind, key.Name) })
			if !served && !pass.MayBeIndexedElsewhere(kind) {
				report(pass, list, kind, key).Via(list, tree.Top)
			}
		}
	}
}

func report(pass *check.Pass, list flow.Ref, kind model.Kind, key model.FieldKey) *check.Finding {
	name := kind.Name
	if kind.Form != model.Typed {
		name += " (" + string(kind.Form) + ")"
	}
	finding := pass.Report(list, kind.String()+" "+key.Name, "the cache has no index %q for %s, so this List always fails; "+
		"register it with mgr.GetFieldIndexer().IndexField", key.Name, name)
	if key.At.Pos().Line != list.Pos().Line {
		finding.Note(key.At, "the selector is made here")
	}
	for _, index := range pass.Indexes() {
		if other, ok := index.Kinds.One(); ok && slices.Contains(index.Keys, key.Name) {
			finding.Note(index.At, "this index has the key, but is for %s %s (%s)", other.Version, other.Name, other.Form)
		}
	}
	return finding
}
