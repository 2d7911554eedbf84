package model

import (
	"slices"

	"github.com/opvet/opvet/internal/eval"
	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/program"
)

// unchangedSinceCopy is the topic of a note on a deep copy that still equals its original.
const unchangedSinceCopy = "unchanged"

type statusWrite struct {
	at     flow.Ref
	object *eval.Val
}

// request settles the edits of a request's object, whether or not the request then succeeds.
func (h *history) request(s *eval.State, call *eval.Call) {
	switch {
	case call.Style == library.Lister:
	case call.Verb == "get" && call.Style == library.Clientset:
		h.fetched[h.Machine.ResultCell(call.At)] = call.At
	case call.Arg == 0:
	case call.Verb == "get" && !call.Status:
		h.get(s, call)
	case call.Verb == "update", call.Verb == "patch" && call.Style == library.RuntimeClient && CallName(call.At) == "Patch":
		h.write(s, call)
	default:
		for _, e := range h.within(s, call.Args[1:]...) {
			h.excuse(s, e)
		}
	}
}

func (h *history) reply(s *eval.State, call *eval.Call) {
	if call.Role == library.CreateOrUpdate {
		h.write(s, call)
	}
}

func editsOf(s *eval.State, object *eval.Val) []*edit {
	return slices.DeleteFunc(edits(s), func(e *edit) bool { return e.Object != object })
}

func (h *history) get(s *eval.State, call *eval.Call) {
	object := call.Object()
	if object.Op == eval.Cell && h.Machine.IsLocal(object) {
		h.fetched[object] = call.At
	}
	h.spoilBases(s, object, true)
	for _, e := range editsOf(s, object) {
		if e.isPending() {
			h.lose(s, e, Overwritten, call.At, flow.Ref{})
		}
	}
}

// lose ends a pending edit. What is only overwritten counts once a later write shows that it was meant to be saved.
func (h *history) lose(s *eval.State, e *edit, cause Cause, at, evidence flow.Ref) {
	if s.Erase(e); e.original != nil {
		return
	}
	lost := *e
	lost.loss = &Loss{cause, at, e.at, e.Path, h.RequestKinds(at), evidence}
	if h.track(s, lost); cause != Overwritten {
		h.losses = append(h.losses, *lost.loss)
	}
}

func (h *history) write(s *eval.State, call *eval.Call) {
	object := call.Object()
	var base *eval.Val
	isPatch := call.Role == library.Request && call.Verb == "patch"
	if isPatch {
		base = call.Args[call.Arg+1].PatchBase()
	}
	if call.Status {
		h.statusWrites = append(h.statusWrites, statusWrite{call.At, object})
	}
	own := editsOf(s, object)
	if base == object {
		h.losses = append(h.losses, Loss{Cause: SameBase, At: call.At, Kinds: h.RequestKinds(call.At)})
	}
	for _, e := range own {
		saves, known := h.saves(call.At, e.Path)
		inBase := base != nil && slices.ContainsFunc(editsOf(s, base), func(other *edit) bool { return other.at == e.at && other.isPending() })
		switch {
		case !known || base == object:
			h.excuse(s, e)
		case !e.isPending():
			if saves {
				h.writeAfterLoss(s, e, call)
			}
		case !saves && (inBase || isPatch && base == nil):
			h.lose(s, e, Overwritten, call.At, flow.Ref{})
		case !saves:
			h.lose(s, e, WrongHalf, call.At, flow.Ref{})
		case base != nil && e.Holder != nil && s.Load(base, e.Path[:e.Held]...) == e.Holder:
			h.lose(s, e, SharedBase, call.At, base.Ref)
		case inBase && (e.ofStatus() || isUnchangedCopy(s, base, object)):
			h.lose(s, e, LateBase, call.At, base.Ref)
		default:
			h.excuse(s, e)
		}
	}
	h.spoilBases(s, object, true)
}

