package deadwatch

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/creation"
	"github.com/opvet/opvet/internal/question/filters"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "deadwatch", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	checkSides(pass)
	for _, c := range pass.Controllers.All() {
		checkOwners(pass, c)
		checkCallbacks(pass, c)
		checkCreates(pass, c)
	}
}

func checkSides(pass *check.Pass) {
	for _, same := range filters.About(pass.Operator).SameSides() {
		finding := pass.Report(same.Second, same.Side, "both objects are taken from the event's %s, so the comparison "+
			"never sees a change; take one from each side", same.Side).
			Note(same.First, "the first is taken here").
			Note(same.Comparison, "they are compared here")
		other := map[string]string{"ObjectOld": "ObjectNew", "ObjectNew": "ObjectOld"}[same.Side]
		// Equality has no direction, so it does not matter which of the two was meant to be the old one.
		read := same.First
		if other == "ObjectNew" {
			read = same.Second
		}
		if filters.IsOnlyCompared(read, same.Comparison) {
			finding.Offer("Take one object from "+other,
				check.Rewrite{At: read.Pos(), Match: "$e." + same.Side, Replace: "$e." + other})
		}
	}
}

func checkOwners(pass *check.Pass, c *controllers.Controller) {
	for _, w := range c.Watches {
		if !pass.Controllers.FollowsControllerOnly(w) {
			continue
		}
		for _, kind := range w.Kinds.List {
			others := slices.DeleteFunc(slices.Clone(c.WatchesOf(kind)), pass.Controllers.FollowsControllerOnly)
			if slices.ContainsFunc(others, filters.About(pass.Operator).MayFollowOwners) {
				continue
			}
			owners := creation.About(pass.Operator).OwnersOf(c, kind)
			// A watch that goes by names or labels may be the one for objects that get no owner at all.
			isMeantAsOwned := len(owners.Plain) > 0 && len(owners.Creates) > 0
			if len(owners.Plain)+len(owners.Creates) == 0 || len(others) > 0 && !isMeantAsOwned {
				continue
			}
			if !pass.No(owners.Controlled) {
				continue
			}
			gets, remedy := "no owner reference", "call SetControllerReference"
			if len(owners.Plain) > 0 {
				gets, remedy = "only a plain owner reference", "use SetControllerReference, or match every owner"
			}
			harm := "changes to it never cause a reconcile"
			if len(others) > 0 {
				harm = "it never reconciles the owner"
			}
			finding := pass.Report(w.At.InProject(), kind.String(),
				"this watch follows controller references, but each %s gets %s, "+
					"so %s; %s", kind.Name, gets, harm, remedy)
			noteAll(finding, owners.Plain, "this owner is not the controller")
			noteAll(finding, owners.Creates, "the object is created here")
			offerControllerReference(finding, owners)
		}
	}
}

// offerControllerReference makes the primary the controller, where one call gives the objects their only owner.
func offerControllerReference(finding *check.Finding, owners creation.Owners) {
	if owners.Sole.Valid() {
		finding.Offer("Make the owner the controller", check.Rewrite{
			At: owners.Sole.Pos(), Match: "$p.SetOwnerReference($args...)",
			Replace: "$p.SetControllerReference($args...)",
		})
	}
}

// shownPlaces is how many places of one sort a finding points at.
const shownPlaces = 4

func noteAll(finding *check.Finding, places []code.Step, message string) {
	limit := len(finding.Related) + shownPlaces
	for _, at := range places {
		if len(finding.Related) < limit {
			finding.Note(at, "%s", message)
		}
	}
}

func checkCreates(pass *check.Pass, c *controllers.Controller) {
	kind, ok := c.Primary()
	if !ok || c.Open() || c.IsPeriodic() {
		return
	}
	events, primary := filters.About(pass.Operator), c.Primaries()[0]
	var rejections []code.Step
	for _, w := range slices.Concat(c.Primaries(), c.Watches) {
		for _, watched := range w.Kinds.List {
			rejects := events.RejectsCreates(w, watched)
			if !pass.Yes(rejects) {
				return
			}
			rejections = append(rejections, rejects.At)
		}
	}
	// A controller that acts only on deletions has no use for what exists.
	if len(c.Watches) == 1 && events.Drops(primary, events.AnyEvent("Update", kind)).IsYes() {
		return
	}
	finding := pass.Report(primary.At.InProject(), kind.String(),
		"every watch rejects create events, so after a restart no existing "+
			"%s is reconciled and changes made meanwhile are missed; let its creates through", kind.Name)
	finding.Severity = check.Warning
	noteAll(finding, rejections, "creates are rejected here")
}
