package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Novelty is why a value differs from the one that the last reconcile wrote.
type Novelty uint8

// The novelties, from the weakest.
const (
	Timestamp   Novelty = iota + 1
	Alternation         // an earlier write of the same reconcile gave it another value
	Counter             // a number or a list that grows
)

// Churn is a status write that stores something new each time that an object at rest is reconciled.
type Churn struct {
	Write   flow.Ref
	Novelty Novelty
	Path    []string
	// Change is a statement that sets the value, if one is known.
	Change flow.Ref
}

// Churn returns the last such write that a Reconcile makes for its primary kind. An object at rest
// has its finalizers, no annotations and no deletion timestamp, and no call fails for it.
func (m *Questions) Churn(tree *flow.Tree, primary kinds.Kind) (Churn, bool) {
	r := churnRun{Questions: m, primary: primary, leads: map[*program.Func]bool{}, branches: map[flow.Ref]*branchUse{}}
	for at := range code.Sites([]*flow.Tree{tree}, library.Request) {
		if r.writesStatus(at) {
			for _, call := range at.Chain(tree.Top) {
				r.leads[call.Frame.Func] = true
			}
		}
	}
	if len(r.leads) == 0 {
		return Churn{}, false
	}
	start := m.Machine.Begin(eval.Query{Smooth: true, Enter: r.enter, Call: r.call, Change: r.change, Branch: r.branch, Return: r.returned})
	start.Paths = historyPaths
	if m.Machine.Run(start, tree.Top); m.Machine.GaveUp() {
		return Churn{}, false
	}
	for _, churn := range slices.Backward(r.writes) {
		if churn.Novelty != 0 && !slices.ContainsFunc(churn.Write.GuardsFrom(tree.Top), r.mayCloseAtRest) {
			for _, set := range r.sets {
				if eval.Overlap(set.path, churn.Path) {
					churn.Change = set.at
				}
			}
			return churn, true
		}
	}
	return Churn{}, false
}

type churnRun struct {
	*Questions
	primary  kinds.Kind
	leads    map[*program.Func]bool
	objects  []*eval.Val
	sets     []setField
	branches map[flow.Ref]*branchUse
	// writes holds what all paths agree on at each status write.
	writes []Churn
}

// branchUse is how the paths have taken one branch.
type branchUse struct {
	// flag is the last constant that the condition was.
	flag *eval.Val
	// varies is set when paths go different ways, for a reason that a reconcile may change.
	varies bool
	// readsStatus is set when the condition was computed from a status.
	readsStatus bool
	// spec holds the parts of the spec that the condition reads.
	spec [][]string
}

// written is the topic of the note that holds the status last written.
const written = "written"

func (r *churnRun) isPrimary(request flow.Ref) bool {
	return r.Requests.KindsOf(request).Has(r.primary)
}

func (r *churnRun) writesStatus(request flow.Ref) bool {
	call := request.Library()
	return call.Status && call.Arg > 0 && !call.IsRead() && r.Requests.Subresource(request) == "status" && r.isPrimary(request)
}

func (r *churnRun) enter(_ *eval.State, callee *flow.Frame, args []*eval.Val, usual bool) bool {
	f := callee.Func
	return r.leads[f] || usual && !slices.ContainsFunc(args, isFinalizerList) && (len(f.Blocks) <= maxWrapperBlocks || callee.Depth <= maxEditDepth && r.MayEdit(f))
}

func isFinalizerList(v *eval.Val) bool { return v.Op == eval.Part && v.Name == "Finalizers" }

func (r *churnRun) call(s *eval.State, call *eval.Call) {
	switch isTest := call.At.Instr().Type.Class == summary.Bool; {
	case call.Role == library.HasFinalizer, isTest && slices.ContainsFunc(call.Args, isFinalizerList):
		call.Results = []*eval.Val{eval.True}
	case call.Role == library.ChangeFinalizer && call.Text == "add":
		call.Results = []*eval.Val{eval.Nil}
	case call.Role != library.Request || call.Style == library.Lister:
	case call.Verb == "get" && call.Style == library.RuntimeClient && !call.Status && r.isPrimary(call.At):
		r.objects = append(r.objects, call.Object())
		s.Store(call.Object(), r.Machine.Answer(call.At, call.Object()))
		s.Store(call.Object(), eval.Nil, library.MetadataField, "DeletionTimestamp")
		s.Store(call.Object(), eval.Nil, library.MetadataField, "Annotations")
		call.Results = []*eval.Val{eval.Nil}
	case r.writesStatus(call.At):
		r.write(s, call)
	}
}

func (r *churnRun) change(_ *eval.State, at flow.Ref, address, _ *eval.Val) {
	if place, ok := address.Place(); ok && slices.Contains(r.objects, place.Object) {
		r.sets = append(r.sets, setField{at: at, path: place.Path})
	}
}

func (r *churnRun) returned(s *eval.State, at flow.Ref, results []*eval.Val) {
	if len(results) > 0 && at.Arg(-1).Instr().Type.IsError() && s.IsSet(results[len(results)-1]) {
		s.End()
	}
}

