package controllers

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/summary"
)

// makersOf lists the calls that may make an informer's factory, or the informer itself if it has none.
// Every project generates its own, so they are known by their resync period and not by name.
func (m *Model) makersOf(informer flow.Value) []flow.Ref {
	return slices.DeleteFunc(m.Kinds.InformerCalls(informer), func(call flow.Ref) bool { return !periodOf(call).Valid() })
}

func periodOf(call flow.Ref) flow.Ref {
	for _, arg := range call.Args() {
		if arg.Type().Named == library.Duration {
			return arg
		}
	}
	return flow.Ref{}
}

// InformerScope returns what an informer of client-go holds.
func (m *Model) InformerScope(informer flow.Value) managers.Scope {
	makers := m.makersOf(informer)
	s := factoryScope{m, managers.Scope{Unknown: len(makers) != 1, Confined: true}, map[flow.Ref]bool{}}
	for _, maker := range makers {
		s.readCall(maker)
	}
	s.Confined = s.Confined && s.Namespaced && !s.Unknown
	return s.Scope
}

type factoryScope struct {
	*Model
	managers.Scope
	seen map[flow.Ref]bool
}

// readCall goes by the types of the arguments, which mean the same to a maker, its options and a ListWatch.
func (s *factoryScope) readCall(call flow.Ref) {
	if s.seen[call] {
		return
	}
	s.seen[call] = true
	var namespace flow.Ref
	for _, arg := range call.Args() {
		switch t := arg.Type(); {
		case t.Class == summary.String: // the last one; before it may stand a resource
			namespace = arg
		case t.Class == summary.Signature: // func(options *metav1.ListOptions)
			s.readTweak(call, arg)
		case t.Class == summary.Slice && t.Elem.Class == summary.Signature: // informers.WithNamespace(name), ...
			s.readMakers(arg.Select(flow.Elem))
		case slices.Contains(t.Methods, "Watch") && slices.Contains(t.Methods, "List"): // cache.ListerWatcher
			s.readMakers(arg.Whole())
		case slices.Contains(t.Methods, "RequiresExactMatch"): // fields.Selector
			s.readSelector(arg.Whole())
		}
	}
	if namespace.Valid() {
		s.readNamespace(namespace.Whole())
	}
}

func (s *factoryScope) readMakers(value flow.Value) {
	for _, origin := range s.Origins(value) {
		if origin.Op() == summary.Call {
			s.readCall(origin.Ref)
		} else {
			s.Unknown = true
		}
	}
}

func (s *factoryScope) readNamespace(name flow.Value) {
	for _, origin := range s.AllOrigins(name) {
		s.Namespaced = s.Namespaced || origin.Op() != summary.Zero
		if s.Confined = s.Confined && origin.Op() == summary.Const; origin.Op() == summary.Const {
			s.Namespaces = code.Unique(append(s.Namespaces, origin.Instr().Name))
		}
	}
}

func (s *factoryScope) readSelector(selector flow.Value) {
	for _, made := range s.Origins(selector) {
		if len(made.Args()) > 0 { // not fields.Everything()
			keys := strings.Join(s.Managers.SelectorKeys(made), ",")
			s.Selectors = append(s.Selectors, managers.Selector{At: made.Ref, ByField: true, Text: keys})
		}
	}
}

// readTweak notes the selectors that a function puts in the options of each List.
func (s *factoryScope) readTweak(call, function flow.Ref) {
	for _, frame := range s.Callbacks(call, function.Whole(), flow.Handed).Frames {
		for index := range frame.Func.Instrs {
			store := frame.At(index)
			if store.Instr().Op != summary.Store {
				continue
			}
			if field := store.Arg(0).Instr().Name; field == "LabelSelector" || field == "FieldSelector" {
				texts, _ := s.Strings(store.Arg(1).Whole())
				selector := managers.Selector{At: store, ByField: field == "FieldSelector", Text: strings.Join(texts, " or ")}
				s.Selectors = append(s.Selectors, selector)
			}
		}
	}
}
