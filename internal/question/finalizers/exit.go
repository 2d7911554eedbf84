package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/question/references"
	"github.com/opvet/opvet/internal/summary"
)

// Exit is a branch, in the code that runs only during deletion, that leads away from the removal of the finalizer.
type Exit struct {
	// At is the branch, and Removal the step that it passes by.
	At, Removal code.Step
	// FindsNothing is set when it is taken because something that the deletion looked for is gone.
	FindsNothing bool
	// Awaits are the kinds of the objects whose state decides it.
	Awaits kinds.Set

	first flow.Ref
}

// Exits lists the ways round the removal of the finalizer.
func (r *Reconcile) Exits() (exits []Exit) {
	for _, removal := range r.WhileDeleting().Of(Remove) {
		if !r.IsRelease(removal) {
			continue
		}
		for _, guard := range removal.At.GuardsFrom(r.Top) {
			branch := guard.Branch
			if _, deleting := r.DeletionTest(branch); !deleting || !guard.Always || branch.Instr().Op != summary.If {
				continue
			}
			if guard.TestsError() || guard.IsLoopTest() || slices.ContainsFunc(exits, func(e Exit) bool { return e.At == branch }) {
				continue
			}
			blocks := branch.Frame.Func.Blocks
			away := blocks[blocks[branch.Instr().Block].Succs[1-guard.Taken]]
			exits = append(exits, Exit{
				At: branch, Removal: removal.At, first: branch.Frame.At(away.Start),
				FindsNothing: r.findsNothing(guard.Cond(), guard.Taken != 0), Awaits: r.kindsDeciding(guard.Cond()),
			})
		}
	}
	return append(exits, r.exitsOnNotFound()...)
}

// isOwnNamespace reports whether a request is for the namespace of the object, which cannot go before it does.
func (r *Reconcile) isOwnNamespace(request code.Step, kind kinds.Kind) bool {
	isNamespace := func(source references.Source) bool { return source.Part == references.Namespace }
	return kind.IsBuiltIn() && kind.Name == "Namespace" && request.Library().Verb == "get" &&
		code.Every(references.NameOf(r.m.Operator, request, r.Top), isNamespace)
}

// exitsOnNotFound lists the tests for NotFound that follow a failed call, and so guard no removal themselves.
func (r *Reconcile) exitsOnNotFound() (exits []Exit) {
	deleting := r.WhileDeleting()
	for _, step := range deleting.Of(Get, Delete) {
		other, isOther := r.KindOf(step.At)
		isOther = isOther && !r.isOwnNamespace(step.At, other)
		if removal := deleting.Next(step, Remove); isOther && removal != nil && r.IsRelease(removal) {
			if _, ok := r.DeletionTest(step.At); ok {
				exits = append(exits, Exit{At: step.At, Removal: removal.At, FindsNothing: true})
			}
		}
	}
	return exits
}

// Follow goes on from an exit.
func (r *Reconcile) Follow(exit Exit) *Pass {
	if !exit.first.Valid() {
		return r.IfMissing(exit.At)
	}
	return r.deleteFrom(exit.first, "")
}

// findsNothing reports whether a condition has the given value when a call, made for the deletion, has returned nil.
func (r *Reconcile) findsNothing(cond flow.Ref, holds bool) bool {
	in := cond.Instr()
	if in.Op != summary.BinOp || (in.Name == "==") != holds || cond.Arg(0).Instr().Type.Class != summary.Pointer {
		return false
	}
	call := cond.Arg(0)
	if call.Instr().Op != summary.Extract || cond.Arg(1).Instr().Op != summary.Zero {
		return false
	}
	_, deleting := r.DeletionTest(call.Arg(0))
	return deleting && call.Arg(0).Instr().IsCall()
}

// kindsDeciding returns the kinds that are read to work out a condition.
func (r *Reconcile) kindsDeciding(cond flow.Ref) (read kinds.Set) {
	inputs := map[flow.Ref]bool{}
	for input := range parts.Inputs(cond) {
		inputs[input] = true
	}
	for at := range code.Sites([]*flow.Tree{r.tree}, library.Request) {
		if !at.Library().IsRead() {
			continue
		}
		fills := at.Library().Style == library.RuntimeClient && inputs[parts.Local(at.Subject()).Root]
		returns := slices.ContainsFunc(at.Chain(r.Top), func(call flow.Ref) bool { return inputs[call] })
		if fills || returns {
			read.Merge(r.m.Requests.KindsOf(at))
		}
	}
	return read
}
