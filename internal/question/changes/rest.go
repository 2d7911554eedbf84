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

// NewValue is why a value differs from the one that the last reconcile wrote.
type NewValue uint8

// The reasons, from the weakest.
const (
	Timestamp   NewValue = iota + 1
	Alternation          // an earlier write of the same reconcile gave it another value
	Counter              // a number or a list that grows
)

// StatusWrite is a write that stores something new in the status of an object at rest.
type StatusWrite struct {
	At    code.Step
	Value NewValue
	Field Field
	// Set is a statement that sets the value, if one is known.
	Set code.Step
	// Recurs is whether the reconcile that follows the write comes to it again.
	Recurs question.Answer
}

// NewStatusWrites lists such writes of a reconcile to its primary kind, in order. An object at rest has its
// finalizers and no deletion timestamp, and no call fails for it or asks for a requeue.
func (m *Questions) NewStatusWrites(tree *flow.Tree, primary kinds.Kind) []StatusWrite {
	r := restRun{
		Questions: m, tree: tree, primary: primary,
		leads: map[*program.Func]bool{}, branches: map[flow.Ref]*branch{}, guardsWrite: map[flow.Ref]bool{},
		objects: map[*eval.Val]bool{}, written: map[writeKey]*StatusWrite{}, given: map[flow.Ref][]Field{},
		foreignKeys: map[flow.Ref]bool{}, foreignWrites: map[flow.Ref]bool{}, stamps: map[flow.Ref]bool{},
		others: map[*eval.Val]bool{},
	}
	if !r.findLeads() {
		return nil
	}
	start := m.begin(eval.Query{
		Smooth: true, Enter: r.enter, Call: r.call, Change: r.change, Branch: r.branch, Return: r.returned,
	})
	if m.Machine.Run(start, tree.Top, r.arguments(start)...); m.Machine.GaveUp() {
		return nil
	}
	var found []StatusWrite
	for _, key := range r.order {
		write := r.written[key]
		if write.Value == 0 || write.Set.Valid() && !r.stamps[write.Set] || r.isDeletedAfter(write.At) {
			continue
		}
		write.Recurs = r.recurs(key)
		for _, set := range r.sets {
			if eval.Overlap(set.field, write.Field) && code.OnOnePath(set.at, write.At) {
				write.Set = set.at
			}
		}
		found = append(found, *write)
	}
	return found
}

// restRun follows a reconcile of an object at rest.
type restRun struct {
	*Questions
	tree    *flow.Tree
	primary kinds.Kind
	// leads are the functions on the way to a read of the primary kind or a write of its status.
	leads map[*program.Func]bool
	// stored points to the object as the server has it, and objects are the variables that hold it.
	stored  *eval.Val
	objects map[*eval.Val]bool
	sets    []setField
	// others are the variables that hold another object of the kind.
	others map[*eval.Val]bool
	// timed are the fields that some path has given the time of day.
	timed []Field
	// foreignKeys are the calls that give the name of another object, and foreignWrites the writes that may be of one.
	foreignKeys, foreignWrites map[flow.Ref]bool
	// stamps holds, for each store to an element of a list in the status, whether it is the time on all paths.
	stamps      map[flow.Ref]bool
	stampedList Field

	branches    map[flow.Ref]*branch
	guardsWrite map[flow.Ref]bool
	// given holds the fields of the object that each call which is stepped over may read.
	given map[flow.Ref][]Field
	// sources are the statements that make a new value on some paths only. A path's mark is the number
	// of the last that it has run, from 1.
	sources []flow.Ref
	// written holds what the paths with one mark agree on at each status write.
	written map[writeKey]*StatusWrite
	order   []writeKey
}

type writeKey struct {
	at   flow.Ref
	mark uint32
}

