package generationpredicate

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/progress"
)

// wait is a part of an object that a reconcile may stop for.
type wait struct {
	part    string
	message string
	// rulesOut reports whether work shows that the reconcile is not waiting for the part.
	rulesOut func(*progress.Reconcile, progress.Work) bool
	// confirms, if set, reports whether the whole pass looks like such a wait.
	confirms func(*progress.Continuation) bool
}

// reportWait reports a reconcile that leaves its work undone, and asks for no other, until a part of
// the object is filled in, when the filter drops the update that fills it.
func (f filter) reportWait() bool {
	if f.controller.IsPeriodic() {
		return false
	}
	if f.watch.Primary {
		return f.reportWaitFor(f.forFinalizer()) || f.reportWaitFor(forAnnotation) || f.reportOwnStatus()
	}
	primary, known := f.controller.Primary()
	return known && !primary.Is(f.kind) && f.reportWaitFor(forStatus)
}

var forStatus = wait{
	part: "Status",
	message: "the filter drops changes to the status of a %s, but Reconcile stops with no requeue until that status " +
		"is set; pass status changes too",
	rulesOut: func(*progress.Reconcile, progress.Work) bool { return false },
}

var forAnnotation = wait{
	part: "Annotations",
	message: "the filter drops changes to the annotations of a %s, but Reconcile stops with no requeue until one " +
		"is set; add AnnotationChangedPredicate with Or",
	rulesOut: func(_ *progress.Reconcile, work progress.Work) bool { return work.Writes && !work.Deferred },
	confirms: func(c *progress.Continuation) bool { return c.EndsIdle().IsYes() },
}

// forFinalizer is a pass that saves a new finalizer and does nothing that causes another event.
func (f filter) forFinalizer() wait {
	dropsStatus := f.drops("Finalizers", "Status").IsYes()
	return wait{
		part: "Finalizers",
		message: "Reconcile adds its finalizer to a %s and stops with no requeue, but the filter drops that update, " +
			"so the work never starts; requeue or go on after the write",
		rulesOut: func(r *progress.Reconcile, work progress.Work) bool {
			return work.Writes && (!r.KindsOf(work).Has(f.kind) || work.Status && !dropsStatus)
		},
		confirms: func(c *progress.Continuation) bool {
			return len(c.Writes()) > 0 &&
				slices.ContainsFunc(c.Edits, func(edit progress.Edit) bool { return edit.Field == "Finalizers" }) &&
				!slices.ContainsFunc(c.Edits, func(edit progress.Edit) bool { return edit.Part == "Spec" })
		},
	}
}

func (f filter) reportWaitFor(w wait) bool {
	// A filter that passes no change of the spec either is there for other events.
	drops := f.drops(w.part)
	if !drops.IsYes() || !f.passesNewGeneration() {
		return false
	}
	for read, r := range f.reads() {
		waiting := r.IfFinds(read, progress.Object{Empty: []string{w.part}}, func(work progress.Work) bool { return w.rulesOut(r, work) })
		if !f.Yes(waiting.NeverRetries()) || w.confirms != nil && !w.confirms(waiting) {
			continue
		}
		isUndone := func(work progress.Work) bool { return work.Writes && !waiting.Does(work) }
		undone := r.IfFinds(read, progress.Object{}, isUndone).Beyond(waiting)
		if len(undone) == 0 {
			continue
		}
		finding := f.report(drops.At, w.message).Note(read, "the %s is read here", f.kind.Name)
		for _, edit := range waiting.Edits {
			if edit.Field == w.part {
				finding.Note(edit.At, "the change that it waits for is made here")
			}
		}
		finding.Note(undone[0].At, "this work is left undone")
		return true
	}
	return false
}

// reportOwnStatus reports a reconcile that counts on its own status write to start the next.
func (f filter) reportOwnStatus() bool {
	drops := f.drops("Status")
	if !drops.IsYes() || !f.passesNewGeneration() {
		return false
	}
	for read, r := range f.reads() {
		handover, handsOver := r.HandsOver(read, func(work progress.Work) bool {
			written := r.KindsOf(work)
			isWatched := slices.ContainsFunc(written.List, func(kind kinds.Kind) bool { return len(f.controller.WatchesOf(kind)) > 0 })
			return isWatched || written.Open && work.Verb != "" || f.controller.Open()
		})
		if f.Yes(handsOver) {
			f.report(drops.At, "Reconcile saves the status of a %s and stops with no requeue, but the filter drops that "+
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
			reads := r.Reads(f.kind)
			if f.watch.Primary {
				reads = reads[:min(len(reads), 1)]
			}
			for _, read := range reads {
				if !yield(read, r) {
					return
				}
			}
		}
	}
}
