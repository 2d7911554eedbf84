// Package managers describes an operator's managers: their caches, clients and options.
package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Model describes the managers of some code.
type Model struct {
	*code.Code
	Kinds    *kinds.Resolver
	Requests *requests.Model
}

// ReadSource says what answers a read of one kind. Unlike ClientSource it heeds the manager's options:
// DisableFor, the caching of unstructured objects, and NewClient. Where a library is given its
// manager, those are taken to be the defaults.
func (m *Model) ReadSource(request flow.Ref, kind kinds.Kind) requests.Source {
	if style := request.Library().Style; style == library.Clientset || style == library.Lister {
		return m.Requests.ClientSource(request)
	}
	if request.Library().Status {
		return requests.Live
	}
	return requests.Agreed(m.Requests.Clients(request), func(client flow.Origin) requests.Source {
		if client.Role() != library.CachedClient {
			return m.Requests.SourceOf(client)
		}
		managers := m.PossibleManagers(client.Arg(0))
		switch {
		case len(managers) > 0:
			return requests.Agreed(managers, func(manager *Manager) requests.Source { return manager.source(kind) })
		case m.IsBinary():
			return requests.UnknownSource
		case kind.Form == kinds.Unstructured:
			return requests.Live
		}
		return requests.Cached
	})
}

// Manager is a manager or a cluster: a client together with a cache. It stands for all that one call makes.
type Manager struct {
	Made flow.Ref

	m *Model
	// client is what answers a read that no option exempts from the cache.
	client, unstructured requests.Source
	uncached             kinds.Set
}

// All lists the managers and clusters that the program makes.
func (m *Model) All() []*Manager {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (managers []*Manager) {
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
	found := code.Memo(m.Code, key{value}, func() []*Manager { return code.Unique(m.managersBehind(value.Whole(), 0)) })
	managers = slices.DeleteFunc(slices.Clone(found), func(manager *Manager) bool { return manager == nil })
	return managers, len(managers) > 0 && len(managers) == len(found)
}

// managersBehind gives nil for an origin that is no known manager.
func (m *Model) managersBehind(value flow.Value, depth int) (managers []*Manager) {
	for _, origin := range m.Origins(value) {
		at := slices.IndexFunc(m.All(), func(manager *Manager) bool { return manager.Made.Site() == origin.Site() })
		if inner := m.Embedded(origin, "GetClient"); inner.Valid() && depth < 2 {
			managers = append(managers, m.managersBehind(inner, depth+1)...)
		} else if at >= 0 {
			managers = append(managers, m.All()[at])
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
	return m.All()
}

// CacheOf returns the manager whose cache certainly answers a read of the kind, or nil.
func (m *Model) CacheOf(request flow.Ref, kind kinds.Kind) *Manager {
	if !requests.ReadsObject(request) || m.ReadSource(request, kind) != requests.Cached {
		return nil
	}
	return m.ManagerOf(request)
}

// ManagerOf returns the manager whose client or cache a request certainly uses, or nil.
func (m *Model) ManagerOf(request flow.Ref) *Manager { return m.OfClients(m.Requests.Clients(request)) }

// OfClients returns the manager that all of the clients or caches belong to, or nil.
func (m *Model) OfClients(clients []flow.Origin) (found *Manager) {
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

// Setting lists the values that an option may have. Options are often filled in through a pointer,
// so whatever any function stores that way counts too.
func (m *Model) Setting(options flow.Value, option library.Option) (values []flow.Value) {
	if options.Valid() {
		values = append(values, options.Through(option))
	}
	for i, field := range option {
		for _, site := range m.RemoteStores(field) {
			values = append(values, m.RootRef(site).Arg(1).Whole().Through(option[i+1:]))
		}
	}
	return values
}

// Setting lists the values of a field of the manager's options, or of a part of that field.
func (mgr *Manager) Setting(name string, inner library.Option) []flow.Value {
	var options flow.Value
	// A cluster's options are set by functions, through a pointer.
	if mgr.Made.Role() == library.NewManager {
		options = mgr.Made.Subject().Whole()
	}
	return mgr.m.Setting(options, library.ManagerOption(mgr.Made.Role(), name).Then(inner))
}

func (mgr *Manager) readClientOptions() {
	m := mgr.m
	mgr.client, mgr.unstructured = requests.Cached, requests.Live
	if m.IsSet(mgr.Setting("Client", library.CacheReader)...) || mgr.hasForeignCache() {
		mgr.client = requests.UnknownSource
		return
	}
	disabled := slices.Concat(mgr.Setting("Client", library.DisableFor), mgr.Setting("ClientDisableCacheFor", nil))
	unstructured := mgr.Setting("Client", library.CacheUnstructured)
	for _, constructor := range m.OriginsOfAll(slices.Concat(mgr.Setting("NewClient", nil), mgr.Setting("ClientBuilder", nil))) {
		clients := mgr.results(constructor)
		mgr.client = requests.Agreed(clients, m.customSource)
		if mgr.client != requests.Cached {
			return
		}
		for _, client := range clients {
			disabled = append(disabled, client.Subject().Whole().Through(library.DisableFor))
			unstructured = append(unstructured, client.Subject().Whole().Through(library.CacheUnstructured))
		}
	}
	for _, list := range m.OriginsOfAll(disabled) {
		if !code.IsGiven(list) {
			mgr.uncached.Merge(m.elementKinds(list.Value))
		}
	}
	for _, list := range disabled {
		mgr.uncached.List = append(mgr.uncached.List, m.elementKinds(list).List...)
	}
	for _, setting := range m.OriginsOfAll(unstructured) {
		if setting.Op() == summary.Const {
			mgr.unstructured = requests.Cached
		} else if !code.IsGiven(setting) {
			mgr.unstructured = requests.UnknownSource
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
	return slices.ContainsFunc(m.OriginsOfAll(mgr.Setting("NewCache", nil)), func(constructor flow.Origin) bool {
		return isForeign(constructor) || slices.ContainsFunc(mgr.results(constructor), isForeign)
	})
}

// elementKinds returns the kinds in a list of objects, which may be empty.
func (m *Model) elementKinds(list flow.Value) kinds.Set {
	if len(m.Origins(list.Select(flow.Elem))) == 0 {
		return kinds.Set{}
	}
	return m.Kinds.Of(list.Select(flow.Elem))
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
func (m *Model) customSource(client flow.Origin) requests.Source {
	if client.Role() != library.NewClient {
		return requests.UnknownSource
	}
	if m.Requests.SourceOf(client) == requests.Live {
		return requests.Live
	}
	options := client.Subject().Whole()
	for _, option := range []library.Option{library.ClientCache, library.CacheReader} {
		if slices.ContainsFunc(m.AllOrigins(options.Through(option)), func(o flow.Origin) bool { return o.Op() == summary.Zero }) {
			return requests.UnknownSource
		}
	}
	return requests.Cached
}

func (mgr *Manager) source(kind kinds.Kind) requests.Source {
	switch {
	case mgr.client != requests.Cached:
		return mgr.client
	case mgr.uncached.Has(kind), kind.Form == kinds.Unstructured && mgr.unstructured == requests.Live:
		return requests.Live
	case mgr.uncached.Open, kind.Name == "" && len(mgr.uncached.List) > 0:
		return requests.UnknownSource
	case kind.Form == kinds.Unstructured:
		return mgr.unstructured
	}
	return requests.Cached
}
