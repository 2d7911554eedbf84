// Package changes asks what becomes of the changes that code makes to objects.
package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Cause is why a change does not reach the API server.
type Cause uint8

// The causes.
const (
	WrongHalf   Cause = iota // the write ignores that half of the object
	Overwritten              // a Get, or the reply to a write, replaces the object first
	Replaced                 // a Get replaces the desired state of a new object, and Update sends back what it read
	NeverSaved               // no write follows
	SameBase                 // the object is patched against itself
	SharedBase               // the base of the patch shares what was changed
	LateBase                 // the base of the patch was copied after the change
)

// OfPatchBase reports whether the fault lies in the base of a patch.
func (c Cause) OfPatchBase() bool { return c >= SameBase }

// Loss is a change to an object that no path saves or makes use of.
type Loss struct {
	Cause Cause
	// At is the request that loses the change; for NeverSaved it is the change.
	At flow.Ref
	// Change is the statement that makes it, and Path the part of the object. SameBase has neither,
	// and for Replaced it is the Update.
	Change flow.Ref
	Path   []string
	Kinds  kinds.Set
	// Evidence is the write that comes too late, the copy that is the base, or the Get of an unsaved object.
	Evidence flow.Ref

	// futile is set when the write has nothing else to save, and so was made for this change.
	futile bool
}

// Losses lists the changes that the root package's functions, and what they call, lose.
func (m *Questions) Losses() []Loss {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (losses []Loss) {
		entered := map[*program.Func]bool{}
		for _, f := range m.Program.Root.Funcs {
			if !f.Generated && (!f.IsLiteral() || !entered[f]) && m.mayLose(f) {
				h := &history{Questions: m, top: m.Root(f), entered: entered}
				losses = append(losses, h.run()...)
			}
		}
		return losses
	})
}

func (m *Questions) mayLose(f *program.Func) bool {
	return (f.Own&program.Reads != 0 || m.Reaches(f)&program.Writes != 0) && m.MayEdit(f)
}

// edit is the trace of a change on the paths that have made it.
type edit struct {
	at flow.Ref
	eval.Place
	// original is set on the edit that a deep copy takes over.
	original *edit
	// loss is set once a request has lost the change. Later code may still make up for that.
	loss *Loss
}

func (e *edit) isPending() bool { return e.loss == nil }

func (e *edit) ofStatus() bool { return e.Path[0] == library.StatusField }

// history follows the changes to objects through one function. Every function has its own, so calls
// are entered only as far as they bear on a change.
type history struct {
	*Questions
	top     *flow.Frame
	entered map[*program.Func]bool
	made    []*edit
	losses  []Loss
	// harmless holds the changes that some path saves, uses, makes again or hands to unknown code.
	harmless map[flow.Ref]bool
	// used holds the changes to a status that some path reads. Those are harmless unless a write is made for them alone.
	used map[flow.Ref]bool
	// fetched holds the Get of each object that only this run knows of.
	fetched      map[*eval.Val]flow.Ref
	statusWrites []statusWrite
}

// Limits on one history. Beyond them a change is taken to be saved.
const (
	maxEditDepth     = 5
	maxEditor        = 600 // instructions in a function that is entered
	maxWrapperBlocks = 6   // in a function that is entered for its write alone
	historyPaths     = 3
)

func (h *history) run() []Loss {
	h.harmless, h.used, h.fetched = map[flow.Ref]bool{}, map[flow.Ref]bool{}, map[*eval.Val]flow.Ref{}
	start := h.Machine.Begin(eval.Query{Enter: h.enter, Change: h.change, Read: h.read, Call: h.call, Reply: h.reply})
	start.Paths = historyPaths
	for _, outcome := range h.Machine.Run(start, h.top) {
		if !outcome.IsSet(outcome.Err()) {
			h.leave(outcome)
		}
	}
	if h.Machine.GaveUp() {
		return nil
	}
	return slices.DeleteFunc(h.losses, func(loss Loss) bool {
		return loss.Cause != SameBase && (h.harmless[loss.Change] || h.used[loss.Change] && !loss.futile || h.savedThroughOther(loss))
	})
}

