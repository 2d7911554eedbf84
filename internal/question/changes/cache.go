package changes

import (
	"slices"
	"strconv"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Mutation is a change to an object that a lister, a store or an event has given.
type Mutation struct {
	At code.Step
	// Source is the read, or the parameter of a handler, that gives the object.
	Source code.Step
	// Field is empty if it is not known, and when a reply replaces the whole object.
	Field Field
	Kinds kinds.Set
	// InCache is whether the changed memory is an informer's.
	InCache question.Answer
}

// Mutations lists the changes to the objects that the root package's functions get from a cache, in the order
// in which each function makes them.
func (m *Questions) Mutations() (mutations []Mutation) {
	from := func(top *flow.Frame, isShared func(*summary.Type) bool) {
		mutations = append(mutations, m.followShared(top, isShared).found...)
	}
	for _, f := range m.Program.Root.Funcs {
		switch {
		case f.Generated:
			continue
		case slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool { return isCacheEvent(in.Type) }):
			from(m.Root(f), isCacheEvent)
		case m.isMapFunc(f):
			from(m.Root(f), func(t *summary.Type) bool { return t.Is(summary.Object) })
		case m.takesShared(f):
			from(m.Root(f), nil)
		}
		for _, index := range f.Notable {
			for _, handler := range m.Controllers.ObjectHandlers(m.Root(f).At(index)) {
				from(handler, isObjectOrAny)
			}
		}
	}
	return mutations
}

// isCacheEvent leaves out deleted objects, which the cache has let go of, and generic events, which are not from it.
func isCacheEvent(t *summary.Type) bool {
	event := library.EventOf(t)
	return event == "Create" || event == "Update"
}

// isMapFunc knows a map function by its type, since wrappers may stand between it and its watch.
func (m *Questions) isMapFunc(f *program.Func) bool {
	if f.Params < 2 || !f.Instrs[f.Params-1].Type.Is(summary.Object) || !f.Instrs[f.Params-2].Type.Is(summary.Context) {
		return false
	}
	return len(m.Mentions(f)) > 0 && code.Every(f.Returns(), func(exit int) bool {
		results := f.Instrs[exit].Args
		if len(results) != 1 {
			return false
		}
		list := f.Instrs[results[0]].Type
		return list.Class == summary.Slice && list.Elem.Named == library.ReconcileRequest
	})
}

func isObjectOrAny(t *summary.Type) bool {
	return t.Is(summary.Object) || t.Class == summary.Interface && len(t.Methods) == 0
}

func isSharedRead(call *library.Call) bool {
	return call.Style == library.Lister || call.Role == library.StoreRead
}

// skipsDeepCopy reports whether a call is a client's read with the option that turns deep copies off.
func (m *Questions) skipsDeepCopy(read flow.Ref) bool {
	call := read.Library()
	if call.Style != library.RuntimeClient || !call.IsRead() || read.Arg(-1).Instr().Op == summary.Zero {
		return false
	}
	options := read.Arg(-1)
	shares := func(o flow.Origin) bool { return library.Has(o.Type().Named, library.SharesCache) }
	return options.Type().Class == summary.Slice && slices.ContainsFunc(m.Concrete(options.Select(flow.Elem)), shares)
}

// takesShared reports whether a function reads a cache's objects, or calls one that gives them to it.
func (m *Questions) takesShared(f *program.Func) bool {
	if m.Reaches(f)&(program.SharedReads|program.Reads) == 0 {
		return false
	}
	// What a function literal reads may stay in a variable of the function around it.
	for index, in := range f.Instrs {
		if literal := f.Callee(index); in.Op == summary.Closure && literal != nil && m.takesShared(literal) {
			return true
		}
	}
	return slices.ContainsFunc(f.Notable, func(index int) bool {
		switch at := m.Root(f).At(index); {
		case at.Role() != library.None:
			return isSharedRead(at.Library()) || m.skipsDeepCopy(at)
		case at.Instr().IsCall() && m.Reaches(f)&program.SharedReads != 0:
			return slices.ContainsFunc(m.Callees(at).Frames, func(f *flow.Frame) bool { return m.givesShared(f.Func) })
		}
		return false
	})
}