// findLeads reports whether the reconcile may write something new to the status at all.
func (r *restRun) findLeads() (writes bool) {
	for at := range code.Sites([]*flow.Tree{r.tree}, library.Request) {
		isWrite := r.writesStatus(at)
		if !isWrite && !r.readsPrimary(at) {
			continue
		}
		writes = writes || isWrite
		for _, call := range at.Chain(r.tree.Top) {
			r.leads[call.Frame.Func] = true
		}
		if isWrite && at.Frame.Blocks(r.tree.Top) {
			for _, guard := range at.GuardsFrom(r.tree.Top) {
				r.guardsWrite[guard.Branch] = true
			}
		}
	}
	return writes
}

// isDeletedAfter reports whether the reconcile goes on from a write to delete an object of its primary kind,
// unless something fails.
func (r *restRun) isDeletedAfter(write flow.Ref) bool {
	for at := range code.Sites([]*flow.Tree{r.tree}, library.Request) {
		if at.Library().Verb != "delete" || !r.Requests.KindsOf(at).Has(r.primary) || !code.RunsBefore(write, at) {
			continue
		}
		shared := write.GuardsFrom(r.tree.Top)
		if !slices.ContainsFunc(at.GuardsFrom(r.tree.Top), func(guard flow.Guard) bool {
			return !guard.TestsError() && !slices.Contains(shared, guard)
		}) {
			return true
		}
	}
	return false
}

func (r *restRun) readsPrimary(request flow.Ref) bool {
	call := request.Library()
	return call.Verb == "get" && !call.Status && r.Requests.KindsOf(request).Has(r.primary)
}

func (r *restRun) writesStatus(request flow.Ref) bool {
	call := request.Library()
	isStatusWrite := call.Status && call.Arg > 0 && !call.IsRead() && r.Requests.Subresource(request) == "status"
	isPlainWrite := !call.Status && call.Arg > 0 && (call.Verb == "update" || call.Verb == "patch")
	savesStatus := isStatusWrite || call.Helper || isPlainWrite && r.Requests.LacksStatusSubresource(r.primary)
	return savesStatus && r.Requests.KindsOf(request).Has(r.primary)
}

// arguments gives the object to a reconcile whose framework reads it.
func (r *restRun) arguments(s *eval.State) []*eval.Val {
	r.stored = r.Machine.Pointer("object at rest", 0)
	given, ok := controllers.GivenObject(r.tree)
	if !ok {
		return nil
	}
	args := make([]*eval.Val, given.Index+1)
	args[given.Index] = r.fill(s, r.Machine.Pointer("given object", 0))
	return args
}

// fill stores the object at rest in a variable.
func (r *restRun) fill(s *eval.State, object *eval.Val) *eval.Val {
	r.objects[object] = true
	s.Store(object, s.Load(r.stored))
	s.Store(object, eval.Nil, library.MetadataField, "DeletionTimestamp")
	return object
}

// isOfObject reports whether a value is one of the variables that hold the object, or a part of it.
func (r *restRun) isOfObject(v *eval.Val) bool {
	place, ok := v.Place()
	return r.objects[v] || ok && (r.objects[place.Object] || place.Object == r.stored)
}

func (r *restRun) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
	f := callee.Func
	if r.leads[f] || f.IsLiteral() {
		return true
	}
	if slices.ContainsFunc(args, isFinalizerList) {
		return false
	}
	result, reaches := callee.Caller.Type(), r.Reaches(f)
	if results := result.Results(); len(results) > 0 {
		result = results[0]
	}
	isPure := reaches&(program.Requests|program.SharedReads) == 0
	isVerdict := result.Class == summary.Bool || result.IsError() || result.Named == library.Result
	givesValue := result.Class != summary.Tuple && !isVerdict
	mayGiveTime := reaches&program.Clock != 0 && givesValue && (isPure || r.IsAPIType(result.Named))
	if mayGiveTime || isPure && result.Named == library.Condition {
		return true
	}
	for i, arg := range args {
		done := r.onArgument(f, i, len(args))
		held := s.Held(arg)
		if holdsFunc(held, func(f *program.Func) bool { return r.effectsOf(f).all&(changes|changesPart) != 0 }) {
			return true
		}
		matters := done&(changes|requests|returns|returnsPart|copies) != 0 || done&changesPart != 0 && isPart(arg)
		if (matters || isPure && result.Class == summary.Bool) && slices.ContainsFunc(held, r.isOfObject) {
			return true
		}
	}
	return false
}