func edits(s *eval.State) []*edit {
	list := make([]*edit, len(s.Traces()))
	for i, trace := range s.Traces() {
		list[i] = trace.(*edit)
	}
	return list
}

// track leaves an edit on a path. Equal edits are one trace, so that merged paths do not pile them up.
func (h *history) track(s *eval.State, e edit) {
	at := slices.IndexFunc(h.made, func(other *edit) bool {
		return other.at == e.at && other.Object == e.Object && other.original == e.original && slices.Equal(other.Path, e.Path) &&
			other.isPending() == e.isPending() && (e.isPending() || other.loss.At == e.loss.At)
	})
	if at < 0 {
		at, h.made = len(h.made), append(h.made, &e)
	}
	s.Leave(h.made[at])
}

func (h *history) excuse(s *eval.State, e *edit) {
	h.harmless[e.at] = true
	s.Erase(e)
}

func (h *history) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, usual bool) bool {
	f := callee.Func
	switch {
	case f.IsLiteral():
		h.entered[f] = true
		return true
	case callee.Depth > maxEditDepth || len(f.Instrs) > maxEditor:
		return false
	case slices.ContainsFunc(args, func(arg *eval.Val) bool { return arg.Op == eval.Func }):
		return true
	case len(h.within(s, args...)) > 0:
		return usual || h.Reaches(f)&program.Requests != 0
	case h.Reaches(f)&program.Writes != 0:
		return f.Own&program.Writes != 0 && len(f.Blocks) <= maxWrapperBlocks
	}
	return usual && h.MayEdit(f)
}

// within lists the edits that code which is given the values can get at.
func (h *history) within(s *eval.State, values ...*eval.Val) []*edit {
	if len(s.Traces()) == 0 {
		return nil
	}
	held := s.Held(values...)
	return slices.DeleteFunc(edits(s), func(e *edit) bool {
		return h.harmless[e.at] || !slices.ContainsFunc(held, func(v *eval.Val) bool { return leadsTo(v, e.Place) })
	})
}

func leadsTo(v *eval.Val, target eval.Place) bool {
	if v == target.Object || target.Object.IsPartOf(v) {
		return true
	}
	place, ok := v.Place()
	return ok && place.Object == target.Object && eval.Overlap(place.Path, target.Path)
}

func (h *history) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	local := h.Machine.IsLocal(address)
	if !local && len(h.fetched) > 0 {
		for _, escaped := range s.Held(value) {
			delete(h.fetched, escaped)
		}
	}
	place, ok := address.Place()
	h.mayChange(s, address, local)
	for _, e := range edits(s) {
		switch {
		case address.Unboxed() == e.Object:
			h.excuse(s, e)
		case !ok || !eval.Overlap(place.Path, e.Path):
		case !e.isPending(), e.original != nil && place.Object == e.Object:
			h.excuse(s, e)
		}
	}
	if ok && !h.harmless[at] && isEdit(s, at, place, s.Load(address), value) {
		h.track(s, edit{at: at, Place: place})
	}
}

// isEdit tells a change that is meant for the server from bookkeeping.
func isEdit(s *eval.State, at flow.Ref, place eval.Place, old, value *eval.Val) bool {
	if old == value || at.Library().Text == library.Reorders {
		return false
	}
	switch place.Path[0] {
	case library.MetadataField:
		return len(place.Path) > 1 && library.IsDesiredMetadata(place.Path[1])
	case library.StatusField:
		// A whole status is cleared, or carried over from another object, to make the two compare equal.
		_, carried := value.Original().Place()
		return len(place.Path) > 1 || !carried && value != eval.Nil
	}
	if len(place.Path) == 1 && place.Path[0] == library.SpecField && value == eval.Nil {
		return false // a whole spec is cleared to keep it out of a status write
	}
	unset, known := s.IsZero(old)
	return !unset || !known // filling in a default
}

