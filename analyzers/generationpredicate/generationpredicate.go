package generationpredicate

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/model"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "generationpredicate", Doc: doc, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers() {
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
	controller *model.Controller
	watch      *model.Watch
	kind       model.Kind
}

// drops reports whether no watch of the controller lets the event through, and where this one stops it.
func (f filter) drops(event model.Event) (at flow.Ref, drops bool) {
	if at, drops = f.Drops(f.watch, event); !drops {
		return at, false
	}
	for _, other := range f.controller.WatchesOf(f.kind) {
		if _, also := f.Drops(other, event); !also && other.Role == f.watch.Role {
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
	event := f.Update(f.kind)
	event.New = f.Machine.Set(f.Machine.Symbol("new content", 0), f.Machine.Select(event.New, "ObjectMeta"), "ObjectMeta")
	dropped, drops := f.Drops(f.watch, event)
	if !drops || !f.Passes(f.watch, f.counted(event)) {
		return false
	}
	hearsMetadata := f.Passes(f.watch, f.Update(f.kind, "Labels", "Annotations", "Finalizers", "DeletionTimestamp"))
	if hearsMetadata && !f.Uses(f.controller, f.selectsContent) || f.AlwaysRequeues(f.controller) {
		return false
	}
	f.report(dropped, "the filter waits for a new generation, but that of a %s stays 0, so changes to its content never start a reconcile; "+
		"compare the content or the resourceVersion instead", f.kind.Name).Via(f.watch.At, f.controller.Made.Frame)
	return true
}

// counted returns the update as it would be if the kind had generations.
func (f filter) counted(event model.Event) model.Event {
	event.Old = f.Machine.Set(event.Old, f.Machine.Number(1), "ObjectMeta", "Generation")
	event.New = f.Machine.Set(event.New, f.Machine.Number(2), "ObjectMeta", "Generation")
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
	event := f.Update(f.kind, "DeletionTimestamp", "DeletionGracePeriodSeconds")
	if !library.HasNoGeneration(f.kind.Group, f.kind.Name) {
		event = f.counted(event)
	}
	dropped, drops := f.drops(event)
	if !drops || !f.Uses(f.controller, f.removesFinalizer) {
		return false
	}
	for read, tree := range f.reads() {
		if slices.ContainsFunc(f.after(read, tree, f.Alive("object"), nil).Outcomes, model.IsIdle) {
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
		f.KindsOf(f.Root(site.Func).At(site.Index).Subject().Whole()).Has(f.kind)
}
