package generationpredicate

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/fields"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/question/references"
)

// reportWait reports a reconcile that leaves its work undone, and asks for no other, until a part of
// the object changes, when the filter drops that update.
func (f filter) reportWait() bool {
	if f.controller.IsPeriodic() {
		return false
	}
	if !f.watch.Primary {
		primary, known := f.controller.Primary()
		return known && !primary.Is(f.kind) && f.reportStatus()
	}
	reported := f.reportOwnUpdate("Finalizers", "its finalizer") || f.reportOwnUpdate("Labels", "a label") ||
		f.reportOwnUpdate("Annotations", "an annotation") || f.reportAnnotation() || f.reportPause()
	if f.isWritten() {
		return reported || f.reportOwnStatus()
	}
	return reported || f.reportStatus()
}

// isWritten reports whether the status of the kind may be the controller's own to write.
func (f filter) isWritten() bool {
	return f.Kinds.IsOwn(f.kind) || slices.ContainsFunc(f.controller.Trees, func(tree *code.Tree) bool {
		r := progress.Of(f.Operator, f.controller, tree)
		return slices.ContainsFunc(r.Requests(), func(work progress.Work) bool {
			written := r.KindsOf(work)
			return (work.Status || work.Helper) && (written.Has(f.kind) || written.Open)
		})
	})
}

// dropsOnly returns where the filter drops an update of a part. A filter that passes no change of the spec
// either is there for other events.
func (f filter) dropsOnly(part string) (code.Step, bool) {
	drops := f.drops(part)
	return drops.At, drops.IsYes() && f.passesNewGeneration()
}

// undone returns a write that some object leads to, and the one that the reconcile waits with does not.
func undone(r *progress.Reconcile, read code.Step, waiting *progress.Continuation) (code.Step, *progress.Continuation) {
	other := r.IfFinds(read, progress.Object{}, func(work progress.Work) bool {
		return work.Writes && !waiting.Does(work)
	})
	if beyond := other.Beyond(waiting); len(beyond) > 0 {
		return beyond[0].At, other
	}
	return code.Step{}, other
}

func (f filter) reportUndone(dropped, read, work code.Step, message string) *check.Finding {
	return f.report(dropped, message).Note(read, "the %s is read here", f.kind.Name).Note(work,
		"this work is left undone")
}

// reportStatus reports a reconcile that needs a status which another controller writes.
func (f filter) reportStatus() bool {
	dropped, ok := f.dropsOnly("Status")
	if !ok || references.WatchesPartsOf(f.controller, f.kind) {
		return false
	}
	for read, r := range f.reads() {
		waiting := r.IfFinds(read, progress.Object{Empty: []string{"Status"}}, nil)
		if !f.Yes(waiting.NeverRetries()) {
			continue
		}
		work, other := undone(r, read, waiting)
		// widget.Status.Ready = deployment.Status.ReadyReplicas > 0
		mirrors := slices.IndexFunc(other.Edits, func(edit progress.Edit) bool {
			return edit.Part == "Status" && !waiting.Makes(edit)
		})
		savesMirror := mirrors >= 0 && len(waiting.Writes()) > 0
		if !work.Valid() && savesMirror && fields.Of(f.Operator, f.controller).UsesStatus(f.kind) {
			work = other.Edits[mirrors].At
		}
		if work.Valid() {
			f.reportUndone(dropped, read, work,
				"the filter drops changes to the status of a %s, but Reconcile stops with "+
					"no requeue until that status is set; pass status changes too")
			return true
		}
	}
	return false
}

func (f filter) reportAnnotation() bool {
	dropped, ok := f.dropsOnly("Annotations")
	if !ok {
		return false
	}
	for read, r := range f.reads() {
		waiting := r.IfFinds(read, progress.Object{Empty: []string{"Annotations"}}, func(work progress.Work) bool {
			return work.Writes && !work.Deferred && !work.Status
		})
		if !f.Yes(waiting.EndsIdle()) {
			continue
		}
		// A status that is written with the work as well as without it does not say that the reconcile waits.
		work, _ := undone(r, read, waiting)
		if work.Valid() && !slices.ContainsFunc(waiting.Writes(), func(write progress.Work) bool {
			return !write.Deferred && code.OnOnePath(write.At, work)
		}) {
			f.reportUndone(dropped, read, work,
				"the filter drops changes to the annotations of a %s, but Reconcile stops "+
					"with no requeue until one is set; add AnnotationChangedPredicate with Or")
			return true
		}
	}
	return false
}

