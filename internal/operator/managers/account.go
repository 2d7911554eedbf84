package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// IsAtHome reports whether a client certainly talks to the operator's own cluster, under its own account.
// The client may be a manager, or anything that is made from one or from a REST configuration.
func (m *Model) IsAtHome(client flow.Value) bool {
	type key struct{ flow.Value }
	return code.Memo(m.Code, key{client}, func() bool { return m.atHome(client, map[flow.Value]bool{}) })
}

func (m *Model) atHome(value flow.Value, seen map[flow.Value]bool) bool {
	if seen[value] {
		return true // its other origins decide
	}
	seen[value] = true
	return code.Every(m.Requests.ClientOrigins(value, 0), func(origin flow.Origin) bool {
		in := origin.Instr()
		if inner := m.Embedded(origin, "GetClient"); inner.Valid() {
			return m.atHome(inner, seen)
		}
		switch {
		case !in.IsCall():
			return false
		case origin.Role() == library.NewManager && m.hasOneManager():
			return true
		case library.IsRESTConfig(in.Type.Results()[0]):
			return m.isOwnConfig(origin, value, seen)
		}
		// kubernetes.NewForConfig(config).CoreV1().Pods(namespace)
		return in.Op != summary.CallValue && len(in.Args) > 0 && m.atHome(origin.Arg(0).Whole(), seen)
	})
}

// IsAtHome takes a binary's only manager to be at home, wherever its configuration comes from.
func (mgr *Manager) IsAtHome() bool { return mgr.m.IsAtHome(mgr.Made.Select(flow.Member(0))) }

func (m *Model) hasOneManager() bool { return len(m.managersProper()) == 1 }

// managersProper leaves out the clusters.
func (m *Model) managersProper() []*Manager {
	isCluster := func(mgr *Manager) bool { return mgr.Made.Role() != library.NewManager }
	return slices.DeleteFunc(slices.Clone(m.All()), isCluster)
}

func (m *Model) isOwnConfig(made flow.Origin, config flow.Value, seen map[flow.Value]bool) bool {
	// config.Impersonate = ...
	for _, field := range library.Identity {
		for at := range m.FieldValues(field) {
			if at.Frame.Func == made.Frame.Func || at.Frame.Func == config.Frame.Func {
				return false
			}
		}
	}
	switch library.ConfigSourceOf(made.Instr().Name) {
	case library.OwnConfig:
		return true
	case library.ManagerConfig:
		return m.atHome(made.Arg(0).Whole(), seen)
	}
	return m.isMainConfig(made)
}

// isMainConfig reports whether a configuration is that of the binary's only manager or, if it has
// none, the only one that it loads beside that of its service account.
func (m *Model) isMainConfig(made flow.Origin) bool {
	if managers := m.managersProper(); len(managers) > 0 {
		isIt := func(config flow.Origin) bool { return config.Site() == made.Site() }
		return len(managers) == 1 && slices.ContainsFunc(m.Origins(managers[0].Made.Arg(0).Whole()), isIt)
	}
	type key struct{}
	loaders := code.Memo(m.Code, key{}, func() (found []code.Site) {
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				for index, in := range f.Instrs {
					results := in.Type.Results()
					loads := in.IsCall() && f.Callee(index) == nil && len(results) > 0 && library.IsRESTConfig(results[0])
					if loads && library.ConfigSourceOf(in.Name) == library.OtherConfig {
						found = append(found, code.Site{Func: f, Index: index})
					}
				}
			}
		}
		return found
	})
	inReconcile := m.IsReconcile(code.RootOf(made.Frame).Func)
	return len(loaders) == 1 && !inReconcile
}
