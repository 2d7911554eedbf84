package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// History is what the root package's functions, and all that they call, do with the objects that they change.
type History struct {
	// Changes are those that some path loses.
	Changes []*Change
	// SelfPatches are the patches whose base is the patched object itself.
	SelfPatches []SelfPatch
	Rereads     []*Reread
}

// Change is a statement that changes an object in memory.
type Change struct {
	At     code.Step
	Field  Field
	Losses []Loss
	// Kept is whether some path saves the change, or makes it again after a loss.
	// For finalizers, a write that the usual path skips for some other reason does not count.
	Kept question.Answer
	// IsRead is set when the code reads the new value back.
	IsRead bool
	// IsDefault is set when the code has just tested the old value, as it does to fill in or to clamp a spec.
	IsDefault bool
	// IsCarried is set when a whole status, or list of finalizers, is taken over from another object.
	IsCarried bool
	// IsMirrored is set when the same half of an object of the kind is written through another variable.
	IsMirrored bool

	// left is a return at which some path leaves the change to a caller.
	left       flow.Ref
	finalizers finalizerUse
}

// IsRollback reports whether a change is made because a write has just failed, to put the object back as it was.
func (c *Change) IsRollback() bool {
	for guard := range c.At.Dominating() {
		if guard.TestsError() {
			err, hasFailed := guard.Cond().Arg(0), (guard.Cond().Instr().Name == "!=") == (guard.Taken == 0)
			return hasFailed && err.Role() == library.Request && err.Library().Verb != "create" && !err.Library().IsRead()
		}
	}
	return false
}

// decides reports whether a write is made if the change says that it has changed something, by its result or by a
// flag that its function sets: if found { return save(widget) }
func (c *Change) decides(write flow.Ref) bool {
	return slices.ContainsFunc(write.GuardsFrom(nil), func(guard flow.Guard) bool {
		cond := guard.Cond()
		return cond.Site() == c.At.Site() || cond.Frame.Func == c.At.Frame.Func && cond.Instr().Op == summary.Phi
	})
}

// Survives answers whether a change may be saved in spite of a loss. That another path leaves it to a caller does
// not count against a write which is not seen to have anything else to save.
func (c *Change) Survives(loss Loss) question.Answer {
	if c.left.Valid() && loss.Empty.IsNo() {
		return question.Yes(c.left)
	}
	return c.Kept
}

// Cause is why a change does not reach the API server.
type Cause uint8

// The causes.
const (
	WrongHalf   Cause = iota // the write ignores that half of the object
	Overwritten              // a Get, or the reply to a write, replaces the object before it is saved
	Unsaved                  // the object was read here, and is let go with no write
	SharedBase               // the base of the patch shares what was changed
	LateBase                 // the base of the patch was copied after the change
	FromBase                 // the new value is taken from the base of the patch
)

// Loss is how one path loses a change.
type Loss struct {
	Cause Cause
	// At is the request that loses the change; for Unsaved it is the change.
	At    code.Step
	Kinds kinds.Set
	// Evidence is the write that comes too late, the copy that is the base, or the read of an unsaved object.
	Evidence code.Step
	// Empty is whether the write has nothing else to save, and so was made for this change.
	Empty question.Answer
}

// SelfPatch is a patch that is computed between an object and itself.
type SelfPatch struct {
	At    code.Step
	Kinds kinds.Set
	// Base is the call that takes the object as the base, if that comes before every change to it
	// and the object has a type of its own.
	Base code.Step
}

// Reread is a Get into an object that holds desired state, followed by an Update.
type Reread struct {
	Get, Update code.Step
	Field       Field
	Kinds       kinds.Set
	// ChangesAgain is set when some path changes the object between the two.
	ChangesAgain bool
}

// History follows each change from the function in which it meets a request.
func (m *Questions) History() *History {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *History {
		all, entered := &History{}, map[*program.Func]bool{}
		for _, f := range m.Program.Root.Funcs {
			if !f.Generated && !entered[f] && m.mayLose(f) {
				m.newTracker(m.Root(f), entered).follow(all)
			}
		}
		return all
	})
}

