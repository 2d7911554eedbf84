// Package progress asks how a reconcile goes on from some point, and how it ends.
package progress

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Reconcile is a function that a controller runs for a key.
type Reconcile struct {
	*Questions
	Controller *controllers.Controller
	Tree       *code.Tree
	Top        *code.Frame

	requests []Work
	// inside has the work that each call leads to, and writes the steps of each frame that lead to a write.
	inside map[code.Step][]Work
	writes map[*code.Frame][]code.Step
	walked map[*code.Frame]bool
	// enqueues are the calls that put the key back on the queue, or lead to one that does.
	enqueues map[code.Step]bool
}

// Work is a call that reaches beyond the reconcile.
type Work struct {
	At code.Step
	// Verb is that of a request. It is empty for a message, a goroutine or code that is not known.
	Verb string
	// Writes is set unless it only reads, and Status when it goes to a subresource.
	Writes, Status bool
	// Helper is set for a patch helper, which saves whatever has changed, the status too.
	Helper   bool
	Deferred bool
	// OnFailure is set when it runs only because the request that IfFails asks about has failed.
	OnFailure bool
}

// MaySaveStatus reports whether the work writes a status, always or if that has changed, as CreateOrPatch does.
func (w Work) MaySaveStatus() bool {
	return w.Writes && (w.Status || w.Helper || w.At.Role() == library.CreateOrUpdate && w.Verb == "patch")
}

// Of returns the Reconcile of one of a controller's trees.
func Of(o *operator.Operator, c *controllers.Controller, tree *code.Tree) *Reconcile {
	type key struct{ *code.Tree }
	return code.Memo(o.Code, key{tree}, func() *Reconcile {
		r := &Reconcile{
			Questions: About(o), Controller: c, Tree: tree, Top: tree.Top,
			inside: map[code.Step][]Work{}, writes: map[*code.Frame][]code.Step{},
			walked: map[*code.Frame]bool{}, enqueues: map[code.Step]bool{},
		}
		for _, frame := range tree.Frames {
			r.walked[frame] = true
		}
		for _, at := range tree.Sites {
			if isRequest(at) && at.Frame.Blocks(r.Top) {
				r.requests = append(r.requests, r.add(at))
			}
		}
		for _, at := range tree.Cut {
			r.add(at)
		}
		for _, requeue := range r.Requeues() {
			for _, call := range requeue.At.Chain(r.Top) {
				r.enqueues[call] = r.enqueues[call] || requeue.Queued
			}
		}
		return r
	})
}

func isRequest(at code.Step) bool {
	return at.Role() == library.Request || at.Role() == library.CreateOrUpdate
}

func (r *Reconcile) add(at code.Step) Work {
	work := r.workAt(at)
	for _, call := range at.Chain(r.Top) {
		if work.Writes && !slices.ContainsFunc(r.inside[call], func(w Work) bool { return w.Writes }) {
			r.writes[call.Frame] = append(r.writes[call.Frame], call)
		}
		r.inside[call] = append(r.inside[call], work)
	}
	return work
}

func (r *Reconcile) workAt(at code.Step) Work {
	call := at.Library()
	work := Work{At: at, Writes: true, Deferred: code.IsDeferred(at, r.Top)}
	if isRequest(at) {
		work.Verb, work.Writes, work.Status, work.Helper = call.Verb, !call.IsRead(), call.Status, call.Helper
	}
	return work
}

// workOf lists the work of a call that the evaluator does not enter.
func (r *Reconcile) workOf(call *eval.Call) []Work {
	in := call.At.Instr()
	switch {
	case isRequest(call.At), in.Op == summary.Send, in.Mode == summary.Go, r.leavesProcess(call.At):
		return []Work{r.workAt(call.At)}
	case call.Reaches&program.Requests != 0 && !r.walked[call.At.Frame]:
		work := r.workAt(call.At)
		work.Writes = call.Reaches&program.Writes != 0
		return []Work{work}
	}
	return r.inside[call.At]
}

// leavesProcess reports whether a call runs code that is not known, takes a context and can fail.
func (r *Reconcile) leavesProcess(at code.Step) bool {
	if !at.Instr().IsCall() || at.Role() != library.None {
		return false
	}
	takesContext := slices.ContainsFunc(at.Args(), func(arg code.Step) bool { return arg.Type().Is(summary.Context) })
	canFail := slices.ContainsFunc(at.Type().Results(), (*summary.Type).IsError)
	return takesContext && canFail && len(r.Callees(at).Frames) == 0
}

// Requests lists the requests that the reconcile waits for, in the order of the source.
func (r *Reconcile) Requests() []Work { return r.requests }

// Requeues lists the places at which the reconcile asks for another run.
func (r *Reconcile) Requeues() []controllers.Requeue {
	own := slices.DeleteFunc(slices.Clone(r.Controllers.Requeues(r.Controller)),
		func(requeue controllers.Requeue) bool {
			frame := requeue.At.Frame
			return !frame.Within(r.Top) || !requeue.Queued && !frame.Blocks(r.Top)
		})
	return append(own, r.sharedRequeues()...)
}

