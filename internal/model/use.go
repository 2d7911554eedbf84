package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Use is a watch, an index or a request, with one of the kinds that it acts on.
type Use struct {
	At   flow.Ref
	Kind Kind
	// Top is the frame of the Reconcile or other root that leads to a request.
	Top *flow.Frame
	// Informer is set for a watch or an index, and Manager is then the one whose cache serves it.
	Informer bool
	Manager  *Manager
}

// KindUses lists the uses of known kinds in a binary. Watches come first, since they fail first.
func (m *Model) KindUses() []Use {
	type key struct{}
	return Memo(m, key{}, func() (uses []Use) {
		add := func(use Use, kinds Kinds) {
			for _, use.Kind = range kinds.List {
				uses = append(uses, use)
			}
		}
		for _, c := range m.Controllers() {
			for _, w := range c.Watches {
				if manager := m.watchManager(c, w); manager != nil {
					add(Use{At: w.At, Informer: true, Manager: manager}, w.Kinds)
				}
			}
		}
		for at, tree := range Sites(m.Whole(), library.Request, library.CreateOrUpdate, library.IndexField, library.GetInformer) {
			switch {
			case at.Role() == library.IndexField || at.Role() == library.GetInformer:
				if manager := m.ManagerOf(at); manager != nil {
					add(Use{At: at, Informer: true, Manager: manager}, m.KindsOf(at.Subject().Whole()))
				}
			case at.Library().Style != library.Lister:
				add(Use{At: at, Top: tree.Top}, m.certainKinds(at))
			}
		}
		return uses
	})
}

// watchManager returns the manager whose cache certainly serves a watch, or nil.
func (m *Model) watchManager(c *Controller, w *Watch) *Manager {
	if !w.Object.Valid() {
		return nil
	}
	for _, index := range w.Object.Frame.Func.Uses(w.Object.Index) {
		if source := w.Object.Frame.At(index); source.Role() == library.KindSource {
			return m.managerOf(m.Origins(source.Arg(1 - source.Library().Arg).Whole()))
		}
	}
	at := slices.IndexFunc(c.Made.Args(), func(arg flow.Ref) bool { return library.IsManager(arg.Instr().Type) })
	if at < 0 {
		return nil
	}
	if managers, all := m.ManagersOf(c.Made.Arg(at)); all && len(managers) == 1 {
		return managers[0]
	}
	return nil
}

// IsAtHome reports whether a use certainly goes to the operator's own cluster, under its own account.
func (m *Model) IsAtHome(use Use) bool {
	switch {
	case use.Informer:
		return use.Manager.isAtHome(0)
	case use.At.Library().Style == library.Clientset:
		return m.clientsetAtHome(use.At.Arg(0), 0)
	}
	return every(m.Clients(use.At), func(client flow.Origin) bool {
		switch client.Role() {
		case library.CachedClient, library.LiveReader, library.ManagerCache:
			return m.managersAtHome(client.Arg(0), 0)
		case library.NewClient:
			return m.isOwnConfig(client.Arg(0), 0)
		}
		return false
	})
}

// every reports whether there are items, and all pass the test.
func every[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// maxClientSteps bounds the way from a request back to its REST configuration.
const maxClientSteps = 6

func (m *Model) managersAtHome(value flow.Ref, depth int) bool {
	managers, all := m.ManagersOf(value)
	return all && every(managers, func(manager *Manager) bool { return manager.isAtHome(depth) })
}

// isAtHome takes a binary's only manager to be at home, wherever its configuration comes from.
func (mgr *Manager) isAtHome(depth int) bool {
	isOnly := !slices.ContainsFunc(mgr.m.Managers(), func(other *Manager) bool { return other != mgr && other.Made.Role() == library.NewManager })
	return isOnly && mgr.Made.Role() == library.NewManager || mgr.m.isOwnConfig(mgr.Made.Arg(0), depth+1)
}

func (m *Model) isOwnConfig(config flow.Ref, depth int) bool {
	return depth < maxClientSteps && every(m.Origins(config.Whole()), func(origin flow.Origin) bool {
		for _, field := range library.Identity {
			for at := range m.fieldValues(field) {
				if at.Frame.Func == origin.Frame.Func || at.Frame.Func == config.Frame.Func {
					return false
				}
			}
		}
		source := library.ConfigSourceOf(origin.Instr().Name)
		return source == library.OwnConfig || source == library.ManagerConfig && m.managersAtHome(origin.Arg(0), depth)
	})
}

// clientsetAtHome follows a chain such as CoreV1().Pods(namespace) back to the constructor.
func (m *Model) clientsetAtHome(client flow.Ref, depth int) bool {
	return depth < maxClientSteps && every(m.Origins(client.Whole()), func(origin flow.Origin) bool {
		if op := origin.Op(); op != summary.Call && op != summary.Invoke || len(origin.Instr().Args) == 0 {
			return false
		}
		if library.IsRESTConfig(origin.Arg(0).Instr().Type) {
			return m.isOwnConfig(origin.Arg(0), 0)
		}
		return m.clientsetAtHome(origin.Arg(0), depth+1)
	})
}