// givesShared reports whether a function hands a cache's object to its caller, as a result or in an argument.
func (m *Questions) givesShared(f *program.Func) bool {
	if gives, ok := m.gives[f]; ok || m.Reaches(f)&program.SharedReads == 0 {
		return gives
	}
	m.gives[f] = false // what a recursive call sees
	keepsRead := slices.ContainsFunc(m.effectsOf(f).values[:f.Params], func(e effect) bool { return e&fetches != 0 })
	m.gives[f] = (keepsRead || mayReturnObject(f)) && m.takesShared(f) && m.followShared(m.Root(f), nil).gives
	return m.gives[f]
}

func mayReturnObject(f *program.Func) bool {
	return slices.ContainsFunc(f.Returns(), func(exit int) bool {
		return slices.ContainsFunc(f.Instrs[exit].Args, func(result int) bool {
			t := f.Instrs[result].Type
			return t.Refers() && !t.IsError() && t.Named != library.Result
		})
	})
}

type cacheRun struct {
	*Questions
	// sources holds where each of the symbols that stand for a cache's objects comes from.
	sources map[*eval.Val]flow.Ref
	// replaced holds the lists whose objects may have been replaced by copies.
	replaced map[flow.Ref]bool
	// failed holds the writes that have had their conflict.
	failed map[flow.Ref]bool
	found  []Mutation
	// gives is set when the function leaves one of the objects with its caller.
	gives bool
}

// followShared evaluates a function whose parameters are the cache's if they pass the test.
func (m *Questions) followShared(top *flow.Frame, isShared func(*summary.Type) bool) *cacheRun {
	type key struct {
		*flow.Frame
		isHandler bool
	}
	return code.Memo(m.Code, key{top, isShared != nil}, func() *cacheRun {
		// One run cannot begin inside another, so what enter asks of the callees is settled first.
		m.EachCallee(top.Func, func(callee *program.Func) { m.givesShared(callee) })
		r := &cacheRun{
			Questions: m, sources: map[*eval.Val]flow.Ref{}, replaced: map[flow.Ref]bool{}, failed: map[flow.Ref]bool{},
		}
		start := m.begin(eval.Query{
			Goroutines: true, Enter: r.enter, Call: r.call, Change: r.change,
			Attempts: 2, Attempt: func(*eval.State, flow.Ref, []*eval.Val, bool) {},
		})
		args := make([]*eval.Val, top.Func.Params)
		for i := range args {
			if args[i] = start.Value(top.At(i)); isShared != nil && !top.Args[i].Valid() && isShared(top.At(i).Type()) {
				args[i] = r.symbol(top.At(i))
			}
		}
		outcomes := m.Machine.Run(start, top, args...)
		r.gives = slices.ContainsFunc(outcomes, func(outcome eval.Outcome) bool {
			return slices.ContainsFunc(outcome.Held(slices.Concat(outcome.Results, args)...), r.isShared)
		})
		return r
	})
}

func (r *cacheRun) symbol(source flow.Ref) *eval.Val {
	symbol := r.Machine.Pointer("cached "+strconv.Itoa(len(r.sources)), eval.Shared)
	r.sources[symbol] = source
	return symbol
}

func (r *cacheRun) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
	f := callee.Func
	hasConflict := slices.ContainsFunc(args, func(arg *eval.Val) bool { return arg.Is(eval.Injected) })
	if f.IsLiteral() || r.Questions.gives[f] || hasConflict {
		return true
	}
	for i, arg := range args {
		parameter := f.Params - len(args) + i
		if parameter < 0 || !f.Instrs[parameter].Type.Refers() || !slices.ContainsFunc(s.Held(arg), r.isShared) {
			continue
		}
		if r.MayWrite(f, parameter) || mayReturnObject(f) || r.effectsOf(f).values[parameter]&(handsOn|changes) != 0 {
			return true
		}
	}
	return false
}

func (r *cacheRun) isShared(v *eval.Val) bool { return r.source(v).Valid() }

