package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// The topics of the notes on objects that nothing has changed.
const (
	unchanged = "unchanged"
	// unchangedSinceCopy is on a deep copy, and holds the original.
	unchangedSinceCopy = unchanged + " since the copy"
	// unchangedSinceGet is on a new object that a Get has replaced, and holds what it had been given.
	unchangedSinceGet = unchanged + " since the Get"
)

// write is what all paths do at one write.
type write struct {
	objects []*eval.Val
	// empty is whether none has a change in the half that it saves.
	empty question.Answer
	// sendsMore is set when some path sends anything but what a Get read over desired state.
	sendsMore bool
}

// request settles the edits of a request's object, whether or not the request then succeeds.
func (t *tracker) request(s *eval.State, call *eval.Call) {
	_, isPatch := patchOperand(call.At.Instr(), call.Call)
	switch {
	case call.Style == library.Lister, call.Arg == 0:
	case call.IsRead() && !call.Status:
		t.get(s, call)
	case call.Verb == "update", isPatch:
		t.write(s, call)
	case call.Verb == "create" && !call.Status:
		t.create(s, call)
	default:
		for _, e := range t.within(s, call.Args[1:]...) {
			// A Delete leaves the finalizers that the server has.
			if call.Verb != "delete" || !e.removesFinalizer() {
				e.settle(s, call.At)
			}
		}
	}
}

func (t *tracker) reply(s *eval.State, call *eval.Call) {
	if call.Role == library.CreateOrUpdate {
		t.write(s, call)
	}
}

func (t *tracker) get(s *eval.State, call *eval.Call) {
	target := call.Object()
	t.mayChange(s, target, true)
	for _, e := range editsOf(s, target) {
		if e.isPending() {
			t.lose(s, e, Loss{Cause: Overwritten, At: call.At})
		}
	}
	if content := s.Load(target); holdsDesiredState(content) != "" {
		s.Remember(eval.Note{Object: target, Topic: unchangedSinceGet, At: call.At, Value: content})
	}
	o := t.object(target)
	if t.Machine.IsLocal(target) || !o.filled {
		o.read = call.At
	}
	o.filled, o.touched = true, false
}

// create saves all but the status, which the reply then clears.
func (t *tracker) create(s *eval.State, call *eval.Call) {
	t.object(call.Object()).filled = true
	for _, e := range t.within(s, call.Object()) {
		isDropped := e.Object == call.Object() && e.Field.IsStatus() && t.saves(call.At, e.Field).IsNo()
		if isDropped && e.isPending() && call.Style == library.RuntimeClient {
			t.lose(s, e, Loss{Cause: Overwritten, At: call.At})
		} else {
			e.settle(s, call.At)
		}
	}
}

// holdsDesiredState names a field, such as Spec, that is set in an object which the program has built.
func holdsDesiredState(content *eval.Val) string {
	names, rest := content.Parts()
	if at := slices.IndexFunc(names, isDesired); at >= 0 && rest == eval.Nil {
		return names[at]
	}
	return ""
}

func isReread(s *eval.State, object *eval.Val) bool {
	_, ok := s.Note(object, unchangedSinceGet)
	return ok
}

// lose ends a pending edit. What is only overwritten counts once a later write shows that it was meant to be saved.
func (t *tracker) lose(s *eval.State, e *edit, loss Loss) {
	s.Erase(e)
	isOfPatch := loss.Cause != WrongHalf && loss.Cause != Overwritten
	switch {
	case !isOfPatch && !t.object(e.Object).filled:
		// A new object is filled whole, for whichever request it comes to.
		e.keep(loss.At)
		return
	case e.original != nil && loss.Cause == Overwritten:
		return // the original still has it
	}
	loss.Kinds = t.Requests.KindsOf(loss.At)
	if loss.Cause != Overwritten {
		t.record(e, loss)
	}
	// Nothing makes up for a write that was made for this change alone, unless the change is still somewhere.
	isFinal := !loss.Empty.IsNo() && !e.IsRead && loss.At.Library().Mutates()
	if !isFinal && e.original == nil {
		t.track(s, edit{Change: e.Change, Place: e.Place, loss: &loss})
	}
}

