package stuckfinalizer

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/finalizers"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "stuckfinalizer", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := finalizers.About(pass.Operator)
	for _, reconcile := range questions.Reconciles() {
		neverRemoved(pass, questions, reconcile)
		if len(reconcile.WhileDeleting().Of(finalizers.Remove)) == 0 {
			continue
		}
		missingReference(pass, reconcile)
		cleanedUpAlready(pass, reconcile)
		for _, exit := range reconcile.Exits() {
			idleExit(pass, reconcile, exit)
		}
	}
}

func neverRemoved(pass *check.Pass, questions *finalizers.Questions, reconcile *finalizers.Reconcile) {
	removals := reconcile.WhileDeleting().Of(finalizers.Remove)
	isKept := func(add code.Step) bool {
		name, ok := questions.Name(add)
		removes := func(removal *finalizers.Step) bool { return questions.MayRemove(removal.At, name) }
		return ok && !slices.ContainsFunc(removals, removes)
	}
	if len(removals) > 0 && !slices.ContainsFunc(reconcile.Additions(), isKept) {
		return
	}
	fresh := reconcile.WhileNew()
	for _, add := range fresh.Of(finalizers.Add) {
		if !isKept(add.At) || fresh.Next(add, finalizers.Save) == nil {
			continue
		}
		name, _ := questions.Name(add.At)
		kind := reconcile.Kind.Name
		finding := pass.Report(add.At, kind+" "+name,
			"nothing removes the finalizer %s, so a deleted %s stays Terminating; remove it once the deletion timestamp is set",
			name, kind).Via(add.At, reconcile.Top)
		// Only a binary sees the program's other controllers.
		finding.Withdrawn = !pass.No(questions.Removal(reconcile.Kind, name))
	}
}

// missingReference reports a Get, of an object that the reconciled one refers to, that has to succeed before the finalizer goes.
func missingReference(pass *check.Pass, reconcile *finalizers.Reconcile) {
	deleting, reported := reconcile.WhileDeleting(), map[any]bool{}
	for _, get := range deleting.Of(finalizers.Get) {
		other, ok := reconcile.KindOf(get.At)
		removal := deleting.Next(get, finalizers.Remove)
		if !ok || removal == nil || !reconcile.IsRelease(removal) || !reconcile.IsReferredTo(get.At) {
			continue
		}
		// What is read only to fill the status in is not read again, and a deletion may run other tasks.
		if reconcile.IsInitialisation(get.At) || reconcile.IsOneOfSeveral(get.At) {
			continue
		}
		at, _ := code.Parting(get.At, removal.At)
		mayMake := func(create *finalizers.Step) bool {
			made, known := reconcile.KindOf(create.At)
			return get.After[create] && (!known || made.Is(other))
		}
		if reported[other] || reported[at] || slices.ContainsFunc(deleting.Of(finalizers.Create), mayMake) {
			continue
		}
		if !pass.No(reconcile.IfMissing(get.At).Does(finalizers.Remove, finalizers.Create)) {
			continue
		}
		reported[other], reported[at] = true, true
		finding := pass.Report(at, reconcile.Kind.Name+" "+other.Name,
			"if the %s is deleted first, NotFound ends every reconcile before the finalizer is removed, and the %s stays "+
				"Terminating; let the deletion go on without it", other.Name, reconcile.Kind.Name)
		finding.Note(get.At, "the %s is read here", other.Name).Note(removal.At, "the finalizer is removed here")
		// A finalizer on the other object may keep it until this one has gone.
		finding.Withdrawn = !pass.No(reconcile.Protects(other))
	}
}

// cleanedUpAlready reports a clean-up that fails once it has done its work, and so cannot be run twice.
func cleanedUpAlready(pass *check.Pass, reconcile *finalizers.Reconcile) {
	deleting := reconcile.WhileDeleting()
	for _, deletion := range deleting.Of(finalizers.Delete) {
		other, ok := reconcile.KindOf(deletion.At)
		removal := deleting.Next(deletion, finalizers.Remove)
		if !ok || removal == nil || !reconcile.IsRelease(removal) || deletion.At.Library().Verb != "delete" {
			continue
		}
		request := deletion.At
		if reconcile.IsLookedFor(request) {
			get := deleting.Last(deletion, finalizers.Get)
			if get == nil || reconcile.IsReferredTo(get.At) || !reconcile.IsSameObject(get.At, request) {
				continue
			}
			request = get.At
		}
		if _, onlyOnDeletion := reconcile.DeletionTest(request); !onlyOnDeletion || reconcile.IsInitialisation(request) {
			continue
		}
		// One that ends with no error is an idle exit.
		rest := reconcile.IfMissing(request)
		if !pass.No(rest.Does(finalizers.Remove, finalizers.Create)) || !rest.EndsIdle().IsNo() {
			continue
		}
		at, _ := code.Parting(request, removal.At)
		pass.Report(at, reconcile.Kind.Name+" "+other.Name,
			"once the %s is gone, NotFound ends every reconcile before the finalizer is removed, and the %s stays "+
				"Terminating; take NotFound for success", other.Name, reconcile.Kind.Name).
			Note(request, "this fails if the %s is gone", other.Name).Note(removal.At, "the finalizer is removed here")
	}
}

func idleExit(pass *check.Pass, reconcile *finalizers.Reconcile, exit finalizers.Exit) {
	c, kind := reconcile.Controller, reconcile.Kind.Name
	isWatched := func(awaited kinds.Kind) bool { return len(c.WatchesOf(awaited)) > 0 }
	mayBeWoken := c.Open() || c.IsPeriodic() || exit.Awaits.Open || slices.ContainsFunc(exit.Awaits.List, isWatched)
	if !exit.FindsNothing && (mayBeWoken || len(exit.Awaits.List) == 0) {
		return
	}
	rest := reconcile.Follow(exit)
	if len(rest.Of(finalizers.Remove, finalizers.Create, finalizers.Delete)) > 0 || !pass.Yes(rest.EndsIdle()) {
		return
	}
	var finding *check.Finding
	if exit.FindsNothing {
		finding = pass.Report(exit.At, kind, "when there is nothing left to clean up, the deletion ends with no error and "+
			"keeps the finalizer, so the %s stays Terminating; remove the finalizer on this path too", kind)
	} else {
		finding = pass.Report(exit.At, kind, "the deletion waits for %s objects that the controller does not watch, and asks "+
			"for no requeue, so the %s stays Terminating; watch them or requeue", exit.Awaits.List[0].Name, kind)
	}
	finding.Note(exit.Removal, "the finalizer is removed only here").Via(exit.At, reconcile.Top)
}
