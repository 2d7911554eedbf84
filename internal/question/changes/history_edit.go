package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// edit is the trace of a change on the paths that have made it.
type edit struct {
	*Change
	eval.Place
	// original is set on the edit that a deep copy takes over.
	original *edit
	// loss is set once a request has lost the change. Later code may still make up for that.
	loss *Loss
}

func (e *edit) isPending() bool { return e.loss == nil }

func (e *edit) removesFinalizer() bool {
	return e.At.Role() == library.ChangeFinalizer && e.At.Library().Text == "remove"
}

func (c *Change) keep(witness flow.Ref) { c.Kept = question.Yes(witness) }

func (c *Change) mayKeep(at flow.Ref, reason string) {
	if c.Kept.IsNo() {
		c.Kept = question.Unknown(at, reason)
	}
}

// settle ends an edit that is not lost.
func (e *edit) settle(s *eval.State, witness flow.Ref) {
	e.keep(witness)
	s.Erase(e)
}

// saved ends an edit that a write stores, and those that it is a copy of.
func (e *edit) saved(s *eval.State, write flow.Ref) {
	for same := e; same != nil; same = same.original {
		s.Erase(same)
	}
	if !e.Field.IsFinalizers() {
		e.keep(write)
	} else if !slices.Contains(e.finalizers.saves, write) {
		e.finalizers.saves = append(e.finalizers.saves, write)
	}
}

func editsOn(s *eval.State) []*edit {
	list := make([]*edit, len(s.Traces()))
	for i, trace := range s.Traces() {
		list[i] = trace.(*edit)
	}
	return list
}

func editsOf(s *eval.State, object *eval.Val) []*edit {
	return slices.DeleteFunc(editsOn(s), func(e *edit) bool { return e.Object != object })
}

// within lists the edits that code which is given the values can get at.
func (t *tracker) within(s *eval.State, values ...*eval.Val) []*edit {
	if len(s.Traces()) == 0 {
		return nil
	}
	return editsIn(s, s.Held(values...))
}

func editsIn(s *eval.State, held []*eval.Val) []*edit {
	if len(s.Traces()) == 0 {
		return nil
	}
	places := make([]eval.Place, len(held))
	for i, v := range held {
		places[i], _ = v.Place()
	}
	return slices.DeleteFunc(editsOn(s), func(e *edit) bool {
		for i, v := range held {
			if leadsTo(v, places[i], e.Place) {
				return false
			}
		}
		return true
	})
}

// track leaves an edit on a path. Equal edits are one trace, so that merged paths do not pile them up.
func (t *tracker) track(s *eval.State, e edit) {
	made := t.edits[e.At]
	at := slices.IndexFunc(made, func(other *edit) bool {
		sameLoss := other.loss == e.loss || other.loss != nil && e.loss != nil && other.loss.At == e.loss.At
		return sameLoss && other.Object == e.Object && other.original == e.original && slices.Equal(other.Path, e.Path)
	})
	if at < 0 {
		at, t.edits[e.At] = len(made), append(made, &e)
	}
	s.Leave(t.edits[e.At][at])
}

func (t *tracker) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	local := t.Machine.IsLocal(address)
	if !local || address.Name == someElement {
		for _, kept := range s.Held(value) {
			if kept.Op == eval.Cell || kept.Op == eval.Unknown {
				t.object(kept).escape(at)
			}
		}
	}
	isWhole := address.Op == eval.Cell && at.Arg(0).Type().Is(summary.Object)
	if _, content := value.Parts(); isWhole && content != eval.Nil {
		t.inherit(address, content) // for _, item := range list.Items
	}
	place, ok := address.Place()
	old := s.Load(address)
	if old != value {
		t.mayChange(s, address, local)
	}
	for _, e := range editsOn(s) {
		switch {
		case address.Unboxed() == e.Object:
			e.settle(s, at)
		case !ok || !eval.Overlap(place.Path, e.Path):
		case !e.isPending() && e.At == at:
			s.Erase(e) // the new edit decides
		case !e.isPending(), e.original != nil && place.Object == e.Object:
			e.settle(s, at) // made again, or undone in the base of a patch
		}
	}
	if !ok || old == value || !isForServer(at, place.Path, value) {
		return
	}
	// A new object is filled whole, for whichever request it comes to. Only Create's reply can wipe a part.
	if !t.object(place.Object).filled && !Field(place.Path).IsStatus() {
		return
	}
	change := t.changes[at]
	if change == nil {
		change = &Change{At: at, Field: place.Path}
		t.changes[at] = change
	}
	_, fromObject := value.Original().Place()
	isWholePart := len(place.Path) == 1 && change.Field.IsStatus() || change.Field.IsFinalizers()
	change.IsCarried = change.IsCarried || isWholePart && fromObject
	change.IsDefault = change.IsDefault || isDesired(place.Path[0]) && hasTested(s, old)
	t.track(s, edit{Change: change, Place: place})
}

