package managers

import (
	"slices"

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
		caches := mgr.results(constructor)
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

// MayLimit reports whether the manager's informer for a kind may be narrowed by a namespace or a selector.
func (mgr *Manager) MayLimit(kind kinds.Kind) bool {
	m := mgr.m
	entries, all := mgr.entriesFor(kind)
	if !all || m.IsSet(mgr.Setting("Namespace", nil)...) {
		return true
	}
	return slices.ContainsFunc(library.CacheLimits, func(name string) bool {
		values, _ := mgr.cacheSetting(name)
		return m.IsSet(values...)
	}) || slices.ContainsFunc(entries, func(entry flow.Value) bool {
		return slices.ContainsFunc(library.EntryLimits, func(name string) bool { return m.IsSet(entry.Select(flow.Field(name))) })
	})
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