func (h *history) read(s *eval.State, at flow.Ref, address *eval.Val) {
	if len(s.Traces()) == 0 {
		return
	}
	place, ok := address.Place()
	for _, e := range edits(s) {
		reads := address == e.Object || ok && place.Object == e.Object && eval.Overlap(place.Path, e.Path)
		switch {
		case !reads || !e.isPending():
		case !e.ofStatus():
			h.excuse(s, e)
		case !isOnlyCompared(at):
			h.used[e.at] = true
		}
	}
}

func isOnlyCompared(value flow.Ref) bool {
	return !slices.ContainsFunc(value.Frame.Func.Uses(value.Index), func(index int) bool {
		use := value.Frame.At(index)
		return use.Role() != library.Equal && (use.Instr().Op != summary.Box || !isOnlyCompared(use))
	})
}

func (h *history) call(s *eval.State, call *eval.Call) {
	switch call.Role {
	case library.Request:
		h.request(s, call)
	case library.Getter:
		h.read(s, call.At, h.Machine.Address(h.Machine.Metadata(call.Args[0], call.At.Arg(0).Instr().Type), call.Text))
	case library.DeepCopy, library.DeepCopyInto:
		h.copy(s, call)
	case library.CreateOrUpdate:
		// What it reads over is a Preset.
		for _, e := range h.within(s, call.Object()) {
			h.excuse(s, e)
		}
	case library.None, library.Retry, library.Poll, library.Once, library.Spawn, library.Periodic:
		if !library.ReadsOnlyIdentity(call.At.Instr().Name) {
			h.unknownCall(s, call)
		}
	}
}

func (h *history) unknownCall(s *eval.State, call *eval.Call) {
	for _, e := range h.within(s, call.Args...) {
		h.excuse(s, e)
	}
	mayKeep := slices.ContainsFunc(call.At.Instr().Type.Results(), func(t *summary.Type) bool {
		return t.Refers() && !t.IsError() && t.Named != library.Result
	})
	for _, arg := range call.Args {
		if mayKeep || call.At.Instr().Mode == summary.Go {
			delete(h.fetched, arg.Unboxed())
		}
	}
	if len(s.Notes()) == 0 {
		return
	}
	for _, v := range s.Held(call.Args...) {
		if place, ok := v.Place(); ok && eval.FieldName(place.Path) != "Name" && eval.FieldName(place.Path) != "Namespace" {
			v = place.Object
		}
		h.mayChange(s, v, call.At.Instr().Op != summary.CallValue)
	}
}

// copy lets a deep copy of an object take over its edits. A copy of a part puts them aside.
func (h *history) copy(s *eval.State, call *eval.Call) {
	original := call.Args[0].Unboxed()
	for _, e := range h.within(s, original) {
		switch {
		case !e.isPending():
		case e.Object != original || call.Role == library.DeepCopyInto:
			h.excuse(s, e)
		default:
			clone := h.Machine.ResultCell(call.At)
			h.track(s, edit{at: e.at, Place: eval.Place{Object: clone, Path: e.Path}, original: e})
			s.Remember(eval.Note{Object: clone, Topic: unchangedSinceCopy, Value: original})
		}
	}
}

// leave judges the edits that a successful path has not saved.
func (h *history) leave(outcome eval.Outcome) {
	returned := h.within(outcome.State, outcome.Results...)
	for _, e := range edits(outcome.State) {
		get, isOwn := h.fetched[e.Object]
		switch {
		case !e.isPending():
		case slices.Contains(returned, e), !isOwn && e.original == nil:
			h.harmless[e.at] = true
		case e.original == nil && eval.FieldName(e.Path) == "Finalizers" && !h.Machine.Cut && !defersConditionally(h.top.Func):
			h.losses = append(h.losses, Loss{Cause: NeverSaved, At: e.at, Change: e.at, Path: e.Path, Kinds: h.Requests.KindsOf(get), Evidence: get})
		}
	}
}

// defersConditionally reports whether a function has a deferred call that the evaluator leaves out on some exit.
func defersConditionally(f *program.Func) bool {
	return slices.ContainsFunc(f.Notable, func(index int) bool {
		return f.Instrs[index].Mode == summary.Defer && slices.ContainsFunc(f.Returns(), func(exit int) bool {
			return f.Precedes(index, exit) && !f.Dominates(index, exit)
		})
	})
}