func (t *tracker) write(s *eval.State, call *eval.Call) {
	target, w := call.Object(), t.noteWrite(s, call)
	base := patchBase(call)
	isRaw := call.Role == library.Request && call.Verb == "patch" && base == nil && !t.isApply(call.At)
	if base == target {
		patch := SelfPatch{At: call.At, Kinds: t.Requests.KindsOf(call.At)}
		if len(editsOf(s, target)) > 0 {
			patch.Base = t.bases[base]
		}
		t.found.SelfPatches = append(t.found.SelfPatches, patch)
	}
	// A patch sends just what differs from its base, so that was meant for it, also in a new object.
	if base != nil && base != target {
		t.object(target).filled = true
	}
	t.mayWriteItem(s, call)
	isGoing := isGoing(s, target)
	for _, e := range editsOf(s, target) {
		saves := t.saves(call.At, e.Field)
		switch {
		case base == target, isGoing && e.Field.IsStatus() && !saves.IsYes():
			e.settle(s, call.At)
		case !e.isPending():
			if !saves.IsNo() {
				t.writeAfterLoss(s, e, call.At)
			}
		case saves.IsYes():
			t.save(s, e, call, base)
		case isRaw, base != nil && hasEdit(s, base, e):
			// The patch is not meant to hold the change, but its reply replaces the object.
			t.lose(s, e, Loss{Cause: Overwritten, At: call.At})
		default:
			if saves.IsUnknown() {
				e.mayKeep(saves.At, saves.Reason)
				w.empty = question.No
			}
			if w.empty.IsYes() && (e.IsRead || e.original != nil) {
				w.empty = question.Unknown(call.At, "the change may have been put aside")
			}
			t.lose(s, e, Loss{Cause: WrongHalf, At: call.At, Empty: w.empty})
		}
	}
	t.mayChange(s, target, true)
}

// mayWriteItem spares the changes to a list's items from a write of some item, which may be any of them.
func (t *tracker) mayWriteItem(s *eval.State, write *eval.Call) {
	list := t.object(write.Object()).read
	if !list.Valid() || list.Library().Verb != "list" {
		return
	}
	for _, e := range editsOn(s) {
		if e.Object != write.Object() && t.object(e.Object).read == list && !t.saves(write.At, e.Field).IsNo() {
			e.keep(write.At)
		}
	}
}

// save settles an edit in the half that a write saves, unless the base of its patch has it too.
func (t *tracker) save(s *eval.State, e *edit, call *eval.Call, base *eval.Val) {
	loss := Loss{At: call.At}
	switch {
	case base == nil:
		e.saved(s, call.At)
		return
	case e.Holder != nil && s.Load(base, e.Path[:e.Held]...) == e.Holder:
		loss.Cause = SharedBase
	case hasEdit(s, base, e):
		loss.Cause = LateBase
		if isUnchangedCopy(s, base, call.Object()) {
			loss.Empty = question.Unknown(call.At, "other paths may change more")
		}
	case isTakenFrom(s, base, e):
		loss.Cause = FromBase
	default:
		e.saved(s, call.At)
		return
	}
	loss.Evidence = base.Ref
	t.lose(s, e, loss)
}

func hasEdit(s *eval.State, object *eval.Val, e *edit) bool {
	return slices.ContainsFunc(editsOf(s, object), func(other *edit) bool {
		return other.Change == e.Change && other.isPending()
	})
}

// isTakenFrom reports whether an object that was just read is given a value of the base, which is no copy of it.
func isTakenFrom(s *eval.State, base *eval.Val, e *edit) bool {
	_, content := s.Load(e.Object).Parts()
	_, inBase := s.Load(base).Parts()
	if content.Op != eval.Fetched || content.X != e.Object || inBase.Original() == content {
		return false
	}
	value := s.Load(e.Object, e.Path...).Original()
	isKnown := value.Op == eval.Zero || value.Op == eval.Const && !hasPendingAt(s, base, e.Path)
	return !isKnown && value == s.Load(base, e.Path...).Original()
}

