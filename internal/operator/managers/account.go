package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// maxClientSteps bounds the way from a request back to its REST configuration.
const maxClientSteps = 6

func (m *Model) ManagersAtHome(value flow.Ref, depth int) bool {
	managers, all := m.ManagersOf(value)
	return all && code.Every(managers, func(manager *Manager) bool { return manager.IsAtHome(depth) })
}

// IsAtHome takes a binary's only manager to be at home, wherever its configuration comes from.
func (mgr *Manager) IsAtHome(depth int) bool {
	isOnly := !slices.ContainsFunc(mgr.m.All(), func(other *Manager) bool { return other != mgr && other.Made.Role() == library.NewManager })
	return isOnly && mgr.Made.Role() == library.NewManager || mgr.m.IsOwnConfig(mgr.Made.Arg(0), depth+1)
}

func (m *Model) IsOwnConfig(config flow.Ref, depth int) bool {
	return depth < maxClientSteps && code.Every(m.Origins(config.Whole()), func(origin flow.Origin) bool {
		for _, field := range library.Identity {
			for at := range m.FieldValues(field) {
				if at.Frame.Func == origin.Frame.Func || at.Frame.Func == config.Frame.Func {
					return false
				}
			}
		}
		source := library.ConfigSourceOf(origin.Instr().Name)
		return source == library.OwnConfig || source == library.ManagerConfig && m.ManagersAtHome(origin.Arg(0), depth)
	})
}

// ClientsetAtHome follows a chain such as CoreV1().Pods(namespace) back to the constructor.
func (m *Model) ClientsetAtHome(client flow.Ref, depth int) bool {
	return depth < maxClientSteps && code.Every(m.Origins(client.Whole()), func(origin flow.Origin) bool {
		if op := origin.Op(); op != summary.Call && op != summary.Invoke || len(origin.Instr().Args) == 0 {
			return false
		}
		if library.IsRESTConfig(origin.Arg(0).Instr().Type) {
			return m.IsOwnConfig(origin.Arg(0), 0)
		}
		return m.ClientsetAtHome(origin.Arg(0), depth+1)
	})
}
