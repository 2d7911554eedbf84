package notfoundrequeue

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "notfoundrequeue", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		if c.Open() || c.IsPeriodic() {
			continue
		}
		for _, tree := range c.Trees {
			judge(pass, progress.Of(pass.Operator, c, tree))
		}
	}
}

// read is a Get that may find nothing.
type read struct {
	*check.Pass
	reconcile *progress.Reconcile
	at        code.Step
	kind      kinds.Kind
	// watches are those of the controller on the kind.
	watches []*controllers.Watch
}

// fault is a read whose NotFound leaves work undone for good.
type fault struct {
	read
	exit code.Step
	// waits is set if the reconcile stops, and unset if it goes on and writes something else.
	waits bool
}

func judge(pass *check.Pass, reconcile *progress.Reconcile) {
	var faults []fault
	var places []code.Step
	for _, get := range reconcile.Requests() {
		if get.Verb != "get" || get.Status || get.Deferred {
			continue
		}
		kind, known := reconcile.KindOfGet(get.At)
		r := read{pass, reconcile, get.At, kind, reconcile.Controller.WatchesOf(kind)}
		if !known || !r.getsNoEvent() {
			continue
		}
		if f, ok := r.fault(); ok {
			faults, places = append(faults, f), append(places, get.At)
		}
	}
	isNormal := reconcile.RunsNormally(places...)
	for _, f := range faults {
		if pass.Yes(isNormal[f.at]) {
			f.report()
		}
	}
}

// getsNoEvent reports whether the object may come later, with no event after which the read would find it.
func (r read) getsNoEvent() bool {
	if len(r.watches) == 0 {
		return r.isAwaited()
	}
	return r.usesOtherInformer() && (r.isPrimary() || r.isAwaited())
}

func (r read) isPrimary() bool {
	return slices.ContainsFunc(r.watches, func(w *controllers.Watch) bool { return w.Primary })
}

func (r read) usesOtherInformer() bool {
	isWatchedSo := slices.ContainsFunc(r.watches, func(w *controllers.Watch) bool { return r.formIn(w) == r.kind.Form })
	return !isWatchedSo && r.reconcile.ReadsManagerCache(r.at, r.kind)
}

func (r read) formIn(w *controllers.Watch) kinds.Form {
	return w.Kinds.List[slices.IndexFunc(w.Kinds.List, r.kind.Is)].Form
}

func (r read) fault() (fault, bool) {
	if !r.reconcile.Handler(r.at, progress.NotFound).Valid() || r.reconcile.FollowsOwnDeletion(r.at) {
		return fault{}, false
	}
	// An object that is one of many was there a moment ago, and has been deleted.
	mayGoOn := r.Kinds.IsOwn(r.kind) && len(r.watches) == 0 && !r.reconcile.IsInLoop(r.at)
	missing := r.ifMissing(func(work progress.Work) bool {
		return r.mayCreate(work) || !mayGoOn && r.isBeyondStatus(work)
	})
	idle := missing.NeverRetries()
	if !r.Yes(idle) || slices.ContainsFunc(missing.Returns, r.endsForLackOfOwner) {
		return fault{}, false
	}
	stops := missing.EndsIdle().IsYes() && !slices.ContainsFunc(missing.Work, r.isBeyondStatus)
	if stops && (r.isPrimary() || r.leavesWork(missing)) {
		return fault{r, idle.At, true}, !r.givesUp(missing)
	}
	return fault{r, idle.At, false}, mayGoOn && r.decidesWrite(missing)
}

// givesUp reports whether the reconcile saves a status with which no later one does anything. It does not wait for
// the object then, and a watch would not help: migration.Status.Phase = "Failed"
func (r read) givesUp(missing *progress.Failure) bool {
	primary, known := r.reconcile.Controller.Primary()
	reads := r.reconcile.Reads(primary)
	stated := slices.DeleteFunc(slices.Clone(missing.Edits), func(edit progress.Edit) bool {
		return edit.Part != "Status" || !edit.IsConstant() || !missing.Causes(edit.At)
	})
	if !known || len(reads) == 0 || len(stated) == 0 || len(missing.Writes()) == 0 {
		return false
	}
	isWork := func(work progress.Work) bool { return r.needsObject(work) && !r.reconcile.IsOnPrimary(work) }
	worksWith := func(status []progress.Edit) bool {
		return !r.reconcile.IfFinds(reads[0], progress.Object{Edited: status}, isWork).Complete().IsYes()
	}
	return !worksWith(stated) && worksWith(nil)
}

// ifMissing follows the reconcile from NotFound. Where the primary's status decides whether it is tried again, a
// primary with no status is taken: that is the one that waits.
func (r read) ifMissing(until func(progress.Work) bool) *progress.Failure {
	missing := r.reconcile.IfFails(r.at, progress.NotFound, until)
	primary, known := r.reconcile.Controller.Primary()
	isMixed := !missing.Stopped && missing.MayStop() && missing.NeverRetries().IsNo()
	if !known || !isMixed || !r.isReferenced() {
		return missing
	}
	if reads := r.reconcile.Reads(primary); len(reads) > 0 {
		return r.reconcile.IfFailsForNew(reads[0], r.at, progress.NotFound, until)
	}
	return missing
}