func hasPendingAt(s *eval.State, object *eval.Val, path []string) bool {
	return slices.ContainsFunc(editsOf(s, object), func(e *edit) bool {
		return e.isPending() && eval.Overlap(e.Path, path)
	})
}

// noteWrite adds one path to what is known of a write.
func (t *tracker) noteWrite(s *eval.State, call *eval.Call) *write {
	target, w := call.Object(), t.writes[call.At]
	if w == nil {
		w = &write{empty: question.Yes(call.At)}
		t.writes[call.At] = w
	}
	if !slices.Contains(w.objects, target) {
		w.objects = append(w.objects, target)
	}
	names, content := s.Load(target).Parts()
	isSent := func(name string) bool { return (name == library.StatusField) == call.Status }
	isSentEdit := func(e *edit) bool { return e.isPending() && isSent(e.Path[0]) }
	switch o := t.object(target); {
	case slices.ContainsFunc(names, isSent), slices.ContainsFunc(editsOf(s, target), isSentEdit):
		w.empty = question.No
	case !call.Status && sharesRest(s, target, patchBase(call)):
	case call.Status && !o.read.Valid():
		w.empty = question.No // callers change the status far more often than the rest
	case w.empty.IsYes() && (!o.read.Valid() || o.touched || o.hasEscaped(call.At) || call.Style == library.Clientset):
		w.empty = question.Unknown(call.At, "other code may have changed the object")
	}
	note, wasReread := s.Note(target, unchangedSinceGet)
	isUpdate := call.Role == library.Request && call.Verb == "update" && !call.Status
	if !isUpdate || !wasReread || len(names) > 0 || content.Op != eval.Fetched || content.Ref != note.At {
		w.sendsMore = true
	} else {
		field, kinds := Field{holdsDesiredState(note.Value)}, t.Requests.KindsOf(call.At)
		t.found.Rereads = append(t.found.Rereads, &Reread{Get: note.At, Update: call.At, Field: field, Kinds: kinds})
	}
	return w
}

// sharesRest reports whether the base of a patch is known to have the spec and the metadata of its object.
func sharesRest(s *eval.State, object, base *eval.Val) bool {
	if base == nil {
		return false
	}
	names, inBase := s.Load(base).Parts()
	_, content := s.Load(object).Parts()
	isRest := func(name string) bool { return name != library.StatusField }
	return inBase.Original() == content.Original() && !slices.ContainsFunc(names, isRest)
}

// isGoing reports whether an object is being deleted, so that its status no longer matters.
func isGoing(s *eval.State, object *eval.Val) bool {
	own := editsOf(s, object)
	isDeleted := s.IsSet(s.MetadataField(object, "DeletionTimestamp"))
	return slices.ContainsFunc(own, func(e *edit) bool {
		return e.removesFinalizer() || isDeleted && !e.Field.IsStatus()
	})
}

