package generationpredicate

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/fields"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "generationpredicate", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		for _, w := range c.Watches {
			if !filters.IsFiltered(w) {
				continue
			}
			for _, kind := range w.Kinds.List {
				f := filter{pass, filters.About(pass.Operator), c, w, kind}
				_ = f.reportNoGeneration() || f.reportWait() || f.reportDeletion()
			}
		}
	}
}

// filter is the predicate of one watch, for one of its kinds.
type filter struct {
	*check.Pass
	events     *filters.Questions
	controller *controllers.Controller
	watch      *controllers.Watch
	kind       kinds.Kind
}

// drops asks whether no watch of the controller lets an update of these parts through, and where this one stops it.
func (f filter) drops(parts ...string) question.Answer {
	event := f.events.Update(f.kind, parts...)
	drops := f.events.Drops(f.watch, event)
	if drops.IsYes() && slices.ContainsFunc(f.controller.WatchesOf(f.kind), func(other *controllers.Watch) bool {
		return other != f.watch && (other.Primary || !f.watch.Primary) && !f.events.Drops(other, event).IsYes()
	}) {
		return question.No
	}
	return drops
}

// passesNewGeneration reports whether the filter may let an update through that raises the generation.
func (f filter) passesNewGeneration() bool {
	return !f.events.Drops(f.watch, f.events.WithNewGeneration(f.events.ContentUpdate(f.kind))).IsYes()
}

func (f filter) report(dropped code.Step, format string) *check.Finding {
	return f.Report(f.watch.At.InProject(), f.kind.String(), format, f.kind.Name).Note(dropped,
		"the update is dropped here")
}

func (f filter) reportNoGeneration() bool {
	if !f.kind.HasNoGeneration() {
		return false
	}
	drops := f.events.Drops(f.watch, f.events.ContentUpdate(f.kind))
	if !f.Yes(drops) || !f.passesNewGeneration() || !f.needsContent() {
		return false
	}
	if progress.AlwaysRequeues(f.Operator, f.controller).IsYes() {
		return false
	}
	finding := f.report(drops.At, "the filter waits for a new generation, but that of a %s stays 0, so changes to its "+
		"content never start a reconcile; compare the content or the resourceVersion instead").
		Via(f.watch.At, f.controller.Made.Frame)
	if option := filters.SoleOption(f.watch); option.Valid() {
		finding.Offer("Compare the resourceVersion", check.Rewrite{
			At:      option.Pos(),
			Match:   "$watch($args..., $b.WithPredicates($p.GenerationChangedPredicate{}))",
			Replace: "$watch($args..., $b.WithPredicates($p.ResourceVersionChangedPredicate{}))",
		})
	}
	return true
}

// needsContent reports whether the controller may care for a change that the filter drops.
func (f filter) needsContent() bool {
	uses := fields.Of(f.Operator, f.controller)
	metadata := f.events.Update(f.kind, "Labels", "Annotations", "Finalizers", "DeletionTimestamp")
	if f.events.Passes(f.watch, metadata).IsYes() {
		return uses.UsesContent(f.kind)
	}
	return !uses.OnlyLooksFor(f.kind)
}

func (f filter) reportDeletion() bool {
	if !f.watch.Primary {
		return false
	}
	drops := f.drops("DeletionTimestamp", "DeletionGracePeriodSeconds")
	if drops.IsNo() {
		return false
	}
	removes := fields.Of(f.Operator, f.controller).RemovesFinalizer(f.kind) || drops.IsYes() && f.removesByHand()
	if !removes || !f.Yes(drops) {
		return false
	}
	for read, r := range f.reads() {
		if f.Yes(r.IfFinds(read, progress.Object{}, nil).MayEndIdle()) {
			f.report(drops.At,
				"the filter drops the update that marks a %s for deletion, so its finalizer stays and it is "+
					"never deleted; pass updates with a deletion timestamp").
				Note(read, "the reconcile of a live %s can end with no requeue", f.kind.Name)
			return true
		}
	}
	return false
}

// removesByHand reports whether a deletion edits the finalizers without the library's helper:
// widget.Finalizers = without(widget.Finalizers, name)
func (f filter) removesByHand() bool {
	isByHand := func(edit progress.Edit) bool { return edit.Field == "Finalizers" && !edit.IsRemoval() }
	for read, r := range f.reads() {
		deleting := r.IfFinds(read, progress.Object{Deleting: true}, func(work progress.Work) bool {
			return work.Writes && !work.Status && r.IsOnPrimary(work)
		})
		if deleting.Stopped && slices.ContainsFunc(deleting.Edits, isByHand) {
			return true
		}
	}
	return false
}