// KindsOf returns the kinds that work acts on.
func (r *Reconcile) KindsOf(work Work) kinds.Set {
	if work.Verb == "" {
		return kinds.Set{Open: true}
	}
	return r.Operator.Requests.KindsOf(work.At)
}

// IsOnPrimary reports whether work is a request for the controller's primary kind.
func (r *Reconcile) IsOnPrimary(work Work) bool {
	primary, known := r.Controller.Primary()
	return known && r.KindsOf(work).Has(primary)
}

// IsEvent reports whether work only records an Event.
func (r *Reconcile) IsEvent(work Work) bool {
	kind, _ := r.KindsOf(work).One()
	return kind.IsEvent()
}

// Reads lists where the reconcile gets an object of a kind: as its parameter, or from a Get.
func (r *Reconcile) Reads(kind kinds.Kind) (reads []code.Step) {
	if given, ok := controllers.GivenObject(r.Tree); ok {
		if givenKind, _ := r.Kinds.OfType(given.Type()); givenKind == kind {
			reads = append(reads, given)
		}
	}
	for _, work := range r.requests {
		if work.Verb != "get" || work.Status {
			continue
		}
		if read, ok := r.KindsOf(work).One(); ok && read == kind {
			reads = append(reads, work.At)
		}
	}
	return reads
}

// Views lists the Reads of a kind, and the other requests that show the reconcile such objects as they are stored.
func (r *Reconcile) Views(kind kinds.Kind) []code.Step {
	views := r.Reads(kind)
	for _, work := range r.requests {
		isList := work.Verb == "list" && work.At.Library().Style != library.Lister
		if seen, ok := r.KindsOf(work).One(); ok && seen == kind &&
			(isList || work.At.Role() == library.CreateOrUpdate) {
			views = append(views, work.At)
		}
	}
	return views
}

// KindOfGet returns the kind of a Get. That of a dynamic client goes by its resource, unless it is watched.
func (r *Reconcile) KindOfGet(get code.Step) (kinds.Kind, bool) {
	if kind, ok := r.Operator.Requests.KindsOf(get).One(); ok || get.Library().Style != library.Clientset {
		return kind, ok
	}
	resource, ok := r.Operator.Requests.DynamicResources(get).One()
	return resource, ok && !slices.ContainsFunc(r.Controller.Watches, func(w *controllers.Watch) bool {
		return slices.ContainsFunc(w.Kinds.List, func(kind kinds.Kind) bool {
			return slices.Contains(r.Kinds.Plurals(kind), resource.Name)
		})
	})
}

// ReadsManagerCache reports whether a manager's cache answers a read. In a library the client is seldom
// known, but one that can also write is the manager's as a rule.
func (r *Reconcile) ReadsManagerCache(read code.Step, kind kinds.Kind) bool {
	if read.Library().Style != library.RuntimeClient {
		return false
	}
	if source := r.Managers.ReadSource(read, kind); source != requests.UnknownSource || r.IsBinary() {
		return source == requests.Cached
	}
	return kind.Form != kinds.Unstructured && slices.Contains(read.Arg(0).Type().Methods, "Update")
}

// WritesAfter visits the writes that may follow a step, going by the order of the statements alone.
func (r *Reconcile) WritesAfter(at code.Step) iter.Seq[Work] {
	return func(yield func(Work) bool) {
		for _, step := range slices.Backward(at.Chain(r.Top)) {
			// The last write of a function follows most of its steps.
			for _, later := range slices.Backward(r.writes[step.Frame]) {
				if later == step || !step.Frame.Func.Precedes(step.Index, later.Index) {
					continue
				}
				for _, work := range r.inside[later] {
					if work.Writes && !yield(work) {
						return
					}
				}
			}
		}
	}
}

// FollowsOwnDeletion reports whether a step runs only after a Delete of the controller's primary kind,
// so that there is no object left to come back to.
func (r *Reconcile) FollowsOwnDeletion(at code.Step) bool {
	type key struct{ *Reconcile }
	deletes := code.Memo(r.Code, key{r}, func() []Work {
		return slices.DeleteFunc(slices.Clone(r.requests), func(w Work) bool {
			return w.Verb != "delete" || w.Deferred || !r.IsOnPrimary(w)
		})
	})
	return slices.ContainsFunc(deletes, func(deletion Work) bool {
		first, _ := code.Parting(deletion.At, at)
		return deletion.At != at && code.RunsBefore(deletion.At, at) && isCertainIn(deletion.At, first)
	})
}

// isCertainIn reports whether a call leads to a step unless something fails.
func isCertainIn(at, call code.Step) bool {
	for ; at != call; at = at.Frame.Caller {
		for _, guard := range at.Guards() {
			if !guard.Branch.IsCheck() {
				return false
			}
		}
	}
	return true
}