// source returns where a value that belongs to a cache comes from, or the zero Ref.
func (r *cacheRun) source(v *eval.Val) flow.Ref {
	for ; v != nil && v.Is(eval.Shared); v = v.X {
		if source, ok := r.sources[v]; ok {
			return source
		}
		if v.Op == eval.Unknown && v.Ref.Valid() && isSharedRead(v.Ref.Library()) && !r.replaced[v.Ref] {
			return v.Ref
		}
	}
	return flow.Ref{}
}

func (r *cacheRun) call(s *eval.State, call *eval.Call) {
	name := call.At.Instr().Name
	switch {
	case call.Role == library.Convert && r.isUnstructured(call):
		// An unstructured object is converted by handing out its own map.
		call.Results = []*eval.Val{s.Load(call.Object(), unstructuredContent), eval.Nil}
	case library.Detail(name, library.Shares) == "itself":
		succeed(call, call.Args[0])
	case library.Has(name, library.Shares) && r.isShared(call.Args[0]):
		succeed(call, s.Load(call.Args[0], unstructuredContent))
	case library.Detail(name, library.InPlace) == "first":
		r.change(s, call.At, r.inside(call, 0), nil)
	case library.Detail(name, library.InPlace) == "last":
		r.change(s, call.At, r.inside(call, len(call.Args)-1), nil)
	case call.Role == library.SetCondition && !r.isShared(call.Args[0]):
		// A copy of a status still has the cache's list, whose element is overwritten.
		r.change(s, call.At, r.Machine.Address(s.Load(call.Args[0]), someElement), nil)
	case call.Role == library.DeepCopy && call.Text == "shallow" && call.At.Type().Elem.Is(summary.Object):
		if call.At.Type().Elem.Class != summary.Struct {
			succeed(call, call.Args[0]) // slices.Clone(pods) has the same pointers
		}
	case call.Role == library.Request && call.Style == library.Clientset && call.Verb == "update":
		r.conflictOnce(call)
	case call.Role != library.Request && call.Role != library.CreateOrUpdate || !call.Mutates():
	case r.skipsDeepCopy(call.At):
		content := s.Load(r.symbol(call.At))
		if call.Verb == "list" {
			content = r.Machine.Set(eval.Nil, r.Machine.ListOf(content), "Items")
		}
		s.Store(call.Object(), content)
		call.Results = []*eval.Val{eval.Nil}
	default:
		r.change(s, call.At, call.Object(), nil) // the reply is decoded into the object
	}
}

// succeed gives a call its first result, and true and no error for the others.
func succeed(call *eval.Call, result *eval.Val) {
	call.Results = slices.Repeat([]*eval.Val{eval.True}, len(call.At.Instr().Type.Results()))
	call.Results[len(call.Results)-1] = eval.Nil
	call.Results[0] = result
}

// someElement names an element of a slice in an address.
const someElement = "[]"

// inside returns an address in what an argument refers to.
func (r *cacheRun) inside(call *eval.Call, arg int) *eval.Val {
	if call.At.Arg(arg).Type().Class == summary.Slice {
		return r.Machine.Address(call.Args[arg], someElement)
	}
	return call.Args[arg].Unboxed()
}

// conflictOnce fails the first attempt of a retry, since the second often takes its object from a lister.
func (r *cacheRun) conflictOnce(write *eval.Call) {
	isRetried := slices.ContainsFunc(write.At.Chain(nil), func(at flow.Ref) bool {
		return at.Role() == library.Retry && at.Library().Text == library.Conflict
	})
	if isRetried && !r.failed[write.At] {
		r.failed[write.At], write.Fail = true, r.Machine.Error(library.Conflict)
	}
}

// unstructuredContent is the field that holds all of an unstructured object.
const unstructuredContent = "Object"

func (r *cacheRun) isUnstructured(convert *eval.Call) bool {
	source := r.source(convert.Object())
	if !source.Valid() {
		return false
	}
	if object := convert.Args[convert.Arg]; object.Op == eval.Box {
		return object.Type.Named == library.Unstructured
	}
	if !isSharedRead(source.Library()) {
		return false
	}
	return slices.ContainsFunc(r.Kinds.InformerCalls(source.Arg(0).Whole()), func(call flow.Ref) bool {
		return kinds.Form(library.Detail(call.Instr().Name, library.InformerForm)) == kinds.Unstructured
	})
}

