package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/question"
)

// A finalizer's write is often left out where some later write, made for another reason, may happen to
// save it. This file tells such a write from one that is made if the finalizers have changed.

// finalizerUse is what the paths that have changed a list of finalizers go on to do.
type finalizerUse struct {
	saves []flow.Ref
	// isTested is set when a branch asks about the new list.
	isTested bool
	// flags are the branches on a value that merged paths disagree on, which may say that the list has changed.
	flags []flow.Ref
	// isMissed is set when the change is still not saved at the function's last return.
	isMissed bool
}

func (t *tracker) branch(s *eval.State, at flow.Ref, cond *eval.Val, forced bool) {
	test := cond
	if cond.Op == eval.Term && cond.Name == "!" {
		test = cond.X
	}
	// if equality.Semantic.DeepEqual(before.Status, widget.Status) { return nil }
	if isEqual, _ := s.Truth(test); isEqual && test.Name == "==" {
		for _, e := range t.compared[callBehind(at.Arg(0))] {
			if e.isPending() {
				s.Erase(e) // it has changed nothing
			}
		}
	}
	for _, trace := range s.Traces() {
		e := trace.(*edit)
		if !e.Field.IsFinalizers() || !e.isPending() {
			continue
		}
		list := s.Load(e.Object, e.Path...).Original()
		// The list is made of the old one and the name, as is the test whether that had it.
		isResult := list.Op == eval.Term && test.Op == eval.Term && test.X == list.X && test.Y == list.Y
		isNewList := func(v *eval.Val) bool { return v == list || v.Op == eval.Unknown && t.sawFinalizers[v.Ref] }
		switch {
		case isResult:
			// if controllerutil.AddFinalizer(widget, name) { ... }
			if had, _ := s.Truth(test); had == (list.Name == "add") {
				s.Erase(e)
			}
		case forced, (flow.Guard{Branch: at}).TestsError():
		case cond.Mentions(isNewList):
			e.finalizers.isTested = true
		case test.Op == eval.Unknown && !test.Ref.Valid() && mayTellOf(at, e.At):
			e.finalizers.flags = append(e.finalizers.flags, at)
		}
	}
}

// mayTellOf reports whether a branch tests a variable of a function that makes a change, or the result of one.
func mayTellOf(branch, change flow.Ref) bool {
	if call := callBehind(branch.Arg(0)); call.Valid() {
		return slices.Contains(change.Chain(nil), call)
	}
	return change.Frame.Within(branch.Frame)
}

// savedOnPurpose answers whether a change to the finalizers is saved by a write that is meant for it.
func (use *finalizerUse) savedOnPurpose() question.Answer {
	for _, write := range use.saves {
		isFlag := func(guard flow.Guard) bool { return slices.Contains(use.flags, guard.Branch) }
		if !use.isMissed || use.isTested || slices.ContainsFunc(write.GuardsFrom(nil), isFlag) {
			return question.Yes(write)
		}
	}
	return question.No
}
