// Package finalizers asks how a controller adds and removes finalizers, and what it does while its object is being deleted.
package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/question/references"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Reconcile is the code that a controller runs for one object, where that changes finalizers.
type Reconcile struct {
	Controller *controllers.Controller
	Top        *code.Frame
	// Kind is that of the object.
	Kind kinds.Kind

	m    *Questions
	tree *flow.Tree
	// editors may come to change finalizers, and testers to read a deletion timestamp.
	editors, testers  map[*program.Func]bool
	deleting, working *Pass
}

// Reconciles lists the reconciles that may change finalizers.
func (m *Questions) Reconciles() []*Reconcile {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (found []*Reconcile) {
		for _, c := range m.Controllers.Reconcilers() {
			for _, tree := range c.Trees {
				r := &Reconcile{Controller: c, Top: tree.Top, m: m, tree: tree}
				if r.findKind() && r.findFunctions() {
					found = append(found, r)
				}
			}
		}
		return found
	})
}

// Namesakes lists the same reconcile for each other watched kind that it reads by its key, as one does that
// serves an old and a new API.
func (r *Reconcile) Namesakes() (found []*Reconcile) {
	isKey := func(source references.Source) bool { return source.Part == references.Key }
	for _, get := range r.WhileDeleting().Of(Get) {
		kind, ok := r.KindOf(get.At)
		if ok && len(r.Controller.WatchesOf(kind)) > 0 && code.Every(references.NameOf(r.m.Operator, get.At, r.Top), isKey) {
			other := *r
			other.Kind, other.deleting, other.working = kind, nil, nil
			found = append(found, &other)
		}
	}
	return found
}

func (r *Reconcile) findKind() (ok bool) {
	if r.Kind, ok = r.Controller.Primary(); ok {
		return true
	}
	if object, given := controllers.GivenObject(r.tree); given {
		r.Kind, ok = r.m.Kinds.Of(object.Whole()).One()
		return ok
	}
	for read := range r.m.Controllers.Reads(r.Controller) {
		r.Kind, ok = r.m.Requests.KindsOf(read).One()
		break
	}
	return ok
}

func (r *Reconcile) findFunctions() (edits bool) {
	editors, testers := r.m.leadingTo()
	r.editors, r.testers = editors, testers
	return slices.ContainsFunc(r.tree.Frames, func(frame *flow.Frame) bool { return editors[frame.Func] })
}

// leadingTo returns the functions that may come to change finalizers, and to read a deletion timestamp.
func (m *Questions) leadingTo() (editors, testers map[*program.Func]bool) {
	type key struct{}
	both := code.Memo(m.Code, key{}, func() [2]map[*program.Func]bool {
		editors, testers := map[*program.Func]bool{}, map[*program.Func]bool{}
		for _, edit := range m.edits() {
			m.markCallers(edit.Frame.Func, editors)
		}
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				if len(editors) > 0 && m.mentionsIn(f).readsDeletion && !f.Generated {
					m.markCallers(f, testers)
				}
			}
		}
		return [2]map[*program.Func]bool{editors, testers}
	})
	return both[0], both[1]
}

func (m *Questions) markCallers(f *program.Func, marked map[*program.Func]bool) {
	if marked[f] {
		return
	}
	marked[f] = true
	for _, site := range slices.Concat(m.Calls(f), m.Invokes(f), m.Mentions(f)) {
		m.markCallers(site.Func, marked)
	}
}

// mayBePrimary reports whether the kinds may be that of the reconciled object.
func (r *Reconcile) mayBePrimary(set kinds.Set) bool { return set.Open || set.Has(r.Kind) }

// DeletionTest returns the test of the deletion timestamp that a step runs under, if there is one.
func (r *Reconcile) DeletionTest(at code.Step) (code.Step, bool) {
	for _, guard := range at.GuardsFrom(r.Top) {
		if guard.Always && r.WhileDeleting().forced[guard.Branch] && parts.DependsOn(guard.Cond(), r.testsDeletion) {
			return guard.Branch, true
		}
	}
	return code.Step{}, false
}

func (r *Reconcile) testsDeletion(value flow.Ref) bool {
	if passed := parts.Passed(value); passed.Valid() && value.Instr().Type.Class == summary.Bool {
		return parts.DependsOn(passed, r.testsDeletion)
	}
	if in := value.Instr(); in.IsCall() && value.Role() == library.None && in.Type.Class == summary.Bool {
		return slices.ContainsFunc(r.m.Callees(value).Frames, func(frame *flow.Frame) bool {
			return r.testers[frame.Func] && !r.testsOnlyOthers(frame)
		})
	}
	return readsDeletion(value.Frame.Func, value.Index) && !slices.Contains(r.WhileDeleting().otherTests, value)
}

// testsOnlyOthers reports whether a function asks about the deletion of other objects alone: isReady(pod)
func (r *Reconcile) testsOnlyOthers(frame *flow.Frame) bool {
	isWithin := func(test flow.Ref) bool { return test.Frame.Within(frame) }
	deleting := r.WhileDeleting()
	return slices.ContainsFunc(deleting.otherTests, isWithin) && !slices.ContainsFunc(deleting.Tests, isWithin)
}

// Decider returns the step on the way to another that lies in the innermost function to test for deletion.
func (r *Reconcile) Decider(at code.Step) code.Step {
	chain := at.Chain(r.Top)
	for _, step := range slices.Backward(chain) {
		if slices.ContainsFunc(r.WhileDeleting().Tests, func(test flow.Ref) bool { return test.Frame.Within(step.Frame) }) {
			return step
		}
	}
	return at
}

