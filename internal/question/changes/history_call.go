package changes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// enter follows a call that may leave a change behind, or decide the fate of one. What a callee
// changes and saves by itself is judged from there.
func (t *tracker) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
	f := callee.Func
	if f.IsLiteral() {
		t.entered[f] = true
		return true
	}
	done, later := t.effectsOf(f), t.onResult(callee.Caller)
	isBuiltForGet := done.results == 0 && later&fetches != 0 && later&writesRest != 0 && returnsObject(f)
	if done.results&leaves != 0 || isBuiltForGet || done.edits && returnsFunc(f) {
		return true
	}
	// if metadataDiffers(before, widget) { ... }
	isOfFinalizers := func(e *edit) bool { return e.Field.IsFinalizers() && e.isPending() }
	if callee.Caller.Type().Class == summary.Bool && slices.ContainsFunc(t.within(s, args...), isOfFinalizers) {
		return true
	}
	for i, arg := range args {
		if parameter := f.Params - len(args) + i; parameter >= 0 && f.Instrs[parameter].Type.Refers() {
			onArgument := done.values[parameter]
			if t.returnedFrom[callee] {
				onArgument &^= leaves // an earlier round of a loop has shown what it leaves
			}
			if t.bearsOn(s, arg, callee.At(parameter), onArgument, later) {
				return true
			}
		}
	}
	// A method value brings its own receiver.
	return len(args) < f.Params && done.values[0]&(leaves|requests) != 0
}

// bearsOn reports whether what a callee does to an argument matters, given what is later done to its result.
func (t *tracker) bearsOn(s *eval.State, arg *eval.Val, input flow.Ref, done, later effect) bool {
	object, parameter := arg.Unboxed(), input.Instr().Type
	place, isPlace := object.Place()
	isWhole := object.Op == eval.Cell || object.Op == eval.Unknown
	isNew := parameter.Is(summary.Object) && isWhole && !t.object(object).filled
	switch {
	case isNew && done&(leavesStatus|requests|isBase|returns) == 0:
		return false // to fill a new object is not to change one
	case isPlace && isDesired(place.Path[0]) && done&fillsIn != 0:
		return false // widget.Spec.SetDefaults()
	case done&(leaves|isBase) != 0:
		return true
	case done&returns != 0 && later&(changes|changesPart|requests|isBase) != 0:
		return true
	case done&returnsPart != 0 && later&changesPart != 0:
		return true // conditionsOf(widget)
	case done&changes != 0 && parameter.Abstract():
		return true // only the caller knows the kind
	case done&fetches != 0 && !parameter.Is(summary.Object) && t.Machine.IsLocal(arg):
		return true // scope.load(ctx)
	case parameter.Is(summary.Context):
		return false
	}
	held := s.Held(arg)
	isActive := func(f *program.Func) bool { return t.effectsOf(f).all&(changes|changesPart|requests) != 0 }
	// A PodSpec that is being built holds parts of its owner, but is none.
	leadsToPart := isPlace || !t.IsAPIType(parameter.Named) && slices.ContainsFunc(held, isPart)
	if done&changesPart != 0 && leadsToPart || holdsFunc(held, isActive) {
		return true
	}
	if done&requests != 0 && (holdsDesiredState(s.Load(object)) != "" || isReread(s, object)) {
		return true
	}
	return slices.ContainsFunc(editsIn(s, held), func(e *edit) bool {
		if e.Kept.IsYes() || done&(requests|changes|copies|handsOn) != 0 {
			return !e.Kept.IsYes()
		}
		// Only a callee's body tells whether it reads one field of the spec.
		isUnread := !e.IsRead && !e.IsDefault && !e.Field.IsStatus() && !e.Field.IsFinalizers() && e.isPending()
		return isUnread && (isPlace || t.mayRead(input.Frame.Func, e.Field))
	})
}

// mayRead reports whether a function, or one that it calls, names the part of the spec or the metadata that
// a field lies in.
func (m *Questions) mayRead(f *program.Func, field Field) bool {
	type key struct {
		*program.Func
		name string
	}
	name := field[min(1, len(field)-1)]
	return code.Memo(m.Code, key{f, name}, func() bool {
		return code.AnyInstr(m.Reachable(f), func(f *program.Func, in *summary.Instr) bool {
			isWhole := in.Op == summary.Load && f.Instrs[in.Args[0]].Name == field[0] // json.Marshal(widget.Spec)
			return isWhole || in.Name == name || in.IsCall() && strings.HasSuffix(in.Name, name)
		})
	})
}

func returnsObject(f *program.Func) bool {
	return slices.ContainsFunc(f.Returns(), func(exit int) bool {
		results := f.Instrs[exit].Args
		return len(results) > 0 && f.Instrs[results[0]].Type.Is(summary.Object)
	})
}

