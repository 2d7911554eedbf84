package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Source is what answers a read.
type Source string

// The sources.
const (
	Cached        Source = "cached"
	Live          Source = "live"
	UnknownSource Source = "unknown"
)

// agreed returns the source that all the items have.
func agreed[T any](items []T, source func(T) Source) Source {
	common := UnknownSource
	for i, item := range items {
		if next := source(item); i == 0 {
			common = next
		} else if next != common {
			return UnknownSource
		}
	}
	return common
}

// ClientSource says whether the client of a request reads from a cache, whatever the kind.
func (m *Model) ClientSource(request flow.Ref) Source {
	switch request.Library().Style {
	case library.Clientset:
		return Live
	case library.Lister:
		return Cached
	}
	return agreed(m.Clients(request), m.sourceOf)
}

func (m *Model) sourceOf(client flow.Origin) Source {
	switch client.Role() {
	case library.CachedClient, library.ManagerCache, library.NewCache:
		return Cached
	case library.LiveReader:
		return Live
	case library.NewClient:
		if len(m.Origins(client.Subject().Whole().Through(library.CacheReader))) == 0 {
			return Live
		}
	}
	return UnknownSource
}

// ReadSource says what answers a read of one kind. Unlike ClientSource it heeds the manager's options:
// DisableFor, the caching of unstructured objects, and NewClient. Where a library is given its
// manager, those are taken to be the defaults.
func (m *Model) ReadSource(request flow.Ref, kind Kind) Source {
	if style := request.Library().Style; style == library.Clientset || style == library.Lister {
		return m.ClientSource(request)
	}
	if request.Library().Status {
		return Live
	}
	return agreed(m.Clients(request), func(client flow.Origin) Source {
		if client.Role() != library.CachedClient {
			return m.sourceOf(client)
		}
		managers := m.PossibleManagers(client.Arg(0))
		switch {
		case len(managers) > 0:
			return agreed(managers, func(manager *Manager) Source { return manager.source(kind) })
		case m.IsBinary():
			return UnknownSource
		case kind.Form == Unstructured:
			return Live
		}
		return Cached
	})
}

// Manager is a manager or a cluster: a client together with a cache. It stands for all that one call makes.
type Manager struct {
	Made flow.Ref

	m *Model
	// client is what answers a read that no option exempts from the cache.
	client, unstructured Source
	uncached             Kinds
}

// CallSites lists the library calls in the whole program that have one of the roles, with no calling context.
func (m *Model) CallSites(interest program.Interest, roles ...library.Role) (calls []flow.Ref) {
	for _, pkg := range m.Packages {
		for _, f := range pkg.Funcs {
			if f.Own&interest == 0 {
				continue
			}
			for _, index := range f.Notable {
				if slices.Contains(roles, f.Library(index).Role) {
					calls = append(calls, m.Root(f).At(index))
				}
			}
		}
	}
	return calls
}

// Managers lists the managers and clusters that the program makes.
func (m *Model) Managers() []*Manager {
	type key struct{}
	return Memo(m, key{}, func() (managers []*Manager) {
		for _, made := range m.CallSites(program.Boot, library.NewManager, library.NewCluster) {
			manager := &Manager{Made: made, m: m}
			manager.readClientOptions()
			managers = append(managers, manager)
		}
		return managers
	})
}

// ManagersOf lists the managers that a value may be, and reports whether it can be nothing else.
func (m *Model) ManagersOf(value flow.Ref) (managers []*Manager, all bool) {
	type key struct{ flow.Ref }
	found := Memo(m, key{value}, func() []*Manager { return unique(m.managersBehind(value.Whole(), 0)) })
	managers = slices.DeleteFunc(slices.Clone(found), func(manager *Manager) bool { return manager == nil })
	return managers, len(managers) > 0 && len(managers) == len(found)
}

// managersBehind gives nil for an origin that is no known manager.
func (m *Model) managersBehind(value flow.Value, depth int) (managers []*Manager) {
	for _, origin := range m.Origins(value) {
		at := slices.IndexFunc(m.Managers(), func(manager *Manager) bool { return manager.Made.Site() == origin.Site() })
		if inner := m.embedded(origin, "GetClient"); inner.Valid() && depth < 2 {
			managers = append(managers, m.managersBehind(inner, depth+1)...)
		} else if at >= 0 {
			managers = append(managers, m.Managers()[at])
		} else {
			managers = append(managers, nil)
		}
	}
	return managers
}

// PossibleManagers is ManagersOf, but takes a value that cannot be traced for any of the program's.
func (m *Model) PossibleManagers(value flow.Ref) []*Manager {
	if managers, all := m.ManagersOf(value); all {
		return managers
	}
	return m.Managers()
}

// CacheOf returns the manager whose cache certainly answers a read of the kind, or nil.
func (m *Model) CacheOf(request flow.Ref, kind Kind) *Manager {
	if !ReadsObject(request) || m.ReadSource(request, kind) != Cached {
		return nil
	}
	return m.ManagerOf(request)
}

// ManagerOf returns the manager whose client or cache a request certainly uses, or nil.
func (m *Model) ManagerOf(request flow.Ref) *Manager { return m.managerOf(m.Clients(request)) }

func (m *Model) managerOf(clients []flow.Origin) (found *Manager) {
	for _, client := range clients {
		if client.Role() != library.CachedClient && client.Role() != library.ManagerCache {
			return nil
		}
		managers, all := m.ManagersOf(client.Arg(0))
		if !all || len(managers) > 1 || found != nil && found != managers[0] {
			return nil
		}
		found = managers[0]
	}
	return found
}

