package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Protects asks whether the program has a finalizer or a webhook that may keep objects of a kind for as long as
// a reconciled object needs them. A finalizer that goes without a look at the reconciled kind does not.
func (r *Reconcile) Protects(kind kinds.Kind) question.Answer {
	holders := slices.DeleteFunc(slices.Clone(r.m.Reconciles()), func(other *Reconcile) bool { return !other.Kind.Is(kind) })
	for _, edit := range r.m.edits() {
		if !r.m.changeBy(edit).adds {
			continue
		}
		held := r.m.kindsAt(edit.Arg(0))
		isRunBy := func(other *Reconcile) bool { return r.m.Controllers.RunBy(other.Controller)[edit.Frame.Func] }
		if held.Has(kind) && (!slices.ContainsFunc(holders, isRunBy) || slices.ContainsFunc(holders, r.mayBeAwaitedBy)) {
			return question.Yes(edit)
		}
	}
	return r.m.vetoesDeletion(kind)
}

// vetoesDeletion asks whether a webhook reads other objects before it lets one of the kind be deleted.
func (m *Questions) vetoesDeletion(kind kinds.Kind) question.Answer {
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if _, method := summary.SplitName(f.Name); method != library.ValidateDelete || m.Reaches(f)&program.Reads == 0 {
				continue
			}
			for at := range parts.Instructions(m.Root(f)) {
				if admitted, ok := m.Kinds.OfType(at.Type()); ok && admitted.Is(kind) {
					return question.Yes(at)
				}
			}
		}
	}
	return question.No
}

func (r *Reconcile) mayBeAwaitedBy(holder *Reconcile) bool {
	for at := range code.Sites([]*flow.Tree{holder.tree}, library.Request) {
		if at.Library().Verb == "list" && r.mayBePrimary(r.m.Requests.KindsOf(at)) {
			return true
		}
	}
	// It may count its dependents in memory, or in its status.
	isFed := func(w *controllers.Watch) bool { return w.Role != controllers.Owns }
	waits := func(exit Exit) bool { return !exit.FindsNothing && parts.DependsOn(exit.At.Arg(0), readsStatus) }
	return slices.ContainsFunc(holder.Controller.WatchesOf(r.Kind), isFed) || slices.ContainsFunc(holder.Exits(), waits)
}

func readsStatus(value flow.Ref) bool { return parts.Local(value).InStatus() }