func (t *tracker) call(s *eval.State, call *eval.Call) {
	switch call.Role {
	case library.Request:
		t.request(s, call)
	case library.Getter:
		metadata := t.Machine.Metadata(call.Args[0], call.At.Arg(0).Instr().Type)
		t.read(s, call.At, t.Machine.Address(metadata, call.Text))
	case library.DeepCopy, library.DeepCopyInto:
		t.copy(s, call, call.Args[0].Unboxed())
	case library.Snapshot:
		t.copy(s, call, call.Object())
		t.snapshot(s, call)
	case library.Equal:
		t.compare(s, call)
	case library.MergeFrom:
		if base := call.Args[0].Unboxed(); len(editsOf(s, base)) == 0 && call.At.Arg(0).Instr().Op == summary.Box {
			t.bases[base] = call.At
		} else {
			delete(t.bases, base)
		}
	case library.CreateOrUpdate:
		for _, e := range t.within(s, call.Object()) {
			if e.Field.IsFinalizers() && e.isPending() && e.Object == call.Object() {
				t.lose(s, e, Loss{Cause: Overwritten, At: call.At})
			} else {
				e.settle(s, call.At) // the desired state that it reads over is for Upserts to tell
			}
		}
		*t.object(call.Object()) = object{filled: true}
	case library.None, library.Retry, library.Poll, library.Once, library.Spawn, library.Periodic, library.Convert:
		if name := call.At.Instr().Name; library.Has(name, library.SetsCondition) {
			list, value := t.Machine.Address(call.Args[0], conditions...), t.Machine.ResultCell(call.At)
			t.change(s, call.At, list, value)
			s.Store(list, value)
			call.Spares = []*eval.Val{call.Args[0].Unboxed()}
		} else if !library.ReadsOnlyIdentity(name) {
			t.stepOver(s, call)
		}
	}
}

// compare notes the edits that a deep comparison sees.
func (t *tracker) compare(s *eval.State, call *eval.Call) {
	// A base that is the object itself never differs from it. Go on to the patch that was meant.
	if last := len(call.Args) - 1; call.Args[last].Unboxed() == call.Args[last-1].Unboxed() {
		call.Results = []*eval.Val{t.Machine.Symbol("compared with itself", 0)}
		return
	}
	held := s.Held(call.Args...)
	t.compared[call.At] = append(t.compared[call.At], editsIn(s, held)...)
	for _, e := range editsOn(s) {
		for end := range e.Path {
			if slices.Contains(held, s.Load(e.Object, e.Path[:end+1]...)) {
				t.compared[call.At] = append(t.compared[call.At], e)
			}
		}
	}
	// if !reflect.DeepEqual(before.ObjectMeta, widget.ObjectMeta) { return r.Update(ctx, widget) }
	for _, e := range t.compared[call.At] {
		e.finalizers.isTested = true
	}
}

// stepOver gives a call that is not followed the effects that it may have.
func (t *tracker) stepOver(s *eval.State, call *eval.Call) {
	isOpen := len(call.Callees) == 0 || t.Callees(call.At).Open
	if !isOpen {
		t.spare(call)
	}
	for i, arg := range call.Args {
		done := t.onCall(call, i)
		if isOpen {
			done |= unknownEffects(call.At)
		} else if call.At.Instr().Mode == summary.Go {
			done |= handsOn
		}
		if done == 0 || !call.At.Arg(i).Instr().Type.Refers() {
			continue
		}
		held := s.Held(arg)
		// group.Go(func() error { return r.Update(ctx, widget) })
		if isOpen && holdsFunc(held, func(f *program.Func) bool { return t.effectsOf(f).all&writes != 0 }) {
			done |= writes
		}
		t.mayDo(s, call.At, held, done)
	}
}

// unknownEffects are those of code whose body is not known. With no context and no client of its own,
// a library function can read and change an object, but not send it.
func unknownEffects(call flow.Ref) effect {
	in := call.Instr()
	hasContext := slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool { return arg.Type().Is(summary.Context) })
	results := in.Type.Results()
	done := readsStatus | changesPart
	if slices.ContainsFunc(results, func(t *summary.Type) bool { return t.Refers() && !t.IsError() }) {
		done |= copies | handsOn
	}
	isStatic, answers := in.Op == summary.Call && in.Mode != summary.Go, len(results) > 0
	// list.MustNotHave(widget) is a method of an API type, and those hold no client.
	isOfObject := in.Op == summary.Invoke && call.Arg(0).Type().Is(summary.Object|summary.ObjectList)
	if hasContext || !isStatic && !isOfObject && (!answers || slices.ContainsFunc(results, (*summary.Type).IsError)) {
		done |= writes | handsOn
	}
	return done
}