func isFinalizerList(v *eval.Val) bool { return v.Op == eval.Part && v.Name == "Finalizers" }

func (r *restRun) call(s *eval.State, call *eval.Call) {
	switch isTest := call.At.Instr().Type.Class == summary.Bool; {
	case call.Role == library.HasFinalizer, isTest && slices.ContainsFunc(call.Args, isFinalizerList):
		call.Results = []*eval.Val{eval.True}
	case call.Role == library.ChangeFinalizer && call.Text == "add":
		call.Results = []*eval.Val{eval.Nil}
	case call.Role == library.Clock:
		r.mark(s, call.At)
	case call.Role == library.DeepCopy && r.objects[call.Args[0].Unboxed()]:
		r.objects[r.Machine.ResultCell(call.At)] = true
	case call.Role == library.Snapshot:
		r.snapshot(s, call)
	case call.Role == library.None:
		r.stepOver(s, call)
	case call.Role != library.Request:
	case r.readsPrimary(call.At) && r.isForAnother(s, call):
		r.others[call.Object()], r.others[r.Machine.ResultCell(call.At)] = true, true
	case r.readsPrimary(call.At) && call.Style == library.RuntimeClient:
		r.fill(s, call.Object())
		call.Results = []*eval.Val{eval.Nil}
	case r.readsPrimary(call.At):
		call.Results = []*eval.Val{r.fill(s, r.Machine.ResultCell(call.At)), eval.Nil}
	case r.writesStatus(call.At):
		r.write(s, call)
	case call.Mutates() && r.objects[call.Object()]:
		if call.Verb == "patch" && patchBase(call) == nil {
			// The body of a raw patch is not followed.
			r.sets = append(r.sets, setField{call.At, Field{library.MetadataField}},
				setField{call.At, Field{library.SpecField}})
		}
		r.fill(s, call.Object())
		call.Results = []*eval.Val{eval.Nil}
	}
}

// isForAnother reports whether a Get is given a name from a list or a spec, and so not that of the request.
func (r *restRun) isForAnother(s *eval.State, get *eval.Call) bool {
	isName := func(arg flow.Ref) bool {
		return arg.Type().Class == summary.String || arg.Type().Class == summary.Struct
	}
	return slices.ContainsFunc(get.At.Args()[1:], func(arg flow.Ref) bool {
		return isName(arg) && s.Value(arg).Mentions(r.isForeign)
	})
}

func (r *restRun) isForeign(v *eval.Val) bool {
	isItem := v.Op == eval.Addr && isElement([]string{v.Name})
	return isItem || v.Name == library.SpecField || v.Op == eval.Unknown && r.foreignKeys[v.Ref]
}

// stepOver keeps the object across a call that is not followed.
func (r *restRun) stepOver(s *eval.State, call *eval.Call) {
	isUnknown := len(call.Callees) == 0 && !call.Inert && !library.ReadsOnlyIdentity(call.At.Instr().Name)
	if library.ReadsOnlyIdentity(call.At.Instr().Name) && len(call.Args) == 1 {
		// client.ObjectKeyFromObject(other)
		r.foreignKeys[call.At] = s.MetadataField(call.Args[0], "Name").Mentions(r.isForeign)
	}
	for i, arg := range call.Args {
		arg = arg.Unboxed()
		if r.objects[arg] {
			call.Spares = append(call.Spares, arg)
		}
		done := r.onCall(call, i)
		if call.At.Arg(i).Type().Class == summary.Slice && done&changesPart != 0 {
			s.Store(arg, r.Machine.Symbol("changed elements", 0)) // it may put the old times back
		}
		place, _ := arg.Place()
		if r.isOfObject(arg) && (isUnknown || isPart(arg) || done&readsStatus != 0) {
			r.given[call.At] = append(r.given[call.At], place.Path)
		}
		if library.Has(call.At.Instr().Name, library.SetsCondition) {
			place.Path = conditions
		}
		if len(place.Path) == 0 {
			place.Path = Field{library.StatusField}
		}
		// A change to anything else lasts only by a write of its own, which would be in sight.
		if isUnknown && r.isOfObject(arg) && call.At.Arg(i).Type().Refers() && Field(place.Path).IsStatus() {
			r.sets = append(r.sets, setField{call.At, place.Path})
		}
	}
}