func (m *Questions) mayLose(f *program.Func) bool {
	if m.isGivenObject(f) {
		return m.effectsOf(f).edits
	}
	if m.Reaches(f)&(program.Requests|program.SharedReads) == 0 {
		return false
	}
	done := m.effectsOf(f)
	rereads := func(e effect) bool { return e&fetches != 0 && e&writesRest != 0 }
	return done.patches || done.edits && done.all&requests != 0 ||
		f.Own&program.Requests != 0 && slices.ContainsFunc(done.values, rereads)
}

// isGivenObject reports whether a function is a Reconcile whose adapter reads the object, and saves nothing.
func (m *Questions) isGivenObject(f *program.Func) bool {
	isTop := func(tree *flow.Tree) bool { return tree.Top.Func == f }
	takesObject := f.Params > 0 && f.Instrs[f.Params-1].Type.Is(summary.Object)
	return takesObject && slices.ContainsFunc(m.Controllers.All(), func(c *controllers.Controller) bool {
		return c.Adapter.Valid() && slices.ContainsFunc(c.Trees, isTop)
	})
}

// tracker follows the changes to objects through one function.
type tracker struct {
	*Questions
	top *flow.Frame
	// entered holds the function literals that were followed from the function around them.
	entered map[*program.Func]bool
	// returnedFrom holds the calls that have been followed to a return.
	returnedFrom map[*flow.Frame]bool
	found        History
	changes      map[flow.Ref]*Change
	edits        map[flow.Ref][]*edit
	objects      map[*eval.Val]*object
	writes       map[flow.Ref]*write
	// bases holds, for each object, the last call that took it as the base of a patch while it was unchanged.
	bases map[*eval.Val]flow.Ref
	// sawFinalizers holds the calls that may compare changed finalizers with the old, and are not followed.
	sawFinalizers map[flow.Ref]bool
	// compared holds the edits that each deep comparison has seen.
	compared map[flow.Ref][]*edit
}

// object is what any path has done with an object.
type object struct {
	// read is the request that gave it, if this run made that.
	read flow.Ref
	// filled is set once it holds what a server sent.
	filled bool
	// escapes are the places at which other code may keep it.
	escapes []flow.Ref
	// touched is set once such code may have changed it.
	touched bool
}

func (o *object) escape(at flow.Ref) {
	if !slices.Contains(o.escapes, at) {
		o.escapes = append(o.escapes, at)
	}
}

// hasEscaped reports whether other code may have the object on a path through a step.
func (o *object) hasEscaped(step flow.Ref) bool {
	return slices.ContainsFunc(o.escapes, func(at flow.Ref) bool { return code.OnOnePath(at, step) })
}

func (m *Questions) newTracker(top *flow.Frame, entered map[*program.Func]bool) *tracker {
	return &tracker{
		Questions: m, top: top, entered: entered,
		changes: map[flow.Ref]*Change{}, edits: map[flow.Ref][]*edit{}, objects: map[*eval.Val]*object{},
		writes: map[flow.Ref]*write{}, bases: map[*eval.Val]flow.Ref{}, sawFinalizers: map[flow.Ref]bool{},
		compared: map[flow.Ref][]*edit{}, returnedFrom: map[*flow.Frame]bool{},
	}
}

func (t *tracker) follow(all *History) {
	query := eval.Query{
		Enter: t.enter, Change: t.change, Read: t.read, Call: t.call, Reply: t.reply,
		Branch: t.branch, Return: t.returned,
	}
	start := t.begin(query)
	if t.isGivenObject(t.top.Func) {
		given := t.top.At(t.top.Func.Params - 1)
		t.object(start.Value(given)).read = given
	}
	outcomes := t.Machine.Run(start, t.top)
	if t.Machine.GaveUp() {
		return
	}
	for _, outcome := range outcomes {
		if !outcome.IsSet(outcome.Err()) {
			t.leave(outcome)
		}
	}
	for _, change := range t.found.Changes {
		for i, loss := range change.Losses {
			if loss.Cause == WrongHalf {
				change.Losses[i].Empty = t.writes[loss.At].empty
			}
		}
		if saved := change.finalizers.savedOnPurpose(); saved.IsYes() {
			change.Kept = saved
		} else if at := slices.IndexFunc(change.finalizers.saves, change.decides); at >= 0 {
			change.keep(change.finalizers.saves[at])
		}
		change.IsMirrored = !change.Kept.IsYes() && t.isMirrored(change)
	}
	for _, reread := range t.found.Rereads {
		reread.ChangesAgain = t.writes[reread.Update].sendsMore
	}
	all.Changes = append(all.Changes, t.found.Changes...)
	all.SelfPatches = append(all.SelfPatches, t.found.SelfPatches...)
	all.Rereads = append(all.Rereads, t.found.Rereads...)
}