func (t *tracker) mayDo(s *eval.State, call flow.Ref, held []*eval.Val, done effect) {
	for _, e := range editsIn(s, held) {
		if e.Kept.IsYes() && done&requests != 0 {
			s.Erase(e)
		}
		t.sawFinalizers[call] = t.sawFinalizers[call] || e.Field.IsFinalizers() && mayCompare(call)
		if done&writes != 0 {
			e.mayKeep(call, "the changed object goes to code that is not followed")
		}
		if e.Field.IsFinalizers() && library.OrderOf(call.Instr().Name) == library.Encodes {
			e.keep(call) // for a backup, or the body of a patch
		}
		if done&copies != 0 || done&readsStatus != 0 && !e.Field.IsFinalizers() {
			e.IsRead = true
		}
		if done&changing(e.Field) != 0 && !e.isPending() {
			e.mayKeep(call, "code that is not followed may make the change again")
		}
	}
	for _, v := range held {
		place, isPart := v.Place()
		if isPart && !isIdentity(place.Path) {
			v = place.Object
		}
		if done&(changes|changesPart|requests|handsOn) != 0 {
			t.mayChange(s, v, call.Instr().Op != summary.CallValue)
		}
		if isPart || v.Op != eval.Cell && v.Op != eval.Unknown {
			continue
		}
		o := t.object(v)
		if done&fetches != 0 && t.Machine.IsLocal(v) && !o.read.Valid() {
			o.read = call
		}
		o.filled = o.filled || done&requests != 0
		o.touched = o.touched || done&(handsOn|changes|requests) != 0
		if mayKeepArguments(call) && done&(handsOn|returns) != 0 {
			o.escape(call)
		}
	}
}

// changing returns the effects by which a callee may change a field.
func changing(field Field) effect {
	switch {
	case field.IsFinalizers():
		return setsFinalizers
	case field.IsStatus():
		return changesStatus | changesPart
	}
	return changesRest | changesPart
}

// mayCompare reports whether a call is given two values of one type, as the old and the new object are.
func mayCompare(call flow.Ref) bool {
	args := slices.DeleteFunc(call.Args(), func(arg flow.Ref) bool { return !arg.Type().Refers() })
	for i, arg := range args {
		if slices.ContainsFunc(args[:i], func(other flow.Ref) bool { return other.Type().Name == arg.Type().Name }) {
			return true
		}
	}
	return false
}

func mayKeepArguments(call flow.Ref) bool {
	in := call.Instr()
	mayHold := func(t *summary.Type) bool {
		refers := t.Class == summary.Pointer || t.Abstract() || t.Class == summary.Signature
		return refers && !t.IsError() && !t.Is(summary.Object)
	}
	return in.Mode == summary.Go || in.Op == summary.Send || slices.ContainsFunc(in.Type.Results(), mayHold)
}

// object returns what is known of the object that a value is, or lies in.
func (t *tracker) object(v *eval.Val) *object {
	v, _ = v.Owner()
	o := t.objects[v]
	if o != nil {
		return o
	}
	o = &object{filled: !t.Machine.IsLocal(v)}
	t.objects[v] = o
	if v.Op != eval.Unknown && v.Op != eval.Cell || !v.Ref.Valid() || !v.Ref.Instr().IsCall() {
		return o
	}
	switch call := v.Ref; call.Role() {
	case library.Request, library.StoreRead:
		o.read, o.filled = call, true
	case library.None:
		frames := t.Callees(call).Frames
		isRead := func(f *flow.Frame) bool { return t.effectsOf(f.Func).results&fetches != 0 }
		isBuilt := func(f *flow.Frame) bool {
			inputs := t.effectsOf(f.Func).values[:f.Func.Params]
			return !isRead(f) && !slices.ContainsFunc(inputs, func(e effect) bool { return e&returns != 0 })
		}
		if o.filled = !code.Every(frames, isBuilt); code.Every(frames, isRead) {
			o.read = call
		}
	}
	return o
}

// inherit makes a copy as much an object from the server as its original is. A variable that is assigned on one
// path keeps the read that has filled it on the others.
func (t *tracker) inherit(clone, original *eval.Val) {
	from, read := t.object(original), flow.Ref{}
	if before := t.objects[clone]; before != nil {
		read = before.read
	}
	t.objects[clone] = &object{read: cmp.Or(from.read, read), filled: from.filled, touched: from.touched}
}

// kindsRead returns the kinds of the object that a request, or a function around one, has read.
func (t *tracker) kindsRead(read flow.Ref) kinds.Set {
	if read.Role() == library.Request {
		return t.Requests.KindsOf(read)
	}
	for _, result := range read.Type().Results() {
		if kind, ok := t.Kinds.OfType(result); ok {
			return kinds.Set{List: []kinds.Kind{kind}}
		}
	}
	for _, arg := range read.Args() {
		if arg.Type().Is(summary.Object | summary.ObjectList) {
			return t.Kinds.Of(arg.Whole())
		}
	}
	return kinds.Set{Open: true}
}