func (r *churnRun) write(s *eval.State, call *eval.Call) {
	status, before := s.Load(call.Object(), library.StatusField), eval.Nil
	if note, ok := s.Note(nil, written); ok {
		before = note.Value
	}
	s.Remember(eval.Note{Topic: written, Value: status})
	churn := r.novelty(s, status, before, []string{library.StatusField})
	if base := call.Args[min(call.Arg+1, len(call.Args)-1)].PatchBase(); call.Verb == "patch" &&
		(base == nil || s.Load(base, churn.Path...).Original() == s.Load(call.Object(), churn.Path...).Original()) {
		churn = Churn{}
	}
	churn.Write = call.At
	if at := slices.IndexFunc(r.writes, func(c Churn) bool { return c.Write == call.At }); at < 0 {
		r.writes = append(r.writes, churn)
	} else if churn.Novelty < r.writes[at].Novelty {
		r.writes[at] = churn
	}
}

// novelty finds the part of a status that is most certainly new.
func (r *churnRun) novelty(s *eval.State, value, before *eval.Val, path []string) (found Churn) {
	names, _ := value.Parts()
	for _, name := range names {
		part := r.novelty(s, r.Machine.Select(value, name), r.Machine.Select(before, name), append(slices.Clip(path), name))
		if part.Novelty > found.Novelty {
			found = part
		}
	}
	switch value = value.Original(); {
	case len(names) > 0:
		return found
	case r.grows(s, value, path):
		return Churn{Novelty: Counter, Path: path}
	case value.Op == eval.Const && before.Op == eval.Const && value != before:
		return Churn{Novelty: Alternation, Path: path}
	case s.IsTimeOfDay(value):
		return Churn{Novelty: Timestamp, Path: path}
	}
	return found
}

// grows reports whether a value is what the server had at the same place, with something added.
func (r *churnRun) grows(s *eval.State, value *eval.Val, path []string) bool {
	added := false
	for value.Op == eval.List && !s.IsRewritten(value) || value.Op == eval.Term && value.Name == "+" && value.Y.Op == eval.Const {
		value, added = value.X.Original(), true
	}
	place, ok := value.Place()
	return added && ok && slices.Equal(place.Path, path) && slices.Contains(r.objects, place.Object)
}

func (r *churnRun) branch(s *eval.State, at flow.Ref, cond *eval.Val, _ bool) {
	if same := r.comparesWithNew(s, cond); same != nil {
		if holds, _ := s.Truth(same); holds {
			s.End()
		}
		return
	}
	use := r.branches[at]
	if use == nil {
		use = &branchUse{}
		r.branches[at] = use
	}
	use.readsStatus = use.readsStatus || cond.Mentions(func(v *eval.Val) bool { return v.Name == library.StatusField })
	use.varies = use.varies || !r.isSteady(cond, use)
	// A flag that paths have set differently says nothing of why they did.
	if cond == eval.Nil || cond == eval.True {
		use.varies = use.varies || use.flag != nil && use.flag != cond
		use.flag = cond
	}
}

// comparesWithNew returns the equality in a condition that compares a status with its new self, or nil.
func (r *churnRun) comparesWithNew(s *eval.State, cond *eval.Val) *eval.Val {
	if cond.Op == eval.Term && cond.Name == "!" {
		cond = cond.X
	}
	if cond.Op != eval.Term || cond.Name != "==" {
		return nil
	}
	for _, sides := range [][2]*eval.Val{{cond.X, cond.Y}, {cond.Y, cond.X}} {
		if old, ok := sides[0].Place(); ok && old.Path[0] == library.StatusField && r.novelty(s, sides[1], eval.Nil, old.Path).Novelty != 0 {
			return cond
		}
	}
	return nil
}

// isSteady reports whether a condition comes out the same after a status write: it rests on the
// object's spec, or on a lock that keeps reconciles apart.
func (r *churnRun) isSteady(v *eval.Val, use *branchUse) bool {
	if place, ok := v.Original().Place(); ok {
		use.spec = append(use.spec, place.Path)
		return place.Path[0] == library.SpecField && slices.Contains(r.objects, place.Object)
	}
	switch v.Op {
	case eval.Zero, eval.Const:
		return true
	case eval.Term:
		return r.isSteady(v.X, use) && (v.Y == nil || r.isSteady(v.Y, use))
	case eval.Unknown:
		return v.Ref.Valid() && library.TriesLock(v.Ref.Instr().Name)
	}
	return false
}

// mayCloseAtRest reports whether a branch may keep an object at rest from the write.
func (r *churnRun) mayCloseAtRest(guard flow.Guard) bool {
	use := r.branches[guard.Branch]
	switch {
	case use == nil:
		return false
	case guard.IsLoopTest():
		return use.readsStatus || guard.Taken == 0
	case guard.TestsError():
		return (guard.Cond().Instr().Name == "==") != (guard.Taken == 0)
	}
	return use.varies || slices.ContainsFunc(r.sets, func(set setField) bool {
		return slices.ContainsFunc(use.spec, func(path []string) bool { return eval.Overlap(path, set.path) })
	})
}
