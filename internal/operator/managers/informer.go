package managers

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// cacheSetting lists the values of a field of the cache's options, wherever the manager gets those from.
// It reports false if the cache is made by code that is not known.
func (mgr *Manager) cacheSetting(name string) (values []flow.Value, known bool) {
	m, option := mgr.m, library.CacheOption(name)
	values = mgr.Setting("Cache", option)
	for _, constructor := range m.OriginsOfAll(mgr.Setting("NewCache", nil)) {
		caches := m.OriginsOfAll(mgr.results(constructor))
		if constructor.Role() == library.NewCache {
			caches = []flow.Origin{constructor}
		}
		if !code.Every(caches, func(cache flow.Origin) bool { return cache.Role() == library.NewCache }) {
			return nil, false
		}
		for _, cache := range caches {
			values = append(values, cache.Subject().Whole().Through(option))
		}
	}
	return values, true
}

// entriesFor lists the settings that the cache's options may have for a kind, and reports whether that is all of them.
func (mgr *Manager) entriesFor(kind kinds.Kind) (entries []flow.Value, all bool) {
	m := mgr.m
	for _, name := range library.CacheEntries {
		values, known := mgr.cacheSetting(name)
		if !known {
			return nil, false
		}
		for _, value := range values {
			for _, key := range m.Concrete(value.Select(flow.Key)) {
				kinds, entry := m.Kinds.Of(key.Value), entryOf(key, value)
				if kinds.Open && !code.IsGiven(key) {
					return nil, false
				}
				if kinds.Has(kind) {
					entries = append(entries, entry)
				}
			}
		}
	}
	return entries, true
}

// entryOf returns the value that is stored in a map together with a key.
func entryOf(key flow.Origin, entries flow.Value) flow.Value {
	for at := range key.Route() {
		if at.Instr().Op == summary.MapUpdate {
			return at.Arg(2).Whole()
		}
	}
	return entries.Select(flow.Elem)
}

// Scope is what an informer holds.
type Scope struct {
	// Namespaced is set if the options may confine it to some namespaces. Namespaces are those whose names are known.
	Namespaced bool
	Namespaces []string
	// Confined is set if it is certainly confined to those.
	Confined  bool
	Selectors []Selector
	// Unknown is set if the cache is made by code that is not understood.
	Unknown bool
}

// Selector narrows an informer by labels or by fields.
type Selector struct {
	At      flow.Ref
	ByField bool
	// Text has the keys that it asks for, as far as they are known.
	Text string
}

// IsClusterWide reports whether the informer certainly lists all namespaces.
func (s Scope) IsClusterWide() bool { return !s.Namespaced && !s.Unknown }

// HoldsAll reports whether the informer certainly holds every object of its kind.
func (s Scope) HoldsAll() bool { return s.IsClusterWide() && len(s.Selectors) == 0 }

// ScopeOf returns what the manager's informer for a kind holds.
func (mgr *Manager) ScopeOf(kind kinds.Kind) Scope {
	type key struct {
		*Manager
		kinds.Kind
	}
	return code.Memo(mgr.m.Code, key{mgr, kind}, func() Scope {
		entries, all := mgr.entriesFor(kind)
		s := scopeReader{mgr, Scope{Unknown: !all, Confined: all}}
		// A setting for the kind overrides the default, even with an empty map of namespaces.
		setting := func(field string, defaults ...string) (values []flow.Value) {
			for _, entry := range entries {
				values = append(values, entry.Select(flow.Field(field)))
			}
			if len(entries) == 1 && mgr.m.IsSet(values...) {
				return values
			}
			for _, name := range defaults {
				more, _ := mgr.cacheSetting(name)
				values = append(values, more...)
			}
			return values
		}
		for _, byName := range setting("Namespaces", "DefaultNamespaces") {
			s.namespaces(byName.Select(flow.Key))
			s.selectors(false, byName.Select(flow.Elem, flow.Field("LabelSelector")))
			s.selectors(true, byName.Select(flow.Elem, flow.Field("FieldSelector")))
		}
		s.selectors(false, setting("Label", "DefaultLabelSelector")...)
		s.selectors(true, setting("Field", "DefaultFieldSelector")...)

		// The options of controller-runtime before v0.16.
		one, _ := mgr.cacheSetting("Namespace")
		s.namespaces(append(one, mgr.Setting("Namespace", nil)...)...)
		lists, _ := mgr.cacheSetting("Namespaces")
		for _, list := range lists {
			s.namespaces(list.Select(flow.Elem))
		}
		pairs, _ := mgr.cacheSetting("DefaultSelector")
		for _, pair := range pairs {
			s.selectors(false, pair.Select(flow.Field("Label")))
			s.selectors(true, pair.Select(flow.Field("Field")))
		}
		s.Confined = s.Confined && s.Namespaced
		return s.Scope
	})
}

type scopeReader struct {
	*Manager
	Scope
}

func (s *scopeReader) namespaces(names ...flow.Value) {
	for _, name := range s.m.possible(names) {
		s.Confined = s.Confined && name.Op() == summary.Const && len(s.m.possible(names)) == len(s.m.given(names)) &&
			!s.isConditional(name)
		if s.Namespaced = true; name.Op() == summary.Const && !slices.Contains(s.Namespaces, name.Instr().Name) {
			s.Namespaces = append(s.Namespaces, name.Instr().Name)
		}
	}
}

func (s *scopeReader) selectors(byField bool, values ...flow.Value) {
	for _, made := range s.m.given(values) {
		s.Selectors = append(s.Selectors, Selector{made.Ref, byField, strings.Join(s.m.SelectorKeys(made), ",")})
	}
}

// RequiredLabels lists the labels without which the manager's cache certainly leaves out an object
// of the kind, and the selector that asks for them.
func (mgr *Manager) RequiredLabels(kind kinds.Kind) (keys []string, selector flow.Ref) {
	m := mgr.m
	entries, all := mgr.entriesFor(kind)
	if !all || len(entries) > 1 {
		return nil, selector
	}
	values, _ := mgr.cacheSetting("DefaultLabelSelector")
	for _, entry := range entries {
		if m.IsSet(entry.Select(flow.Field("Namespaces"))) {
			return nil, selector // each may have a selector of its own
		}
		if label := entry.Select(flow.Field("Label")); m.IsSet(label) {
			values = []flow.Value{label}
		}
	}
	selectors := slices.DeleteFunc(m.OriginsOfAll(values), code.IsGiven)
	if len(selectors) != 1 || !library.IsLabelSelector(selectors[0].Instr().Name) {
		return nil, selector
	}
	keys, _ = m.Strings(selectors[0].Arg(0).Select(flow.Key))
	return keys, selectors[0].Ref
}
