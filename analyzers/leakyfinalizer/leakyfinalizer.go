package leakyfinalizer

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/finalizers"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "leakyfinalizer", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, reconcile := range finalizers.About(pass.Operator).Reconciles() {
		deleting := reconcile.WhileDeleting()
		for _, cleanUp := range deleting.Of(finalizers.Delete, finalizers.Change, finalizers.External) {
			if _, onlyOnDeletion := reconcile.DeletionTest(cleanUp.At); !onlyOnDeletion {
				continue
			}
			left := "what it should clean up"
			kind, known := reconcile.KindOf(cleanUp.At)
			if cleanUp.Action != finalizers.External && (!known || kind.IsEvent() || reconcile.MayOwn(kind)) {
				continue
			}
			switch cleanUp.Action {
			case finalizers.Delete:
				left = "the " + kind.Name
				createdEarly(pass, reconcile, cleanUp)
			case finalizers.External:
				calledEarly(pass, reconcile, cleanUp)
			}
			releasedEarly(pass, reconcile, cleanUp, left)
		}
	}
}

// releasedEarly reports a finalizer that goes before a step of the clean-up, or whether or not that fails.
func releasedEarly(pass *check.Pass, reconcile *finalizers.Reconcile, cleanUp *finalizers.Step, left string) {
	kind, deleting := reconcile.Kind.Name, reconcile.WhileDeleting()
	removal := deleting.Next(cleanUp, finalizers.Remove)
	isTooLate := removal == nil && cleanUp.Released
	if removal == nil && (cleanUp.Released || cleanUp.Removed) {
		removal = deleting.Last(cleanUp, finalizers.Remove)
	}
	if removal == nil || !reconcile.IsRelease(removal) || reconcile.DecidesWhatStays(cleanUp, removal) {
		return
	}
	message := "if this call fails the finalizer is removed all the same, so the %s goes and %s is left behind; " +
		"remove it only once the call has succeeded"
	at, _ := code.Parting(cleanUp.At, removal.At)
	if isTooLate {
		message = "the finalizer has been removed before this call, so if it fails the %s is gone and %s is left behind; " +
			"remove the finalizer last"
	} else if rest := reconcile.IfFails(cleanUp); pass.Yes(rest.AlwaysReleases()) {
		at = rest.Dropper(at.Frame)
	} else {
		return
	}
	pass.Report(at, kind, message, kind, left).
		Note(cleanUp.At, "this step of the clean-up may fail").Note(removal.At, "the finalizer is removed here").
		Via(cleanUp.At, reconcile.Top)
}

// createdEarly reports an object that the clean-up deletes, but that can exist before the finalizer does.
func createdEarly(pass *check.Pass, reconcile *finalizers.Reconcile, cleanUp *finalizers.Step) {
	kind, _ := reconcile.KindOf(cleanUp.At)
	creates := reconcile.Creates(kind)
	if len(creates) == 0 {
		return
	}
	fresh := reconcile.WhileNew(creates...)
	for _, create := range fresh.Of(finalizers.Create) {
		created, _ := reconcile.KindOf(create.At)
		if created.Is(kind) && (create.Unsaved || fresh.Next(create, finalizers.Add) != nil) {
			pass.Report(create.At, reconcile.Kind.Name+" "+kind.Name, "the %s is created before the finalizer is saved, so "+
				"a %s that is deleted in between leaves it behind; save the finalizer first", kind.Name, reconcile.Kind.Name).
				Note(cleanUp.At, "the clean-up deletes it here").Via(create.At, reconcile.Top)
			return
		}
	}
}

// calledEarly reports work outside the cluster that the clean-up undoes, but that can come before the finalizer.
func calledEarly(pass *check.Pass, reconcile *finalizers.Reconcile, cleanUp *finalizers.Step) {
	if len(reconcile.Additions()) == 0 {
		return
	}
	fresh := reconcile.WhileWorking()
	for _, work := range fresh.Of(finalizers.External) {
		// What a deletion does too, such as logging in, leaves nothing behind.
		if !work.IsOnSameClient(cleanUp) || slices.ContainsFunc(reconcile.WhileDeleting().Steps, work.IsSameCall) {
			continue
		}
		if work.Unsaved || fresh.Next(work, finalizers.Add) != nil {
			pass.Report(work.At, reconcile.Kind.Name, "this call is made before the finalizer is saved, so a %s that is "+
				"deleted in between is never cleaned up; save the finalizer first", reconcile.Kind.Name).
				Note(cleanUp.At, "the clean-up is here").Via(work.At, reconcile.Top)
			return
		}
	}
}
