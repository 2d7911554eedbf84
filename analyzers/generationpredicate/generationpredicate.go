package generationpredicate

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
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
			if len(w.Predicates) == 0 {
				continue
			}
			for _, kind := range w.Kinds.List {
				f := filter{pass, c, w, kind}
				_ = f.reportNoGeneration() || f.reportWait() || f.reportDeletion()
			}
		}
	}
}

// filter is the predicate of one watch, for one of its kinds.
type filter struct {
	*check.Pass
	controller *controllers.Controller
	watch      *controllers.Watch
	kind       kinds.Kind
}

// drops reports whether no watch of the controller lets the event through, and where this one stops it.
func (f filter) drops(event filters.Event) (at flow.Ref, drops bool) {
	if at, drops = filters.About(f.Operator).Drops(f.watch, event); !drops {
		return at, false
	}
	for _, other := range f.controller.WatchesOf(f.kind) {
		if _, also := filters.About(f.Operator).Drops(other, event); !also && other.Role == f.watch.Role {
			return at, false
		}
	}
	return at, true
}

func (f filter) report(dropped flow.Ref, format string, args ...any) *check.Finding {
	return f.Report(f.watch.At, f.kind.String(), format, args...).Note(dropped, "the update is dropped here")
}

func (f filter) reportNoGeneration() bool {
	if !f.kind.HasGroup || !library.HasNoGeneration(f.kind.Group, f.kind.Name) {
		return false
	}
	// Everything but the metadata changes.
	event := filters.About(f.Operator).Update(f.kind)
	event.New = f.Code.Machine.Set(f.Code.Machine.Symbol("new content", 0), f.Code.Machine.Select(event.New, "ObjectMeta"), "ObjectMeta")
	dropped, drops := filters.About(f.Operator).Drops(f.watch, event)
	if !drops || !filters.About(f.Operator).Passes(f.watch, f.counted(event)) {
		return false
	}
	hearsMetadata := filters.About(f.Operator).Passes(f.watch, filters.About(f.Operator).Update(f.kind, "Labels", "Annotations", "Finalizers", "DeletionTimestamp"))
	if hearsMetadata && !f.Controllers.Uses(f.controller, f.selectsContent) || progress.About(f.Operator).AlwaysRequeues(f.controller) {
		return false
	}
	f.report(dropped, "the filter waits for a new generation, but that of a %s stays 0, so changes to its content never start a reconcile; "+
		"compare the content or the resourceVersion instead", f.kind.Name).Via(f.watch.At, f.controller.Made.Frame)
	return true
}

// counted returns the update as it would be if the kind had generations.
func (f filter) counted(event filters.Event) filters.Event {
	event.Old = f.Code.Machine.Set(event.Old, f.Code.Machine.Number(1), "ObjectMeta", "Generation")
	event.New = f.Code.Machine.Set(event.New, f.Code.Machine.Number(2), "ObjectMeta", "Generation")
	return event
}

func (f filter) selectsContent(site program.Site) bool {
	in := site.Instr()
	return in.Op == summary.FieldAddr && in.Owner == f.kind.Type && in.Name != "ObjectMeta" && in.Name != "TypeMeta"
}

func (f filter) reportDeletion() bool {
	if !f.watch.Primary {
		return false
	}
	event := filters.About(f.Operator).Update(f.kind, "DeletionTimestamp", "DeletionGracePeriodSeconds")
	if !library.HasNoGeneration(f.kind.Group, f.kind.Name) {
		event = f.counted(event)
	}
	dropped, drops := f.drops(event)
	if !drops || !f.Controllers.Uses(f.controller, f.removesFinalizer) {
		return false
	}
	for read, tree := range f.reads() {
		if slices.ContainsFunc(f.after(read, tree, progress.About(f.Operator).Alive("object"), nil).Outcomes, progress.IsIdle) {
			f.report(dropped, "the filter drops the update that marks a %s for deletion, so its finalizer stays and it is never deleted; "+
				"pass updates with a deletion timestamp", f.kind.Name).Note(read, "the reconcile of a live %s can end with no requeue", f.kind.Name)
			return true
		}
		break
	}
	return false
}

func (f filter) removesFinalizer(site program.Site) bool {
	call := site.Func.Library(site.Index)
	return call.Role == library.ChangeFinalizer && call.Text == "remove" &&
		f.Kinds.Of(f.Code.Root(site.Func).At(site.Index).Subject().Whole()).Has(f.kind)
}
