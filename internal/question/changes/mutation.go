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
	"github.com/opvet/opvet/internal/summary"
)

// Mutation is the first change to an object that an informer's cache owns.
type Mutation struct {
	At flow.Ref
	// Source is the read, or the parameter of a handler, that gives the object.
	Source flow.Ref
	Kinds  kinds.Set
}

// maxSharedDepth is how many functions may hand a cache's object up to their callers.
const maxSharedDepth = 4

// Mutations lists the changes to the objects that the root package's functions get from a cache.
func (m *Questions) Mutations() (mutations []Mutation) {
	readers := m.Makers(program.SharedReads, isSharedRead)
	roots, leads := m.WithCallers(readers, maxSharedDepth, mayReturnObject)
	for _, f := range roots {
		if f.Pkg == m.Program.Root {
			mutations = append(mutations, m.mutationsFrom(m.Root(f), leads, nil)...)
		}
	}
	for _, f := range m.Program.Root.Funcs {
		if slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool { return isCacheEvent(in.Type) }) {
			mutations = append(mutations, m.mutationsFrom(m.Root(f), leads, isCacheEvent)...)
		}
		for _, index := range f.Notable {
			for _, handler := range m.Controllers.ObjectHandlers(m.Root(f).At(index)) {
				mutations = append(mutations, m.mutationsFrom(handler, leads, isObjectOrAny)...)
			}
		}
	}
	return mutations
}

func isSharedRead(call *library.Call) bool {
	return call.Style == library.Lister || call.Role == library.StoreRead
}

func mayReturnObject(f *program.Func) bool {
	return slices.ContainsFunc(f.Returns(), func(exit int) bool {
		return slices.ContainsFunc(f.Instrs[exit].Args, func(result int) bool {
			t := f.Instrs[result].Type
			return t.Refers() && !t.IsError() && t.Named != library.Result
		})
	})
}

// isCacheEvent leaves out deleted objects, which the cache has let go of, and generic events, which do not come from it.
func isCacheEvent(t *summary.Type) bool {
	event := library.EventOf(t)
	return event == "Create" || event == "Update"
}

func isObjectOrAny(t *summary.Type) bool {
	return t.Is(summary.Object) || t.Class == summary.Interface && len(t.Methods) == 0
}

type mutationRun struct {
	*Questions
	leads map[*program.Func]bool
	// inputs holds the parameter that each of a handler's objects arrives in.
	inputs map[*eval.Val]flow.Ref
	// settled holds the sources that were reported, or whose objects may since have been replaced by copies.
	settled map[flow.Ref]bool
	found   []Mutation
}

// mutationsFrom evaluates a function whose parameters are the cache's if they pass the test.
func (m *Questions) mutationsFrom(top *flow.Frame, leads map[*program.Func]bool, isShared func(*summary.Type) bool) []Mutation {
	r := mutationRun{Questions: m, leads: leads, inputs: map[*eval.Val]flow.Ref{}, settled: map[flow.Ref]bool{}}
	args := make([]*eval.Val, top.Func.Params)
	for i := range args {
		if isShared != nil && !top.Args[i].Valid() && isShared(top.At(i).Type()) {
			args[i] = m.Machine.Pointer("cached "+strconv.Itoa(i), eval.Shared)
			r.inputs[args[i]] = top.At(i)
		}
	}
	start := m.Machine.Begin(eval.Query{Enter: r.enter, Call: r.call, Change: func(_ *eval.State, at flow.Ref, address, _ *eval.Val) { r.change(at, address) }})
	m.Machine.Run(start, top, args...)
	return r.found
}

func (r *mutationRun) enter(s *eval.State, callee *flow.Frame, args []*eval.Val, _ bool) bool {
	f := callee.Func
	if f.IsLiteral() || r.leads[f] && mayReturnObject(f) {
		return true
	}
	for i, arg := range args {
		parameter := f.Params - len(args) + i
		if parameter >= 0 && f.Instrs[parameter].Type.Refers() && slices.ContainsFunc(s.Held(arg), r.isUnsettled) &&
			(r.MayWrite(f, parameter) || len(f.Blocks) <= maxAccessorBlocks && mayReturnObject(f)) {
			return true
		}
	}
	return false
}

// maxAccessorBlocks is the size up to which a function is entered because it may return a part of its argument.
const maxAccessorBlocks = 8

func (r *mutationRun) isUnsettled(v *eval.Val) bool {
	source := r.source(v)
	return source.Valid() && !r.settled[source]
}

// source returns where a value that belongs to a cache comes from, or the zero Ref.
func (r *mutationRun) source(v *eval.Val) flow.Ref {
	for ; v != nil && v.Is(eval.Shared); v = v.X {
		if input, ok := r.inputs[v]; ok {
			return input
		}
		if v.Op == eval.Unknown && v.Ref.Valid() && isSharedRead(v.Ref.Library()) {
			return v.Ref
		}
	}
	return flow.Ref{}
}

// call sees to the requests that decode their reply into a cache's object.
func (r *mutationRun) call(_ *eval.State, call *eval.Call) {
	if (call.Role == library.Request || call.Role == library.CreateOrUpdate) && call.Mutates() {
		r.change(call.At, call.Object())
	}
}

func (r *mutationRun) change(at flow.Ref, address *eval.Val) {
	source := r.source(address)
	if !source.Valid() || r.settled[source] {
		return
	}
	// The slice that a read returns is the caller's own.
	if address.Op == eval.Addr && address.X.Ref == source && source.Instr().Type.Results()[0].Class == summary.Slice {
		r.settled[source] = at.Library().Text != library.Reorders
		return
	}
	r.settled[source] = true
	kinds := r.sharedKinds(at, source)
	if place, ok := address.Place(); kinds.Open && source.Instr().IsCall() {
		// Without a type it may be no object, or an unstructured one, whose accessors return copies.
		if ok && place.Holder != nil && place.Path[0] == library.MetadataField || !ok && source.Role() == library.StoreRead {
			return
		}
	}
	if !r.readsOwnStore(source) && !r.mayBeOwnLister(source) {
		r.found = append(r.found, Mutation{at, source, kinds})
	}
}

func (r *mutationRun) readsOwnStore(source flow.Ref) bool {
	return source.Role() == library.StoreRead && slices.ContainsFunc(r.Origins(source.Arg(0).Whole()), func(store flow.Origin) bool {
		return library.MakesOwnStore(store.Instr().Name)
	})
}

// mayBeOwnLister reports whether a first-party type that reads no store may stand behind a lister's interface.
func (r *mutationRun) mayBeOwnLister(source flow.Ref) bool {
	return source.Instr().Op == summary.Invoke && slices.ContainsFunc(r.Concrete(source.Arg(0).Whole()), func(lister flow.Origin) bool {
		method := r.Method(lister.Type().Named, code.CallName(source))
		return lister.IsConcrete() && method != nil && r.Func(method.Func) != nil && !handsOnShared(r.Func(method.Func))
	})
}

// handsOnShared reports whether a function reads a cache and copies nothing.
func handsOnShared(f *program.Func) bool {
	for index := range f.Instrs {
		if f.Library(index).Role == library.DeepCopy {
			return false
		}
	}
	return f.Own&program.SharedReads != 0
}

// sharedKinds takes the kind from the source, or else from the first typed object that the change goes through.
func (r *mutationRun) sharedKinds(change, source flow.Ref) kinds.Set {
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
