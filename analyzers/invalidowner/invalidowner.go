package invalidowner

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/nils"
	"github.com/opvet/opvet/internal/question/ownership"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "invalidowner", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions, judged := ownership.About(pass.Operator), map[code.Site]bool{}
	for _, link := range questions.Links() {
		if pass.Kinds.Scope(link.Owner) != kinds.Namespaced {
			continue
		}
		isClusterScoped := pass.Kinds.Scope(link.Owned) == kinds.ClusterScoped
		if isClusterScoped {
			judged[link.At.Site()] = true
		}
		owners, owneds, known := questions.Namespaces(link)
		elsewhere, isChosen := questions.Elsewhere(link)
		if !isClusterScoped && (!known || owners == owneds) && !isChosen || questions.IsGuarded(link) {
			continue
		}
		what := "a cluster-scoped " + link.Owned.Name
		if !isClusterScoped {
			what = "a " + link.Owned.Name + " in another namespace"
		}
		if link.Owned.Name == "" {
			what = "an object in another namespace"
		}
		pass.Report(link.Chooser, link.Owner.Name+" "+link.Owned.Name,
			"a namespaced %s cannot own %s: the reference is refused, or the garbage collector cannot follow it; "+
				"use a label and a finalizer instead", link.Owner.Name, what).
			Note(link.At, "the owner is set here").Note(elsewhere, "the namespace comes from here")
	}
	withoutNamespace(pass, questions, judged)
}

// withoutNamespace reports an object that has no namespace when it is given its owner, whatever the scope of its kind.
func withoutNamespace(pass *check.Pass, questions *ownership.Questions, judged map[code.Site]bool) {
	for _, unset := range nils.About(pass.Operator).UnsetAt(nils.Owning) {
		if unset.Source != nils.Built || judged[unset.At.Site()] || questions.IsConditional(unset.At, unset.Calls) {
			continue
		}
		if owner, ok := questions.OwnerAt(unset.At); ok && pass.Kinds.Scope(owner) == kinds.Namespaced {
			pass.Report(unset.At, owner.Name+" "+unset.KindName(),
				"the %s has no namespace here, so the call refuses the namespaced %s as its owner; set the namespace first, "+
					"or use a label and a finalizer if it is cluster-scoped", unset.KindName(), owner.Name).
				Note(unset.From, "the %s is built here", unset.KindName())
		}
	}
}