func (h *history) writeAfterLoss(s *eval.State, e *edit, call *eval.Call) {
	loss := *e.loss
	switch s.Erase(e); {
	case loss.At.Library().Style == library.Clientset:
		// A clientset leaves its argument alone, so the change is still there.
		h.harmless[e.at] = true
	case loss.Cause == Overwritten:
		loss.Evidence = call.At
		h.losses = append(h.losses, loss)
	}
}

func isUnchangedCopy(s *eval.State, clone, original *eval.Val) bool {
	note, ok := s.Note(clone, unchangedSinceCopy)
	if !ok || note.Value != original {
		return false
	}
	_, then := s.Load(clone).Parts()
	_, now := s.Load(original).Parts()
	return then.Original() == now.Original()
}

// spoilBases forgets that copies are unchanged, unless the address is known to lie in some other variable.
func (h *history) spoilBases(s *eval.State, address *eval.Val, local bool) {
	for _, note := range s.Notes() {
		if !local || slices.ContainsFunc(s.Held(note.Object, note.Value), func(v *eval.Val) bool { return address == v || address.IsPartOf(v) }) {
			s.Forget(note.Object, unchangedSinceCopy)
		}
	}
}

// saves reports whether a write stores the part of its object at path, and whether that is known.
func (h *history) saves(write flow.Ref, path []string) (saves, known bool) {
	subresource, ofStatus := h.Subresource(write), path[0] == library.StatusField
	switch {
	case subresource != "" && subresource != "status":
		return false, false
	case ofStatus == (subresource == "status"), write.Role() == library.CreateOrUpdate && write.Library().Verb == "patch":
		return true, true
	}
	kind, ok := h.RequestKinds(write).One()
	switch {
	case ofStatus:
		return false, ok && h.HasStatusSubresource(kind)
	case path[0] == library.MetadataField:
		return false, ok && kind.HasGroup && !kind.IsBuiltIn() && h.isCustomResource(kind)
	}
	return false, true
}

// isCustomResource tells a kind from those of aggregated API servers, whose status writes may keep metadata.
func (m *Model) isCustomResource(kind Kind) bool {
	decl := m.Decl(kind.Type)
	return decl != nil && len(decl.Markers) > 0
}

// HasStatusSubresource reports whether a kind certainly has a status subresource: it is built in
// and has one, its type is marked so, or the root package writes to it.
func (m *Model) HasStatusSubresource(kind Kind) bool {
	if kind.IsBuiltIn() {
		return library.HasStatusSubresource(kind.Group, kind.Name)
	}
	if decl := m.Decl(kind.Type); decl != nil && slices.Contains(decl.Markers, "subresource:status") {
		return true
	}
	for at := range Sites(m.Local(program.Writes), library.Request) {
		if at.Library().Status && m.Subresource(at) == "status" {
			if written, ok := m.RequestKinds(at).One(); ok && written == kind {
				return true
			}
		}
	}
	return false
}

// savedThroughOther reports whether the run writes the status through another variable of the
// same kind, of which the changed one may be only a mirror.
func (h *history) savedThroughOther(loss Loss) bool {
	return loss.Path[0] == library.StatusField && slices.ContainsFunc(h.statusWrites, func(write statusWrite) bool {
		return onOnePath(write.at, loss.At) && slices.ContainsFunc(h.RequestKinds(write.at).List, loss.Kinds.Has) &&
			!slices.ContainsFunc(h.made, func(e *edit) bool { return e.at == loss.Change && e.Object == write.object })
	})
}

// onOnePath reports whether one run of their root can carry out both instructions.
func onOnePath(a, b flow.Ref) bool {
	chainA, chainB := a.Chain(nil), b.Chain(nil)
	for i := range min(len(chainA), len(chainB)) {
		if x, y := chainA[i], chainB[i]; x != y {
			f := x.Frame.Func
			return x.Frame == y.Frame && (f.Precedes(x.Index, y.Index) || f.Precedes(y.Index, x.Index))
		}
	}
	return true
}

// NameOf names for a message the kind of an object, which may not be known.
func NameOf(kinds Kinds) string {
	if kind, ok := kinds.One(); ok {
		return kind.Name
	}
	return "object"
}
