package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// IsAtHome reports whether a client certainly talks to the operator's own cluster, under its own account.
// The client may be a manager, or anything that is made from one or from a REST configuration.
func (m *Model) IsAtHome(client flow.Value) bool { return m.isAt(home, client) }

// IsAbroad reports whether a client certainly has the credentials of a kubeconfig that the program is given.
func (m *Model) IsAbroad(client flow.Value) bool { return m.isAt(abroad, client) }

type account uint8

const (
	home account = iota
	abroad
)

func (m *Model) isAt(wanted account, client flow.Value) bool {
	type key struct {
		account
		flow.Value
	}
	return code.Memo(m.Code, key{wanted, client}, func() bool {
		return accountTest{m, wanted, map[flow.Value]bool{}}.holds(client)
	})
}

// accountTest follows a client back to its REST configurations.
type accountTest struct {
	*Model
	wanted account
	seen   map[flow.Value]bool
}

func (t accountTest) holds(value flow.Value) bool {
	if t.seen[value] {
		return true // its other origins decide
	}
	t.seen[value] = true
	return code.Every(t.Requests.ClientOrigins(value), func(origin flow.Origin) bool {
		in := origin.Instr()
		if inner := t.Embedded(origin, "GetClient"); inner.Valid() {
			return t.holds(inner)
		}
		switch {
		case !in.IsCall():
			return false
		case origin.Role() == library.NewManager && t.hasOneManager():
			return t.wanted == home
		case !library.IsRESTConfig(in.Type.Results()[0]) && library.ConfigSourceOf(in.Name) != library.ForeignConfig:
		case t.wanted == home:
			return t.isOwnConfig(origin, value)
		default:
			return !t.isMainConfig(origin) && t.isForeignConfig(origin)
		}
		// kubernetes.NewForConfig(config).CoreV1().Pods(namespace)
		return in.Op != summary.CallValue && len(in.Args) > 0 && t.holds(origin.Arg(0).Whole())
	})
}

func (t accountTest) isForeignConfig(made flow.Origin) bool {
	switch library.ConfigSourceOf(made.Instr().Name) {
	case library.ForeignConfig:
		return true
	case library.CopiedConfig, library.ManagerConfig:
		return t.holds(made.Arg(0).Whole())
	}
	// provider.ConfigFor(cluster), where an object says how to reach the cluster
	return slices.ContainsFunc(made.Args(), func(arg flow.Ref) bool { return arg.Type().Is(summary.Object) }) &&
		!slices.ContainsFunc(made.Args(), func(arg flow.Ref) bool { return library.IsRESTConfig(arg.Type()) })
}

// IsAtHome takes a binary's only manager to be at home, wherever its configuration comes from.
func (mgr *Manager) IsAtHome() bool { return mgr.m.IsAtHome(mgr.Made.Select(flow.Member(0))) }

func (m *Model) hasOneManager() bool { return len(m.managersProper()) == 1 }

// managersProper leaves out the clusters.
func (m *Model) managersProper() []*Manager {
	isCluster := func(mgr *Manager) bool { return mgr.Made.Role() != library.NewManager }
	return slices.DeleteFunc(slices.Clone(m.All()), isCluster)
}

func (t accountTest) isOwnConfig(made flow.Origin, config flow.Value) bool {
	source := library.ConfigSourceOf(made.Instr().Name)
	// config.Impersonate = ..., which is what a copy is often made for
	for _, field := range library.Identity {
		for at := range t.FieldValues(field) {
			isNear := at.Frame.Func == made.Frame.Func || at.Frame.Func == config.Frame.Func
			if isNear || source == library.CopiedConfig {
				return false
			}
		}
	}
	switch source {
	case library.OwnConfig:
		return true
	case library.ManagerConfig:
		return t.holds(made.Arg(0).Whole())
	case library.CopiedConfig:
		return t.isMainConfig(made) || t.holds(made.Arg(0).Whole())
	}
	return t.isMainConfig(made)
}

// isMainConfig reports whether a configuration is that of the binary's only manager or, if it has
// none, the only one that it loads beside that of its service account.
func (m *Model) isMainConfig(made flow.Origin) bool {
	isIt := func(config flow.Origin) bool { return config.Site() == made.Site() }
	if managers := m.managersProper(); len(managers) > 0 {
		return len(managers) == 1 && slices.ContainsFunc(m.Origins(managers[0].Made.Arg(0).Whole()), isIt)
	}
	loaders := m.configLoaders()
	return len(loaders) == 1 && loaders[0] == made.Site() && !m.IsReconcile(code.RootOf(made.Frame).Func)
}

// configLoaders lists the calls that make a REST configuration from a file or the like.
func (m *Model) configLoaders() []code.Site {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (found []code.Site) {
		m.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
			if !in.IsCall() || f.Callee(index) != nil || len(in.Type.Results()) == 0 {
				return
			}
			isConfig := func(arg int) bool { return library.IsRESTConfig(f.Instrs[arg].Type) }
			source := library.ConfigSourceOf(in.Name)
			isOwn := source == library.OwnConfig || source == library.ManagerConfig
			if library.IsRESTConfig(in.Type.Results()[0]) && !isOwn && !slices.ContainsFunc(in.Args, isConfig) {
				found = append(found, code.Site{Func: f, Index: index})
			}
		})
		return found
	})
}
