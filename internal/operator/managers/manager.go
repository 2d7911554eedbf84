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
)

// Model describes the managers of some code.
type Model struct {
	*code.Code
	Kinds    *kinds.Resolver
	Requests *requests.Model
}

// Manager is a manager or a cluster: a client together with a cache. It stands for all that one call makes.
type Manager struct {
	Made flow.Ref

	m      *Model
	client *clientOptions
}

// All lists the managers and clusters that the program makes.
func (m *Model) All() []*Manager {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (managers []*Manager) {
		for _, made := range m.CallSites(program.Boot, library.NewManager, library.NewCluster) {
			managers = append(managers, &Manager{Made: made, m: m})
		}
		return managers
	})
}

// ManagersOf lists the managers that a value may be, and reports whether it can be nothing else.
func (m *Model) ManagersOf(value flow.Ref) (managers []*Manager, all bool) {
	type key struct{ flow.Ref }
	found := code.Memo(m.Code, key{value}, func() []*Manager {
		return code.Unique(m.managersBehind(value.Whole(), map[flow.Value]bool{}))
	})
	managers = slices.DeleteFunc(slices.Clone(found), func(manager *Manager) bool { return manager == nil })
	return managers, len(managers) > 0 && len(managers) == len(found)
}

// managersBehind gives nil for an origin that is no known manager.
func (m *Model) managersBehind(value flow.Value, seen map[flow.Value]bool) (managers []*Manager) {
	if seen[value] {
		return nil
	}
	seen[value] = true
	for _, origin := range m.Origins(value) {
		at := slices.IndexFunc(m.All(), func(manager *Manager) bool { return manager.Made.Site() == origin.Site() })
		if inner := m.Embedded(origin, "GetClient"); inner.Valid() {
			managers = append(managers, m.managersBehind(inner, seen)...)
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
func (m *Model) ManagerOf(request flow.Ref) *Manager {
	return m.OfClients(m.Requests.Clients(request))
}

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