func (r *cacheRun) change(s *eval.State, at flow.Ref, address, value *eval.Val) {
	place, isPlace := address.Place()
	source := r.source(address)
	// (&unstructured.Unstructured{Object: shared}).SetLabels(labels)
	isWrapper := isPlace && place.Object.Ref.Valid() && place.Object.Ref.Type().Named == library.Unstructured
	if isWrapper && !source.Valid() && place.Holder == nil {
		source = r.source(s.Load(place.Object, unstructuredContent))
	}
	switch {
	case !source.Valid():
		return
	case address.Op == eval.Addr && isResultOf(address.X, source):
		// The slice that a read returns is the caller's own.
		r.replaced[source] = r.replaced[source] || at.Instr().Op == summary.Store && !r.isShared(value)
		return
	case source.Library().Style == library.RuntimeClient && place.Holder == nil:
		return // a read with no deep copy still makes a shallow one
	}
	isFound := func(m Mutation) bool { return m.At == at && m.Source == source }
	if !slices.ContainsFunc(r.found, isFound) {
		mutation := Mutation{At: at, Source: source, Field: place.Path, Kinds: r.sharedKinds(at, source)}
		mutation.InCache = r.isInCache(mutation, place)
		r.found = append(r.found, mutation)
	}
}

// isResultOf reports whether a value is the slice that a read has returned, or a piece of it.
func isResultOf(list *eval.Val, read flow.Ref) bool {
	for list.Op == eval.Unknown && list.Ref.Valid() && list.Ref.Instr().Op == summary.Convert && list.X != nil {
		list = list.X
	}
	return list.Ref == read && read.Instr().Type.Results()[0].Class == summary.Slice
}

func (r *cacheRun) isInCache(m Mutation, place eval.Place) question.Answer {
	source := m.Source
	isUnstructured := func(k kinds.Kind) bool { return k.Form == kinds.Unstructured }
	isTyped := !m.Kinds.Open && !slices.ContainsFunc(m.Kinds.List, isUnstructured)
	isOwnStore := func(store flow.Origin) bool { return library.MakesOwnStore(store.Instr().Name) }
	switch {
	case source.Role() == library.StoreRead && slices.ContainsFunc(r.Origins(source.Arg(0).Whole()), isOwnStore):
		return question.No
	case r.mayBeOwnLister(source):
		return question.No
	case isTyped || !source.Instr().IsCall():
	case place.Holder != nil && m.Field.IsMetadata():
		return question.No // the accessors of an unstructured object return copies
	case len(m.Field) == 0 && source.Role() == library.StoreRead:
		return question.Unknown(m.At, "what the store holds is not known")
	}
	return question.Yes(source)
}

// mayBeOwnLister reports whether a first-party type that reads no store may stand behind a lister's interface.
func (r *cacheRun) mayBeOwnLister(source flow.Ref) bool {
	if source.Instr().Op != summary.Invoke || !isSharedRead(source.Library()) {
		return false
	}
	return slices.ContainsFunc(r.Concrete(source.Arg(0).Whole()), func(lister flow.Origin) bool {
		method := r.Method(lister.Type().Named, code.CallName(source))
		if !lister.IsConcrete() || method == nil || r.Func(method.Func) == nil {
			return false
		}
		f := r.Func(method.Func)
		return f.Own&program.SharedReads == 0 || r.effectsOf(f).all&copies != 0
	})
}

// sharedKinds takes the kind from the source, or else from the first typed object that the change goes through.
func (r *cacheRun) sharedKinds(change, source flow.Ref) kinds.Set {
	if source.Role() == library.Request {
		if kinds := r.Requests.KindsOf(source); !kinds.Open {
			return kinds
		}
	}
	for at := change; at.Valid(); {
		if kind, ok := r.Kinds.OfType(at.Type()); ok {
			return kinds.Set{List: []kinds.Kind{kind}}
		}
		switch in := at.Instr(); {
		case in.Op == summary.Param:
			at = at.Frame.Args[at.Index].Ref
		case in.Op == summary.Phi || len(in.Args) == 0:
			at = flow.Ref{}
		default:
			at = at.Subject()
		}
	}
	return kinds.Set{Open: true}
}
