package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// cacheSetting lists the values of a field of the cache's options, wherever the manager gets those from.
// It reports false if the cache is made by code that is not known.
func (mgr *Manager) cacheSetting(name string) (values []flow.Value, known bool) {
	m, option := mgr.m, library.CacheOption(name)
	values = mgr.setting("Cache", option)
	for _, constructor := range m.originsOfAll(mgr.setting("NewCache", nil)) {
		caches := mgr.results(constructor)
		if constructor.Role() == library.NewCache {
			caches = []flow.Origin{constructor}
		}
		if !every(caches, func(cache flow.Origin) bool { return cache.Role() == library.NewCache }) {
			return nil, false
		}
		for _, cache := range caches {
			values = append(values, cache.Subject().Whole().Through(option))
		}
	}
	return values, true
}

func (m *Model) isSet(values ...flow.Value) bool {
	return slices.ContainsFunc(m.originsOfAll(values), func(origin flow.Origin) bool { return !isGiven(origin) })
}

// entriesFor lists the settings that the cache's options may have for a kind, and reports whether that is all of them.
func (mgr *Manager) entriesFor(kind Kind) (entries []flow.Value, all bool) {
	m := mgr.m
	for _, name := range library.CacheEntries {
		values, known := mgr.cacheSetting(name)
		if !known {
			return nil, false
		}
		for _, value := range values {
			for _, key := range m.Concrete(value.Select(flow.Key)) {
				kinds, entry := m.KindsOf(key.Value), entryOf(key, value)
				if kinds.Open && !isGiven(key) {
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
func (mgr *Manager) MayLimit(kind Kind) bool {
	m := mgr.m
	entries, all := mgr.entriesFor(kind)
	if !all || m.isSet(mgr.setting("Namespace", nil)...) {
		return true
	}
	return slices.ContainsFunc(library.CacheLimits, func(name string) bool {
		values, _ := mgr.cacheSetting(name)
		return m.isSet(values...)
	}) || slices.ContainsFunc(entries, func(entry flow.Value) bool {
		return slices.ContainsFunc(library.EntryLimits, func(name string) bool { return m.isSet(entry.Select(flow.Field(name))) })
	})
}

// RequiredLabels lists the labels without which the manager's cache certainly leaves out an object
// of the kind, and the selector that asks for them.
func (mgr *Manager) RequiredLabels(kind Kind) (keys []string, selector flow.Ref) {
	m := mgr.m
	entries, all := mgr.entriesFor(kind)
	if !all || len(entries) > 1 {
		return nil, selector
	}
	values, _ := mgr.cacheSetting("DefaultLabelSelector")
	for _, entry := range entries {
		if m.isSet(entry.Select(flow.Field("Namespaces"))) {
			return nil, selector // each may have a selector of its own
		}
		if label := entry.Select(flow.Field("Label")); m.isSet(label) {
			values = []flow.Value{label}
		}
	}
	selectors := slices.DeleteFunc(m.originsOfAll(values), isGiven)
	if len(selectors) != 1 || !library.IsLabelSelector(selectors[0].Instr().Name) {
		return nil, selector
	}
	keys, _ = m.Strings(selectors[0].Arg(0).Select(flow.Key))
	return keys, selectors[0].Ref
}

// LabelsOf lists the labels that a new object may get, and reports whether it can get no others.
func (m *Model) LabelsOf(object flow.Ref, kind Kind) (keys []string, all bool) {
	assigned, all := m.AssignmentsTo(object, kind, "Labels")
	if !all || len(assigned.Loads) > 0 {
		return nil, false
	}
	var names []flow.Value
	for _, helper := range assigned.Helpers {
		names = append(names, helper.Arg(1).Whole())
	}
	for _, labels := range assigned.Values {
		if slices.ContainsFunc(m.Origins(labels), isShared) {
			return nil, false
		}
		names = append(names, labels.Select(flow.Key))
	}
	for _, name := range names {
		texts, known := m.Strings(name)
		keys, all = append(keys, texts...), all && known
	}
	return keys, all
}

// isShared reports whether a map may be filled by a function other than those that make it and pass it up.
func isShared(made flow.Origin) bool {
	if made.Op() != summary.Make {
		return true
	}
	for at := range made.Route() {
		if at.Instr().Type.Class == summary.Map && isArgument(at) {
			return true
		}
	}
	return isArgument(made.Ref)
}

func isArgument(value flow.Ref) bool {
	return slices.ContainsFunc(value.Frame.Func.Uses(value.Index), func(index int) bool { return value.Frame.Func.Instrs[index].IsCall() })
}

// MayWatch reports whether the binary may start an informer for the kind on purpose.
func (m *Model) MayWatch(kind Kind) bool {
	serves := func(kinds Kinds) bool { return kinds.Open || slices.ContainsFunc(kinds.List, kind.SharesInformer) }
	for call := range Sites(m.Whole(), library.IndexField, library.GetInformer) {
		if serves(m.KindsOf(call.Subject().Whole())) {
			return true
		}
	}
	return slices.ContainsFunc(m.Watches(), func(w *Watch) bool { return serves(w.Kinds) })
}