func (r *restRun) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	if place, ok := address.Place(); ok && r.isOfObject(address) && s.Load(address) != value {
		r.sets = append(r.sets, setField{at, place.Path})
		if s.IsTimeOfDay(value) {
			r.timed = append(r.timed, place.Path)
		}
		if r.grows(s, value, place.Path) {
			if !r.mark(s, at) {
				s.Leave(grownOnce(Field(place.Path).String()))
			}
		} else if Field(place.Path).IsStatus() && place.Holder != nil && isElement(place.Path[place.Held:]) {
			r.stamp(s, at, place.Path[:place.Held], value)
		}
	}
}

// mark keeps the paths that run a source of new values apart from those that do not. It reports whether
// the next reconcile comes to the source too.
func (r *restRun) mark(s *eval.State, source flow.Ref) bool {
	isConditional := false
	for _, guard := range source.GuardsFrom(r.tree.Top) {
		b := r.branches[guard.Branch]
		if b == nil || !b.forks || r.guardsWrite[guard.Branch] {
			continue
		}
		if isConditional = true; !r.staysOpen(guard, source).IsYes() {
			return false
		}
	}
	if isConditional {
		if !slices.Contains(r.sources, source) {
			r.sources = append(r.sources, source)
		}
		s.Marks = uint32(slices.Index(r.sources, source) + 1)
	}
	return true
}

func (r *restRun) returned(s *eval.State, at flow.Ref, results []*eval.Val) {
	if len(results) > 0 && at.Arg(-1).Instr().Type.IsError() && s.IsSet(results[len(results)-1]) {
		s.End()
	}
}

// lastWritten is the topic of the note that holds the status last written.
const lastWritten = "written"

func (r *restRun) write(s *eval.State, call *eval.Call) {
	object := call.Object()
	status, before := s.Load(object, library.StatusField), eval.Nil
	if note, ok := s.Note(nil, lastWritten); ok {
		before = note.Value
	}
	s.Remember(eval.Note{Topic: lastWritten, Value: status})
	write := r.newIn(s, status, before, Field{library.StatusField})
	sent := s.Load(object, write.Field...).Original()
	if base := patchBase(call); base != nil && s.Load(base, write.Field...).Original() == sent {
		write = StatusWrite{}
	} else if base == nil && call.Verb == "patch" && !call.Helper && !r.isApply(call.At) {
		write = StatusWrite{} // the body of a raw patch is not followed
	}
	if note, ok := s.Note(nil, stamped); ok && write.Value == 0 && r.objects[object] {
		write = StatusWrite{Value: Timestamp, Field: r.stampedList, Set: note.At}
	}
	if r.others[object] {
		write = StatusWrite{}
	}
	write.At = call.At
	r.foreignWrites[call.At] = r.foreignWrites[call.At] || !r.objects[object]
	key := writeKey{call.At, s.Marks}
	if known := r.written[key]; known == nil {
		r.written[key], r.order = &write, append(r.order, key)
	} else if write.Value < known.Value {
		*known = write
	}
	if call.Style == library.RuntimeClient && r.objects[object] {
		call.Results = []*eval.Val{eval.Nil} // the reply is what was sent
	}
}
