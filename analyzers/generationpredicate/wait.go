package generationpredicate

import (
	"iter"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
)

// reportWait reports a reconcile that leaves its work undone, and asks for no other, until a part of
// the object is filled in, when the filter drops the update that fills it.
func (f filter) reportWait() bool {
	if f.controller.HasChannel() {
		return false
	}
	if !f.watch.Primary {
		primary, known := f.controller.Primary()
		return known && !primary.Is(f.kind) && f.reportWaitFor([]string{"Status"}, func(*progress.Continuation) bool { return true },
			"the filter drops changes to the status of a %s, but Reconcile stops with no requeue until that status is set; pass status changes too")
	}
	return f.reportWaitFor([]string{"ObjectMeta", "Finalizers"}, f.onlyAddsFinalizer,
		"Reconcile adds its finalizer to a %s and stops with no requeue, but the filter drops that update, so the work never starts; requeue or go on after the write") ||
		f.reportWaitFor([]string{"ObjectMeta", "Annotations"}, func(c *progress.Continuation) bool { return c.EndsIdle() && len(c.Writes()) == 0 },
			"the filter drops changes to the annotations of a %s, but Reconcile stops with no requeue until one is set; add AnnotationChangedPredicate with Or")
}

func (f filter) reportWaitFor(path []string, isWait func(*progress.Continuation) bool, message string) bool {
	dropped, drops := f.drops(filters.About(f.Operator).Update(f.kind, path[len(path)-1]))
	// A filter that passes no change of the spec either is there for other events.
	if !drops || !filters.About(f.Operator).Passes(f.watch, f.counted(filters.About(f.Operator).Update(f.kind, "Spec"))) {
		return false
	}
	for read, tree := range f.reads() {
		waiting := f.after(read, tree, f.Code.Machine.Set(progress.About(f.Operator).Alive("object"), eval.Nil, path...), nil)
		if waiting.NeverRetries() && isWait(waiting) {
			if undone := f.after(read, tree, progress.About(f.Operator).Alive("object"), waiting).Beyond(waiting); len(undone) > 0 {
				finding := f.report(dropped, message, f.kind.Name).Note(read, "the %s is read here", f.kind.Name)
				for _, edit := range waiting.Edits {
					if edit.Path == strings.Join(path, ".") {
						finding.Note(edit.At, "the finalizer is added here")
					}
				}
				finding.Note(undone[0].At, "this work is left undone")
				return true
			}
		}
		if f.watch.Primary {
			break // later reads only refresh it
		}
	}
	return false
}

// onlyAddsFinalizer reports whether a course saves a new finalizer and does nothing that causes another event.
func (f filter) onlyAddsFinalizer(course *progress.Continuation) bool {
	if !slices.ContainsFunc(course.Edits, func(edit progress.Edit) bool { return edit.Path == "ObjectMeta.Finalizers" }) {
		return false
	}
	_, dropsStatus := f.drops(filters.About(f.Operator).Update(f.kind, "Finalizers", "Status"))
	writes := course.Writes()
	return len(writes) > 0 && !slices.ContainsFunc(writes, func(w progress.Work) bool {
		return w.At.Role() != library.Request || !f.Requests.KindsOf(w.At).Has(f.kind) || w.At.Library().Status && !dropsStatus
	}) && !slices.ContainsFunc(course.Edits, func(edit progress.Edit) bool { return strings.HasPrefix(edit.Path, "Spec.") })
}

// reads visits the controller's reads of the kind.
func (f filter) reads() iter.Seq2[flow.Ref, *flow.Tree] {
	return func(yield func(flow.Ref, *flow.Tree) bool) {
		for read, tree := range f.Controllers.Reads(f.controller) {
			if kind, ok := f.Requests.KindsOf(read).One(); ok && kind == f.kind && !yield(read, tree) {
				return
			}
		}
	}
}

// after follows the reconcile from a read that finds the given content, until it makes a write that another course does not.
func (f filter) after(read flow.Ref, tree *flow.Tree, content *eval.Val, other *progress.Continuation) *progress.Continuation {
	var object *eval.Val
	return progress.About(f.Operator).AfterUntil(read, tree.Top, eval.Query{
		Call: func(s *eval.State, call *eval.Call) { object = progress.About(f.Operator).Answer(s, call, content) },
		Tracks: func(arg *eval.Val) bool {
			owner, _ := arg.Owner()
			return owner == object
		},
	}, func(work progress.Work) bool {
		return other != nil && work.Writes && !slices.Contains(other.Work, work)
	})
}