func (r read) mayCreate(work progress.Work) bool {
	if !work.Writes || work.Status || work.Verb == "delete" || work.Verb == "" && !work.OnFailure {
		return false
	}
	written := r.reconcile.KindsOf(work)
	return written.Open || written.Has(r.kind)
}

// isBeyondStatus reports whether work is more than saying in the status what is awaited.
func (r read) isBeyondStatus(work progress.Work) bool {
	refreshesPrimary := !work.Writes && r.reconcile.IsOnPrimary(work)
	savesPrimary := work.Verb == "update" && work.OnFailure && r.reconcile.IsOnPrimary(work) && r.isReferenced()
	return !work.Status && !work.Helper && !work.Deferred && !refreshesPrimary && !savesPrimary &&
		!r.reconcile.IsEvent(work)
}

// needsObject reports whether work is a write that is worth waiting for. Changing the missing object is none, unless
// the user has asked for that by its name.
func (r read) needsObject(work progress.Work) bool {
	return work.Writes && work.Verb != "delete" && (!r.reconcile.KindsOf(work).Has(r.kind) || r.isReferenced())
}

// leavesWork reports whether finding the object leads to a write that missing it does not.
func (r read) leavesWork(missing *progress.Failure) (leaves bool) {
	isLeft := func(work progress.Work) bool { return r.needsObject(work) && !missing.Does(work) }
	var touches, deletes bool
	found := r.reconcile.IfSucceeds(r.at, func(work progress.Work) bool {
		if work.Writes && r.reconcile.KindsOf(work).Has(r.kind) {
			touches, deletes = true, work.Verb == "delete"
		}
		if deletes {
			return true
		}
		if work.Writes || missing.Does(work) {
			leaves = isLeft(work)
			return leaves
		}
		// Whether a further read finds its object is open, so all that follows it may run.
		for later := range r.reconcile.WritesAfter(work.At) {
			if leaves = isLeft(later); leaves {
				break
			}
		}
		return leaves
	})
	r.Undecided(found.Complete())
	// An object that is to be deleted or let go of may just as well be missing.
	removes := deletes || touches && code.Every(found.Edits, progress.Edit.IsRemoval)
	return !removes && (leaves || skipsDeferredEdit(missing, found) || r.reportsWaiting(missing, found))
}

// reportsWaiting reports whether one write saves a status that says which of the two has happened.
func (r read) reportsWaiting(missing *progress.Failure, found *progress.Continuation) bool {
	saysMissing := slices.ContainsFunc(missing.Edits, func(edit progress.Edit) bool {
		return edit.Part == "Status" && missing.Causes(edit.At) &&
			slices.ContainsFunc(found.Edits, func(other progress.Edit) bool {
				return other.Field == edit.Field && other.IsStated() && !missing.Makes(other)
			})
	})
	return saysMissing && len(missing.Writes()) > 0 && r.isReferenced()
}

// skipsDeferredEdit reports whether the reconcile returns before a change that its deferred write would save.
func skipsDeferredEdit(missing *progress.Failure, found *progress.Continuation) bool {
	isSkipped := func(edit progress.Edit) bool {
		return !slices.ContainsFunc(missing.Edits, func(made progress.Edit) bool { return made.At == edit.At })
	}
	return missing.Causes(missing.Exit) && slices.ContainsFunc(found.Edits, isSkipped) &&
		slices.ContainsFunc(found.Writes(), func(work progress.Work) bool { return work.Deferred })
}

func (r read) decidesWrite(missing *progress.Failure) bool {
	// A failure that is put in the status is not taken for a default.
	if slices.ContainsFunc(missing.Edits, progress.Edit.RecordsFailure) {
		return false
	}
	found := r.reconcile.IfSucceeds(r.at, nil)
	if !r.Yes(found.Complete()) || !slices.ContainsFunc(found.Work, r.needsObject) || len(missing.Beyond(found)) > 0 {
		return false
	}
	return slices.ContainsFunc(found.Edits, func(edit progress.Edit) bool { return !missing.Makes(edit) })
}

func (f fault) report() {
	const remedy = "so nothing happens when it appears; watch it, or return RequeueAfter"
	site, subject, name := f.reconcile.OwnCallSite(f.at), f.kind.String(), f.kind.Name
	var finding *check.Finding
	switch {
	case len(f.watches) > 0:
		finding = f.Report(site, subject,
			"%s is read as %s but watched as %s, so the read can miss a new object and no "+
				"event will follow; read it as it is watched, or requeue on NotFound", name, f.kind.Form,
			f.formIn(f.watches[0]))
		finding.Note(f.watches[0].At, "the watch has an informer of its own").Severity = check.Warning
	case f.waits:
		finding = f.Report(site, subject, "a missing %s ends the reconcile with no error and no requeue, "+
			"and the controller does not watch that kind, %s", name, remedy)
	default:
		finding = f.Report(site, subject, "whether a %s exists decides what is written, "+
			"but the controller neither watches that kind nor requeues, %s", name, remedy)
		finding.Severity = check.Warning
	}
	finding.Withdrawn = filters.About(f.Operator).IsResynced(f.reconcile.Controller)
	finding.Via(f.at, f.reconcile.Top).
		Note(f.at, "the read returns NotFound").
		Note(f.exit, "Reconcile returns no error and no requeue").
		Note(f.reconcile.Controller.SetUp, "the controller is set up here")
}