// reportPause reports a reconcile that does nothing for as long as its object has some annotation.
func (f filter) reportPause() bool {
	dropped, ok := f.dropsOnly("Annotations")
	if !ok {
		return false
	}
	for read, r := range f.reads() {
		held := r.IsHeldBy(read, "Annotations")
		if !held.IsYes() {
			continue
		}
		// An annotation that the reconcile sets itself marks finished work.
		free := r.IfFinds(read, progress.Object{Empty: []string{"Annotations"}}, nil)
		if len(free.Writes()) > 0 && !free.Changes("Annotations") {
			finding := f.reportUndone(dropped, read, free.Writes()[0].At,
				"Reconcile stops with no requeue while a %s has "+
					"some annotation, but the filter drops the update that removes it; "+
					"add AnnotationChangedPredicate with Or")
			finding.Note(held.At, "the annotation is tested here").Severity = check.Warning
			return true
		}
	}
	return false
}

// reportOwnUpdate reports a pass that saves a part of its object's metadata, and counts on the event of that write.
func (f filter) reportOwnUpdate(part, addition string) bool {
	dropped, ok := f.dropsOnly(part)
	if !ok {
		return false
	}
	dropsStatus := f.drops(part, "Status").IsYes()
	for read, r := range f.reads() {
		first := r.IfFills(read, part, func(work progress.Work) bool {
			isOwn := r.KindsOf(work).Has(f.kind) && work.Verb != "create"
			return work.Writes && (!isOwn || work.Status && !dropsStatus)
		})
		raisesGeneration := slices.ContainsFunc(first.Edits, func(edit progress.Edit) bool {
			return edit.Part == "Spec"
		})
		if len(first.Outcomes) == 0 || raisesGeneration || !f.Yes(first.NeverRetries()) {
			continue
		}
		edit := first.Edits[slices.IndexFunc(first.Edits, func(edit progress.Edit) bool { return edit.Field == part })]
		// What comes before the edit is left out for some other reason.
		if work, _ := undone(r, read, first); work.Valid() && (part == "Finalizers" || !r.MayPrecede(work, edit.At)) {
			f.reportUndone(dropped, read, work,
				"Reconcile adds "+addition+" to a %s and stops with no requeue, but the "+
					"filter drops that update, so the work never starts; requeue or go on after the write").
				Note(edit.At, "the change that it waits for is made here")
			return true
		}
	}
	return false
}

// reportOwnStatus reports a reconcile that counts on its own status write to start the next.
func (f filter) reportOwnStatus() bool {
	dropped, ok := f.dropsOnly("Status")
	if !ok {
		return false
	}
	for read, r := range f.reads() {
		handover, handsOver := r.HandsOver(read, func(work progress.Work) bool {
			written := r.KindsOf(work)
			isWatched := slices.ContainsFunc(written.List, func(kind kinds.Kind) bool {
				return len(f.controller.WatchesOf(kind)) > 0
			})
			return isWatched || written.Open && work.Verb != "" || f.controller.Open()
		})
		if f.Yes(handsOver) {
			f.report(dropped,
				"Reconcile saves the status of a %s and stops with no requeue, but the filter drops that "+
					"update, so the next step never starts; requeue after the status write").
				Note(handover.Saved, "the status is saved here").
				Note(handover.Next, "only the next pass gets here")
			return true
		}
	}
	return false
}

// reads visits the controller's reads of the kind. Of the primary it gives only the first; later ones refresh it.
func (f filter) reads() iter.Seq2[code.Step, *progress.Reconcile] {
	return func(yield func(code.Step, *progress.Reconcile) bool) {
		for _, tree := range f.controller.Trees {
			r := progress.Of(f.Operator, f.controller, tree)
			reads := r.Views(f.kind)
			if f.watch.Primary {
				reads = reads[:min(len(r.Reads(f.kind)), 1)]
			}
			for _, read := range reads {
				if !yield(read, r) {
					return
				}
			}
		}
	}
}