// isForServer tells a change that may be meant for the server from bookkeeping.
func isForServer(at flow.Ref, field Field, value *eval.Val) bool {
	switch {
	case at.Library().Text == library.Reorders:
		return false
	case field.IsMetadata():
		return len(field) > 1 && library.IsDesiredMetadata(field[1])
	}
	// A whole half is cleared to keep it out of a write or a comparison.
	return len(field) > 1 || value != eval.Nil || !field.IsStatus() && field[0] != library.SpecField
}

func hasTested(s *eval.State, v *eval.Val) bool {
	return v == eval.Nil || slices.ContainsFunc(s.Facts(), func(fact eval.Fact) bool {
		return fact.Cond.Mentions(func(part *eval.Val) bool { return part == v })
	})
}

func (t *tracker) read(s *eval.State, at flow.Ref, address *eval.Val) {
	if len(s.Traces()) == 0 {
		return
	}
	place, ok := address.Place()
	for _, trace := range s.Traces() {
		e := trace.(*edit)
		reads := address == e.Object || ok && place.Object == e.Object && eval.Overlap(place.Path, e.Path)
		if reads && e.isPending() && !e.IsRead {
			e.IsRead = !isOnlyTested(at)
		}
	}
}

// isOnlyTested reports whether a value serves only for comparisons and logs.
func isOnlyTested(value flow.Ref) bool {
	return !slices.ContainsFunc(value.Frame.Func.Uses(value.Index), func(index int) bool {
		use := value.Frame.At(index)
		switch in := use.Instr(); {
		case use.Role() == library.Equal, use.Role() == library.Log:
			return false
		case in.Op == summary.Box, in.Op == summary.Convert, in.Op == summary.Composite && in.Fields == nil:
			return !isOnlyTested(use)
		case in.Op == summary.Store && in.Args[0] == value.Index:
			return false
		case in.Op == summary.Store: // into the array of a variadic call
			array := use.Frame.At(use.Frame.Func.Base(in.Args[0]))
			return array.Instr().Op != summary.Alloc || array.Type().Elem.Class != summary.Slice || !isOnlyTested(array)
		case in.Op == summary.IndexAddr && value.Instr().Op == summary.Alloc:
			return false
		}
		return true
	})
}

// returned drops the edits of the objects that a callee has made and let go. Its own run judges those.
func (t *tracker) returned(s *eval.State, exit flow.Ref, _ []*eval.Val) {
	if exit.Frame == t.top || exit.Frame.Func.IsLiteral() {
		return
	}
	t.returnedFrom[exit.Frame] = true
	for _, trace := range s.Traces() {
		e := trace.(*edit)
		made := e.Object.Ref
		isOwn := made.Frame == exit.Frame && e.Object.Op == eval.Cell
		if isOwn && t.effectsOf(made.Frame.Func).values[made.Index]&outlives == 0 {
			s.Erase(e)
		}
	}
}

// copy lets a deep copy of an object take over its edits. A copy of a part reads them.
func (t *tracker) copy(s *eval.State, call *eval.Call, original *eval.Val) {
	clone := t.Machine.ResultCell(call.At)
	if call.Role != library.DeepCopyInto {
		t.inherit(clone, original)
	}
	for _, e := range t.within(s, original) {
		switch {
		case !e.isPending(), e.Kept.IsYes():
		case e.Object != original || call.Role == library.DeepCopyInto:
			e.IsRead = true
		default:
			t.track(s, edit{Change: e.Change, Place: eval.Place{Object: clone, Path: e.Path}, original: e})
			s.Remember(eval.Note{Object: clone, Topic: unchangedSinceCopy, Value: original})
		}
	}
}
