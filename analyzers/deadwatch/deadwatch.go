package deadwatch

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/creation"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "deadwatch", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxEvidence is how many places of one sort a finding points at.
const maxEvidence = 4

func run(pass *check.Pass) {
	for _, same := range filters.About(pass.Operator).SameSides() {
		side := same.Second.Instr().Name
		pass.Report(same.Second, side, "both objects are taken from the event's %s, so the comparison never sees a change; take one from each side", side).
			Note(same.First, "the first is taken here").
			Note(same.Comparison, "they are compared here")
	}
	for _, c := range pass.Controllers.All() {
		checkOwners(pass, c)
		checkAssertions(pass, c)
		checkCreates(pass, c)
	}
}

func checkOwners(pass *check.Pass, c *controllers.Controller) {
	for _, w := range c.Watches {
		if !pass.Controllers.FollowsControllerOnly(w) {
			continue
		}
		for _, kind := range w.Kinds.List {
			if slices.ContainsFunc(c.WatchesOf(kind), func(other *controllers.Watch) bool { return !pass.Controllers.FollowsControllerOnly(other) }) {
				continue
			}
			evidence, never := creation.About(pass.Operator).NeverControls(c, kind)
			if !never {
				continue
			}
			gets, remedy := "no owner reference", "call SetControllerReference"
			if len(evidence.Plain) > 0 {
				gets, remedy = "only a plain owner reference", "use SetControllerReference, or match every owner"
			}
			finding := pass.Report(w.At, kind.String(), "this watch follows controller references, but each %s gets %s, so changes to it never cause a reconcile; %s",
				kind.Name, gets, remedy)
			noteAll(finding, evidence.Plain, "this owner is not the controller")
			noteAll(finding, evidence.Creates, "the object is created here")
		}
	}
}

func noteAll(finding *check.Finding, places []flow.Ref, message string) {
	limit := len(finding.Related) + maxEvidence
	for _, at := range places {
		if len(finding.Related) < limit {
			finding.Note(at, "%s", message)
		}
	}
}

func checkCreates(pass *check.Pass, c *controllers.Controller) {
	kind, ok := c.Primary()
	if !ok || c.Open() || !mayRejectCreates(pass, c.Primaries()[0]) {
		return
	}
	var rejections []flow.Ref
	for _, w := range c.Watches {
		if w.Role == controllers.Channel || len(w.Predicates) == 0 {
			return
		}
		for _, watched := range w.Kinds.List {
			at, dropped := filters.About(pass.Operator).Drops(w, eventOf(pass, "Create", watched))
			if !dropped || !onlyRejects(at.Frame.Func) {
				return
			}
			rejections = append(rejections, at)
		}
	}
	// A controller that acts only on deletions has no use for what exists.
	if _, dropped := filters.About(pass.Operator).Drops(c.Primaries()[0], eventOf(pass, "Update", kind)); dropped && len(c.Watches) == 1 {
		return
	}
	noteAll(pass.Report(c.Primaries()[0].At, kind.String(), "every watch rejects create events, so after a restart no existing %s is reconciled and "+
		"changes made meanwhile are missed; let its creates through", kind.Name), rejections, "creates are rejected here")
}

// mayRejectCreates spares most controllers the evaluation of their predicates.
func mayRejectCreates(pass *check.Pass, w *controllers.Watch) bool {
	return slices.ContainsFunc(pass.Controllers.Filter(w).Leaves(), func(leaf *controllers.Predicate) bool {
		return slices.ContainsFunc(pass.Controllers.Functions(leaf, "Create").Frames, func(frame *flow.Frame) bool { return onlyRejects(frame.Func) })
	})
}

// onlyRejects reports whether a predicate's function returns false whatever it is given.
func onlyRejects(f *program.Func) bool {
	exits := f.Returns()
	return len(exits) == 1 && f.Instrs[f.Instrs[exits[0]].Args[0]].Op == summary.Zero
}

// eventOf returns an event about whose objects nothing is known.
func eventOf(pass *check.Pass, eventType string, kind kinds.Kind) filters.Event {
	return filters.Event{Type: eventType, Kind: kind, Old: pass.Code.Machine.Symbol("old content", 0), New: pass.Code.Machine.Symbol("new content", 0)}
}
