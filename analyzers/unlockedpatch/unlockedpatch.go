package unlockedpatch

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/patches"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "unlockedpatch", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := patches.About(pass.Operator)
	for _, c := range pass.Controllers.Reconcilers() {
		for _, list := range questions.Lists(c) {
			rival, ok := otherWriter(pass, questions, c, list)
			if !ok {
				continue
			}
			pass.Report(list.Base, "merge patch",
				"a merge patch replaces the %s's %s whole, so it undoes what another writer has changed there since the read; "+
					"add MergeFromWithOptimisticLock", list.Kind.Name, list.Path).
				Note(list.Edit, "the list is computed from its old value here").Note(list.Patch, "it is sent here").
				Note(rival, "another controller changes the same list here").
				Offer("Add the optimistic lock", check.Rewrite{
					At: list.Base.Pos(), Match: "$client.MergeFrom($base)",
					Replace: "$client.MergeFromWithOptions($base, $client.MergeFromWithOptimisticLock{})",
				})
		}
	}
}

// otherWriter reports whether something else changes the list, with the place if the program has one.
func otherWriter(pass *check.Pass, questions *patches.Questions, c *controllers.Controller, list patches.List) (code.Step, bool) {
	if list.InMetadata && pass.Settings.UnlockedPatch.Strict {
		return code.Step{}, true // finalizers and owners are there for several parties
	}
	scope := pass.Kinds.Scope(list.Kind)
	primary, known := c.Primary()
	isOther := known && !primary.Is(list.Kind)
	// Two controllers that write ServiceAccounts each have their own, as a rule.
	isPrivate := isOther && list.Kind.IsBuiltIn() && scope == kinds.Namespaced && !list.IsShared()
	if list.Path == "OwnerReferences" || isPrivate {
		return code.Step{}, false
	}
	if rival := questions.OtherWriter(c, list); pass.Yes(rival) {
		return rival.At, true
	}
	// An object that is in no namespace serves all that the controller reconciles.
	return code.Step{}, list.IsShared() || isOther && scope == kinds.ClusterScoped && !list.InMetadata
}
