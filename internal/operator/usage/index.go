package usage

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Index is one call of IndexField.
type Index struct {
	At    flow.Ref
	Kinds kinds.Set
	Keys  []string
	// AnyKey is set when it may also have another key.
	AnyKey bool
}

// Serves reports whether the index may answer a List of the kind by that key.
func (i Index) Serves(kind kinds.Kind, key string) bool {
	hasKey := i.AnyKey || slices.Contains(i.Keys, key)
	return hasKey && (i.Kinds.Open || slices.ContainsFunc(i.Kinds.List, kind.SharesInformer))
}

// IsResolved reports whether all its kinds and keys are known.
func (i Index) IsResolved() bool { return !i.AnyKey && !i.Kinds.Open }

// Indexes lists the field indexes of a binary.
func (m *Model) Indexes() []Index {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (indexes []Index) {
		isIdle := func(call flow.Ref) bool { return !m.mayRun(call.Frame.Func) }
		calls := slices.DeleteFunc(m.CallSites(program.Boot, library.IndexField), isIdle)
		if len(calls) == 0 {
			return nil
		}
		walked, complete := map[program.Site]bool{}, true
		for _, tree := range m.Controllers.Whole() {
			complete = complete && !slices.ContainsFunc(slices.Concat(tree.Cut, tree.Open), m.mayIndex)
		}
		for call := range code.Sites(m.Controllers.Whole(), library.IndexField) {
			walked[call.Site()] = true
			if !forwardsIndex(call) {
				indexes = append(indexes, m.indexAt(call))
			}
		}
		// Without its context a call stands for every kind and key that any caller passes.
		for _, call := range calls {
			isOnlyForwarded := forwardsIndex(call) && len(m.Calls(call.Frame.Func)) == 0
			if (!complete || !walked[call.Site()]) && !isOnlyForwarded {
				indexes = append(indexes, m.indexAt(call))
			}
		}
		return indexes
	})
}

// UncalledIndex returns an index for a kind and a key in a function that the binary never runs, if there is one.
func (m *Model) UncalledIndex(kind kinds.Kind, key string) code.Step {
	for _, call := range m.CallSites(program.Boot, library.IndexField) {
		if !m.mayRun(call.Frame.Func) && m.indexAt(call).Serves(kind, key) {
			return call
		}
	}
	return code.Step{}
}

// forwardsIndex reports whether a first-party cache only passes on the index that it is given. Its
// callers call IndexField too, unless they call it as the concrete type.
func forwardsIndex(call flow.Ref) bool {
	isSameMethod := strings.HasSuffix(call.Frame.Func.Name, "."+code.CallName(call))
	isCalledFromOutside := call.Frame.Entry == flow.Handed || !call.Frame.Caller.Valid()
	return isSameMethod && isCalledFromOutside && call.Arg(3).Instr().Op == summary.Param
}

func (m *Model) mayIndex(call flow.Ref) bool { return slices.ContainsFunc(call.Args(), holdsIndexes) }

func holdsIndexes(value flow.Ref) bool {
	t := value.Instr().Type
	return library.IsManager(t) || library.IsIndexer(t) || library.IsCache(t)
}

func (m *Model) indexAt(call flow.Ref) Index {
	keys, all := m.Strings(call.Arg(3).Whole())
	return Index{call, m.Kinds.Of(call.Subject().Whole()), keys, !all || len(keys) == 0}
}

// IndexedElsewhere returns a call of code that is not seen and may add an index for the kind, if there is one.
func (m *Model) IndexedElsewhere(kind kinds.Kind) flow.Ref {
	for _, call := range m.handOvers() {
		name := call.Instr().Name
		takes := func(test func(*summary.Type) bool) bool {
			return slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool { return test(arg.Instr().Type) })
		}
		isGivenKind := slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool {
			return arg.Instr().Type.Is(summary.Object) && m.Kinds.Of(arg.Whole()).Has(kind)
		})
		// index.AddDefaults(ctx, mgr) may index the kinds that it knows, which are not this project's.
		setsUp := call.Instr().Type.IsError() && takes(func(t *summary.Type) bool { return t.Is(summary.Context) })
		isItsKind := library.Project(name) == library.Project(kind.Type)
		knowsKind := isGivenKind || !m.Kinds.IsOwn(kind) && (setsUp || isItsKind)
		if knowsKind || library.AddsRawIndex(name) || takes(library.IsIndexer) {
			return call
		}
	}
	return flow.Ref{}
}

// handOvers lists the calls that give a manager or its cache to another project's code.
func (m *Model) handOvers() []flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (calls []flow.Ref) {
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			if in.Op != summary.Call && in.Op != summary.Invoke || f.Callee(index) != nil || !m.mayRun(f) {
				return
			}
			isForeign := !library.IsCore(in.Name) && (in.Op == summary.Call || m.Home(in.Name) == nil)
			if library.AddsRawIndex(in.Name) || isForeign && m.mayIndex(m.Root(f).At(index)) {
				calls = append(calls, m.Root(f).At(index))
			}
		})
		return calls
	})
}

// FieldKey is a field that a List selects by.
type FieldKey struct {
	Name string
	// At makes the selector.
	At flow.Ref
}

// FieldKeys lists the known fields that a List through a controller-runtime client selects by.
func (m *Model) FieldKeys(list flow.Ref) (keys []FieldKey) {
	add := func(at flow.Ref, names []string) {
		for _, name := range names {
			keys = append(keys, FieldKey{name, at})
		}
	}
	for _, option := range m.Concrete(list.Arg(-1).Select(flow.Elem)) {
		var selector flow.Value
		switch t := option.Type(); {
		case !option.IsConcrete():
		case library.IsFieldSet(t):
			names, _ := m.Strings(option.Select(flow.Key))
			add(option.Ref, names)
		case t.Named == library.FieldsSelector:
			selector = option.Select(flow.Field("Selector"))
		case t.Named == library.ListOptions:
			selector = option.Select(flow.Field("FieldSelector"))
		}
		for _, made := range m.Origins(selector) {
			add(made.Ref, m.Managers.SelectorKeys(made))
		}
	}
	return keys
}