func (t *tracker) writeAfterLoss(s *eval.State, e *edit, write flow.Ref) {
	loss := *e.loss
	switch s.Erase(e); {
	case !loss.At.Library().Mutates():
		e.keep(write) // a clientset or a patch helper leaves its argument alone, so the change is still there
	case loss.Cause == Overwritten:
		loss.Evidence = write
		t.record(e, loss)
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
func (t *tracker) mayChange(s *eval.State, address *eval.Val, local bool) {
	for _, note := range s.Notes() {
		holds := func(v *eval.Val) bool { return address == v || address.IsPartOf(v) }
		if !local || slices.ContainsFunc(s.Held(note.Object, note.Value), holds) {
			s.Forget(note.Object, unchanged)
		}
	}
}

// saves answers whether a write stores a field of its object.
func (m *Questions) saves(write flow.Ref, field Field) question.Answer {
	subresource, yes := m.Requests.Subresource(write), question.Yes(write)
	savesBoth := write.Library().Helper || write.Role() == library.CreateOrUpdate && write.Library().Verb == "patch"
	switch {
	case subresource != "" && subresource != "status", savesBoth, field.IsStatus() == (subresource == "status"):
		return yes
	case isDesired(field[0]):
		return question.No
	}
	kind, known := m.Requests.KindsOf(write).One()
	switch {
	case !known:
		return question.Unknown(write, "the kind of the written object is not known")
	case field.IsStatus() && m.Requests.HasStatusSubresource(kind):
		return question.No
	case field.IsStatus() && !m.Requests.LacksStatusSubresource(kind):
		return question.Unknown(write, "it is not known whether "+kind.Name+" has a status subresource")
	case field.IsStatus():
		return yes
	}
	// Most built-in kinds take metadata through their status subresource.
	return question.Whether(!kind.HasGroup || kind.IsBuiltIn() || !m.Kinds.IsCustomResource(kind))
}

// isMirrored reports whether the function writes the changed half through another variable of the same kind.
func (t *tracker) isMirrored(change *Change) bool {
	if !change.Field.IsStatus() && !change.Field.IsFinalizers() {
		return false
	}
	loss := change.Losses[0]
	tree := code.Memo(t.Code, t, func() *flow.Tree { return t.Walk(t.top, program.Writes) })
	for other := range code.Sites([]*flow.Tree{tree}, library.Request) {
		call := other.Library()
		isSave := call.Verb == "update" || call.Verb == "patch"
		isSameHalf := call.Status == change.Field.IsStatus() || call.Helper
		if !isSave || !isSameHalf || !code.OnOnePath(other, change.At) || t.writesChanged(other, change) {
			continue
		}
		kinds := t.Requests.KindsOf(other)
		isRaw := call.Verb == "patch" && !t.hasBase(other)
		isSameKind := slices.ContainsFunc(kinds.List, loss.Kinds.Has) || kinds.Open && isRaw && change.IsRead
		if isSameKind && (change.Field.IsStatus() || isRaw || changesFinalizers(other, change.At)) {
			return true
		}
	}
	return false
}

// hasBase reports whether a patch is the difference between two objects.
func (m *Questions) hasBase(write flow.Ref) bool {
	patch, ok := patchOperand(write.Instr(), write.Library())
	isDifference := func(o flow.Origin) bool { return o.Role() == library.MergeFrom }
	return ok && (write.Library().Helper || code.Every(m.Origins(write.Arg(patch).Whole()), isDifference))
}

// writesChanged reports whether a write is given the very object that a change is made to, or a copy of it.
func (t *tracker) writesChanged(write flow.Ref, change *Change) bool {
	edits := t.edits[change.At]
	if seen := t.writes[write]; seen != nil {
		return slices.ContainsFunc(edits, func(e *edit) bool { return slices.Contains(seen.objects, e.Object) })
	}
	name := write.Subject().Select(flow.Field(library.MetadataField), flow.Field("Name"))
	return write.Library().Arg > 0 && slices.ContainsFunc(t.LocalOrigins(name), func(origin flow.Origin) bool {
		return slices.ContainsFunc(edits, func(e *edit) bool {
			owner, _ := e.Object.Owner()
			isInside := origin.Frame.Within(t.top) && slices.Contains(origin.Chain(t.top), owner.Ref)
			return owner.Ref == origin.Ref || isInside
		})
	})
}

// changesFinalizers reports whether a function on the way to a write changes finalizers, apart from the given change.
func changesFinalizers(write, except flow.Ref) bool {
	return slices.ContainsFunc(write.Chain(nil), func(call flow.Ref) bool {
		for index := range call.Frame.Func.Instrs {
			at := call.Frame.At(index)
			isField := at.Instr().Op == summary.Store && at.Arg(0).Instr().Name == "Finalizers"
			isSetter := at.Role() == library.Setter && at.Library().Text == "Finalizers"
			isOther := (isField || isSetter || at.Role() == library.ChangeFinalizer) && at != except
			if isOther && code.OnOnePath(at, except) && call.Frame.Func.Precedes(index, call.Index) {
				return true
			}
		}
		return false
	})
}