// setting lists the values that an option may have. Options are often filled in through a pointer,
// so whatever any function stores that way counts too.
func (m *Model) setting(options flow.Value, option library.Option) (values []flow.Value) {
	if options.Valid() {
		values = append(values, options.Through(option))
	}
	for i, field := range option {
		for _, site := range m.RemoteStores(field) {
			values = append(values, m.rootRef(site).Arg(1).Whole().Through(option[i+1:]))
		}
	}
	return values
}

func (m *Model) originsOfAll(values []flow.Value) (origins []flow.Origin) {
	for _, value := range values {
		origins = append(origins, m.Origins(value)...)
	}
	return origins
}

// setting lists the values of a field of the manager's options, or of a part of that field.
func (mgr *Manager) setting(name string, inner library.Option) []flow.Value {
	var options flow.Value
	// A cluster's options are set by functions, through a pointer.
	if mgr.Made.Role() == library.NewManager {
		options = mgr.Made.Subject().Whole()
	}
	return mgr.m.setting(options, library.ManagerOption(mgr.Made.Role(), name).Then(inner))
}

func (mgr *Manager) readClientOptions() {
	m := mgr.m
	mgr.client, mgr.unstructured = Cached, Live
	if m.isSet(mgr.setting("Client", library.CacheReader)...) || mgr.hasForeignCache() {
		mgr.client = UnknownSource
		return
	}
	disabled := slices.Concat(mgr.setting("Client", library.DisableFor), mgr.setting("ClientDisableCacheFor", nil))
	unstructured := mgr.setting("Client", library.CacheUnstructured)
	for _, constructor := range m.originsOfAll(slices.Concat(mgr.setting("NewClient", nil), mgr.setting("ClientBuilder", nil))) {
		clients := mgr.results(constructor)
		mgr.client = agreed(clients, m.customSource)
		if mgr.client != Cached {
			return
		}
		for _, client := range clients {
			disabled = append(disabled, client.Subject().Whole().Through(library.DisableFor))
			unstructured = append(unstructured, client.Subject().Whole().Through(library.CacheUnstructured))
		}
	}
	for _, list := range m.originsOfAll(disabled) {
		if !isGiven(list) {
			mgr.uncached.merge(m.elementKinds(list.Value))
		}
	}
	for _, list := range disabled {
		mgr.uncached.List = append(mgr.uncached.List, m.elementKinds(list).List...)
	}
	for _, setting := range m.originsOfAll(unstructured) {
		if setting.Op() == summary.Const {
			mgr.unstructured = Cached
		} else if !isGiven(setting) {
			mgr.unstructured = UnknownSource
			break
		}
	}
}

// hasForeignCache reports whether the cache is not controller-runtime's, and so may pass reads on to the server.
func (mgr *Manager) hasForeignCache() bool {
	m := mgr.m
	isForeign := func(origin flow.Origin) bool {
		return origin.Op() == summary.Call && !library.IsCore(origin.Instr().Name) || origin.IsConcrete() && m.Decl(origin.Type().Named) != nil
	}
	return slices.ContainsFunc(m.originsOfAll(mgr.setting("NewCache", nil)), func(constructor flow.Origin) bool {
		return isForeign(constructor) || slices.ContainsFunc(mgr.results(constructor), isForeign)
	})
}

// elementKinds returns the kinds in a list of objects, which may be empty.
func (m *Model) elementKinds(list flow.Value) Kinds {
	if len(m.Origins(list.Select(flow.Elem))) == 0 {
		return Kinds{}
	}
	return m.KindsOf(list.Select(flow.Elem))
}

// isGiven reports whether the origin is an argument that the manager passes to a constructor in its options.
func isGiven(origin flow.Origin) bool {
	return origin.Op() == summary.Param && origin.Frame.Entry == flow.Handed
}

// results lists what a constructor in the manager's options returns; nothing if it is not known.
func (mgr *Manager) results(constructor flow.Origin) (results []flow.Origin) {
	for _, frame := range mgr.m.Callbacks(mgr.Made, constructor.Value, flow.Handed).Frames {
		for _, exit := range frame.Func.Returns() {
			results = append(results, mgr.m.Origins(frame.At(exit).Arg(0).Whole())...)
		}
	}
	return results
}

// customSource judges the client that a NewClient option returns. It is cached if it is made from the
// manager's options with their cache left in.
func (m *Model) customSource(client flow.Origin) Source {
	if client.Role() != library.NewClient {
		return UnknownSource
	}
	if m.sourceOf(client) == Live {
		return Live
	}
	options := client.Subject().Whole()
	for _, option := range []library.Option{library.ClientCache, library.CacheReader} {
		if slices.ContainsFunc(m.AllOrigins(options.Through(option)), func(o flow.Origin) bool { return o.Op() == summary.Zero }) {
			return UnknownSource
		}
	}
	return Cached
}

func (mgr *Manager) source(kind Kind) Source {
	switch {
	case mgr.client != Cached:
		return mgr.client
	case mgr.uncached.Has(kind), kind.Form == Unstructured && mgr.unstructured == Live:
		return Live
	case mgr.uncached.Open, kind.Name == "" && len(mgr.uncached.List) > 0:
		return UnknownSource
	case kind.Form == Unstructured:
		return mgr.unstructured
	}
	return Cached
}