// KindOf returns the kind that a request acts on, if that is known and is not the reconciled one.
func (r *Reconcile) KindOf(request code.Step) (kinds.Kind, bool) {
	if request.Role() != library.Request && request.Role() != library.CreateOrUpdate {
		return kinds.Kind{}, false
	}
	kind, ok := r.m.Requests.KindsOf(request).One()
	return kind, ok && !kind.Is(r.Kind)
}

// IsReferredTo reports whether a Get is of an object that the reconciled one names, or takes its name from that.
func (r *Reconcile) IsReferredTo(get code.Step) bool {
	sources := references.NameOf(r.m.Operator, get, r.Top)
	isFrom := func(from ...references.Part) func(references.Source) bool {
		return func(source references.Source) bool {
			isOwn := source.Of.Has(r.Kind) || source.Part == references.Key || source.Part == references.OwnerReference
			return isOwn && slices.Contains(from, source.Part)
		}
	}
	if slices.ContainsFunc(sources, isFrom(references.Spec)) ||
		code.Every(sources, isFrom(references.Key, references.Name)) {
		return true
	}
	// A parent of another project's kind may be kept by that project's finalizer.
	kind, _ := r.KindOf(get)
	isParent := slices.ContainsFunc(sources, isFrom(references.Label, references.Annotation, references.OwnerReference))
	return isParent && r.m.InProject(kind.Type)
}

// IsSameObject reports whether two requests are given one object.
func (r *Reconcile) IsSameObject(a, b code.Step) bool {
	return a.Library().Style == library.RuntimeClient && b.Library().Style == library.RuntimeClient &&
		parts.Of(a.Subject()) == parts.Of(b.Subject())
}

// IsLookedFor reports whether a read of its kind may come before a Delete, and so keep it from finding nothing.
func (r *Reconcile) IsLookedFor(deletion code.Step) bool {
	kind, _ := r.KindOf(deletion)
	for at := range code.Requests([]*flow.Tree{r.tree}) {
		if !at.Library().IsRead() && at.Role() != library.StoreRead || !parts.MayPrecede(at, deletion) {
			continue
		}
		if read := r.m.Requests.KindsOf(at); read.Open || read.Has(kind) {
			return true
		}
	}
	return false
}

// IsOneOfSeveral reports whether the way to a step leads through a function value that may be one of several.
func (r *Reconcile) IsOneOfSeveral(at code.Step) bool {
	return slices.ContainsFunc(at.Chain(r.Top), func(call flow.Ref) bool {
		return call.Instr().Op == summary.CallValue && len(r.m.Callees(call).Frames) > 1
	})
}

// IsRelease reports whether a Remove is certainly of the reconciled object's finalizer.
func (r *Reconcile) IsRelease(removal *Step) bool {
	if r.m.changeBy(removal.At).onlyExtends {
		return false
	}
	if kind, ok := r.m.kindsAt(removal.At.Arg(0)).One(); ok {
		return kind.Is(r.Kind)
	}
	_, onDeletion := r.DeletionTest(removal.At)
	return onDeletion
}

// IsInitialisation reports whether a step is taken only in one state of the object, as when its status is still empty.
func (r *Reconcile) IsInitialisation(at code.Step) bool {
	return slices.ContainsFunc(at.GuardsFrom(r.Top), func(guard flow.Guard) bool {
		guard.Always = true // status.Image == nil || status.Ports == nil
		value, _, ok := parts.Pinned(guard)
		if !ok || value.Instr().Type.Class == summary.Bool {
			return false
		}
		field, _ := parts.FieldOf(value)
		return parts.Of(value).InStatus() || field.Name == "OwnerReferences"
	})
}

// MayOwn reports whether the controller may give objects of the kind an owner, so that they are collected.
func (r *Reconcile) MayOwn(kind kinds.Kind) bool {
	if r.m.Kinds.Scope(kind) == kinds.ClusterScoped && r.m.Kinds.Scope(r.Kind) == kinds.Namespaced {
		return false
	}
	if slices.ContainsFunc(r.Controller.WatchesOf(kind), func(w *controllers.Watch) bool { return w.Role == controllers.Owns }) {
		return true
	}
	// The Pods of a workload go with it.
	if kubernetes.TemplateOf(kind.Name) != "" && references.IsAnnounced(r.Controller, kind) {
		return true
	}
	return slices.ContainsFunc(r.tree.Sites, func(at flow.Ref) bool {
		switch call := at.Library(); call.Role {
		case library.SetOwner:
			owned := r.m.Kinds.Of(at.Subject().Whole())
			return owned.Open || owned.Has(kind)
		case library.ControllerRef:
			return true
		}
		return at.Instr().Op == summary.Composite && at.Instr().Owner == library.OwnerReference
	})
}

// Additions lists the edits that add a finalizer, to whatever object and on whatever path.
func (r *Reconcile) Additions() (adds []code.Step) {
	for _, frame := range r.tree.Frames {
		for _, index := range r.m.mentionsIn(frame.Func).edits {
			if edit := frame.At(index); r.m.changeBy(edit).adds {
				adds = append(adds, edit)
			}
		}
	}
	return adds
}

// Creates lists the steps that may create an object of the kind.
func (r *Reconcile) Creates(kind kinds.Kind) (creates []code.Step) {
	for at := range code.Sites([]*flow.Tree{r.tree}, library.Request, library.CreateOrUpdate) {
		if at.Library().Verb == "create" || at.Role() == library.CreateOrUpdate {
			if created, ok := r.KindOf(at); ok && created.Is(kind) {
				creates = append(creates, at)
			}
		}
	}
	return creates
}