// leave sees to the edits that a successful path has not saved.
func (t *tracker) leave(outcome eval.Outcome) {
	returned, last := t.within(outcome.State, outcome.Results...), code.LastReturn(t.top)
	for _, e := range editsOn(outcome.State) {
		e.finalizers.isMissed = e.finalizers.isMissed || e.original == nil && outcome.Return == last
		switch o := t.object(e.Object); {
		case !e.isPending():
			if e.loss.Cause == Overwritten && e.Field.IsFinalizers() {
				t.record(e, *e.loss)
			}
		case slices.Contains(returned, e):
			e.left = outcome.Return
		case e.original != nil:
		case !t.source(e).Valid() || o.hasEscaped(e.At) || t.isListed(e.At):
			e.left = outcome.Return
		case e.Field.IsFinalizers() && !scrubs(e.At):
			t.record(e, Loss{Cause: Unsaved, At: e.At, Kinds: t.kindsRead(t.source(e)), Evidence: t.source(e)})
		}
	}
}

// scrubs reports whether the function of a change also clears a resourceVersion, as one does that makes an object
// fit to be exported or cloned.
func scrubs(change flow.Ref) bool {
	function := change.Frame.Func
	for index := range function.Instrs {
		at := change.Frame.At(index)
		isField := at.Instr().Op == summary.Store && at.Arg(0).Instr().Name == "ResourceVersion"
		isSetter := at.Role() == library.Setter && at.Library().Text == "ResourceVersion"
		if (isField || isSetter) && at.Arg(1).Instr().Op == summary.Zero {
			return true
		}
	}
	return false
}

// source returns the call that has given this run an edit's object, which no caller then has: a read, or the
// deep copy of a stored object whose finalizers are edited.
func (t *tracker) source(e *edit) flow.Ref {
	o, made := t.object(e.Object), e.Object.Ref
	isCopy := e.Object.Op == eval.Cell && made.Valid() && made.Role() == library.DeepCopy
	// A copy's finalizers are also cleared, or taken from another object, only to compare the rest.
	isEdited := e.At.Role() == library.ChangeFinalizer || e.At.Role() == library.Setter && !e.finalizers.isTested &&
		e.At.Arg(1).Instr().Op != summary.Zero
	if !o.read.Valid() && o.filled && isCopy && isEdited && !e.IsRead {
		return made
	}
	return o.read
}

// isListed reports whether a function that makes a change goes on to collect the object, as for a later write. Paths
// lose track of such a list when they merge.
func (t *tracker) isListed(change flow.Ref) bool {
	return slices.ContainsFunc(change.Chain(t.top), func(step flow.Ref) bool {
		f := step.Frame.Func
		isInList := slices.ContainsFunc(step.Instr().Args, func(arg int) bool {
			return f.Instrs[f.Base(arg)].Type.Is(summary.Object) && t.effectsOf(f).values[f.Base(arg)]&isListed != 0
		})
		for index, in := range f.Instrs {
			if isInList && in.Op == summary.Builtin && in.Name == "append" && f.Precedes(step.Index, index) {
				return true
			}
		}
		return false
	})
}

func (t *tracker) record(e *edit, loss Loss) {
	if len(e.Losses) == 0 {
		t.found.Changes = append(t.found.Changes, e.Change)
	}
	isSame := func(other Loss) bool { return other.At == loss.At && other.Cause == loss.Cause }
	if !slices.ContainsFunc(e.Losses, isSame) {
		e.Losses = append(e.Losses, loss)
	}
}
