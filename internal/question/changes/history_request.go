package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
)

// The topics of the notes on objects that nothing has changed.
const (
	unchanged = "unchanged"
	// unchangedSinceCopy is on a deep copy, and holds the original.
	unchangedSinceCopy = unchanged + " since the copy"
	// unchangedSinceGet is on a new object that a Get has replaced, and holds what it had been given.
	unchangedSinceGet = unchanged + " since the Get"
)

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
	case call.Verb == "update", call.Verb == "patch" && call.Style == library.RuntimeClient && code.CallName(call.At) == "Patch":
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
	h.mayChange(s, object, true)
	for _, e := range editsOf(s, object) {
		if e.isPending() {
			h.lose(s, e, Loss{Cause: Overwritten, At: call.At})
		}
	}
	if content := s.Load(object); isNew(content) && desiredField(content) != "" {
		s.Remember(eval.Note{Object: object, Topic: unchangedSinceGet, At: call.At, Value: content})
	}
}

// isNew reports whether an object's content was built by the program rather than read.
func isNew(content *eval.Val) bool {
	_, rest := content.Parts()
	return rest == eval.Nil
}

// desiredField names a field of an object, other than its metadata and status, that has been set.
func desiredField(content *eval.Val) string {
	names, _ := content.Parts()
	if at := slices.IndexFunc(names, isDesired); at >= 0 {
		return names[at]
	}
	return ""
}

func isDesired(field string) bool {
	return field != library.MetadataField && field != library.StatusField && field != library.TypeField
}

// updateWithoutChange keeps the Updates that on every path send back what a Get read over the desired state.
func (h *history) updateWithoutChange(s *eval.State, call *eval.Call) {
	object := call.Object()
	note, ok := s.Note(object, unchangedSinceGet)
	if !ok || s.Load(object).Op != eval.Fetched || s.Load(object).Ref != note.At {
		h.harmless[call.At] = true
		return
	}
	h.losses = append(h.losses, Loss{Cause: Replaced, At: note.At, Change: call.At, Path: []string{desiredField(note.Value)}, Kinds: h.Requests.KindsOf(call.At)})
}

// isGoing reports whether an object is being deleted, so that its status no longer matters.
func isGoing(s *eval.State, object *eval.Val) bool {
	return s.IsSet(s.MetadataField(object, "DeletionTimestamp")) || slices.ContainsFunc(editsOf(s, object), func(e *edit) bool {
		return e.at.Role() == library.ChangeFinalizer && e.at.Library().Text == "remove"
	})
}

// isIncidental reports whether a change to the spec is made by a function that has returned before
// the request. Such changes are, as a rule, defaults for this pass alone.
func isIncidental(e *edit, request flow.Ref) bool {
	return e.Path[0] == library.SpecField && !request.Frame.Within(e.at.Frame) && !e.at.Frame.Func.IsLiteral()
}

// lose ends a pending edit. What is only overwritten counts once a later write shows that it was meant to be saved.
func (h *history) lose(s *eval.State, e *edit, loss Loss) {
	if s.Erase(e); e.original != nil {
		return
	}
	// A new object is filled whole, for whichever request it comes to.
	if !loss.Cause.OfPatchBase() && (isNew(s.Load(e.Object)) || isIncidental(e, loss.At)) {
		h.harmless[e.at] = true
		return
	}
	loss.Change, loss.Path, loss.Kinds = e.at, e.Path, h.Requests.KindsOf(loss.At)
	if loss.Cause != Overwritten {
		h.losses = append(h.losses, loss)
	}
	if !loss.futile {
		h.track(s, edit{at: e.at, Place: e.Place, loss: &loss})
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
	if call.Verb == "update" && call.Role == library.Request && !call.Status {
		h.updateWithoutChange(s, call)
	}
	own, going := editsOf(s, object), isGoing(s, object)
	if base == object {
		h.losses = append(h.losses, Loss{Cause: SameBase, At: call.At, Kinds: h.Requests.KindsOf(call.At)})
	}
	for _, e := range own {
		saves, known := h.saves(call.At, e.Path)
		inBase := base != nil && slices.ContainsFunc(editsOf(s, base), func(other *edit) bool { return other.at == e.at && other.isPending() })
		switch {
		case !known || base == object || going && !saves && e.ofStatus():
			h.excuse(s, e)
		case !e.isPending():
			if saves {
				h.writeAfterLoss(s, e, call)
			}
		case !saves && (inBase || isPatch && base == nil):
			h.lose(s, e, Loss{Cause: Overwritten, At: call.At})
		case !saves:
			h.lose(s, e, Loss{Cause: WrongHalf, At: call.At, futile: h.hasOnlyStatusEdits(s, call)})
		case base != nil && e.Holder != nil && s.Load(base, e.Path[:e.Held]...) == e.Holder:
			h.lose(s, e, Loss{Cause: SharedBase, At: call.At, Evidence: base.Ref})
		case inBase && (e.ofStatus() || isUnchangedCopy(s, base, object)):
			h.lose(s, e, Loss{Cause: LateBase, At: call.At, Evidence: base.Ref, futile: isUnchangedCopy(s, base, object)})
		default:
			h.excuse(s, e)
		}
	}
	h.mayChange(s, object, true)
}

// hasOnlyStatusEdits reports whether nothing but the status of a write's object is known to have changed.
func (h *history) hasOnlyStatusEdits(s *eval.State, write *eval.Call) bool {
	object := write.Object()
	names, _ := s.Load(object).Parts()
	return write.Style != library.Clientset && !slices.ContainsFunc(names, func(name string) bool { return name != library.StatusField }) &&
		!slices.ContainsFunc(h.made, func(e *edit) bool { return e.Object == object && !e.ofStatus() && code.OnOnePath(e.at, write.At) })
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

// mayChange forgets that objects are unchanged, unless the address is known to lie in some other variable.
func (h *history) mayChange(s *eval.State, address *eval.Val, local bool) {
	for _, note := range s.Notes() {
		if !local || slices.ContainsFunc(s.Held(note.Object, note.Value), func(v *eval.Val) bool { return address == v || address.IsPartOf(v) }) {
			s.Forget(note.Object, unchanged)
		}
	}
}

// saves reports whether a write stores the part of its object at path, and whether that is known.
func (h *history) saves(write flow.Ref, path []string) (saves, known bool) {
	subresource, ofStatus := h.Requests.Subresource(write), path[0] == library.StatusField
	switch {
	case subresource != "" && subresource != "status":
		return false, false
	case ofStatus == (subresource == "status"), write.Role() == library.CreateOrUpdate && write.Library().Verb == "patch":
		return true, true
	}
	kind, ok := h.Requests.KindsOf(write).One()
	switch {
	case ofStatus:
		return false, ok && h.Requests.HasStatusSubresource(kind)
	case path[0] == library.MetadataField:
		return false, ok && kind.HasGroup && !kind.IsBuiltIn() && h.Kinds.IsCustomResource(kind)
	}
	return false, true
}

// savedThroughOther reports whether the run writes the status through another variable of the
// same kind, of which the changed one may be only a mirror.
func (h *history) savedThroughOther(loss Loss) bool {
	return loss.Path[0] == library.StatusField && slices.ContainsFunc(h.statusWrites, func(write statusWrite) bool {
		return code.OnOnePath(write.at, loss.At) && slices.ContainsFunc(h.Requests.KindsOf(write.at).List, loss.Kinds.Has) &&
			!slices.ContainsFunc(h.made, func(e *edit) bool { return e.at == loss.Change && e.Object == write.object })
	})
}
