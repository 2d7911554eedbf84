// Package usage relates the kinds that a binary uses to its indexes, schemes and permissions.
package usage

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
)

// Model describes what a binary uses.
type Model struct {
	*code.Code
	Kinds       *kinds.Resolver
	Requests    *requests.Model
	Managers    *managers.Model
	Controllers *controllers.Model
}

// MayWatch reports whether the binary may start an informer for the kind on purpose.
func (m *Model) MayWatch(kind kinds.Kind) bool {
	serves := func(kinds kinds.Set) bool { return kinds.Open || slices.ContainsFunc(kinds.List, kind.SharesInformer) }
	for call := range code.Sites(m.Controllers.Whole(), library.IndexField, library.GetInformer) {
		if serves(m.Kinds.Of(call.Subject().Whole())) {
			return true
		}
	}
	return slices.ContainsFunc(m.Controllers.Watches(), func(w *controllers.Watch) bool { return serves(w.Kinds) })
}

// Use is a watch, an index or a request, with one of the kinds that it acts on.
type Use struct {
	At   flow.Ref
	Kind kinds.Kind
	// Top is the frame of the Reconcile or other root that leads to a request.
	Top *flow.Frame
	// Informer is set for a watch or an index, and Manager is then the one whose cache serves it.
	Informer bool
	Manager  *managers.Manager
}

// KindUses lists the uses of known kinds in a binary. Watches come first, since they fail first.
func (m *Model) KindUses() []Use {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (uses []Use) {
		add := func(use Use, kinds kinds.Set) {
			for _, use.Kind = range kinds.List {
				uses = append(uses, use)
			}
		}
		for _, c := range m.Controllers.All() {
			for _, w := range c.Watches {
				if manager := m.Controllers.WatchManager(c, w); manager != nil {
					add(Use{At: w.At, Informer: true, Manager: manager}, w.Kinds)
				}
			}
		}
		for at, tree := range code.Sites(m.Controllers.Whole(), library.Request, library.CreateOrUpdate, library.IndexField, library.GetInformer) {
			switch {
			case at.Role() == library.IndexField || at.Role() == library.GetInformer:
				if manager := m.Managers.ManagerOf(at); manager != nil {
					add(Use{At: at, Informer: true, Manager: manager}, m.Kinds.Of(at.Subject().Whole()))
				}
			case at.Library().Style != library.Lister:
				add(Use{At: at, Top: tree.Top}, m.Requests.CertainKinds(at))
			}
		}
		return uses
	})
}

// IsAtHome reports whether a use certainly goes to the operator's own cluster, under its own account.
func (m *Model) IsAtHome(use Use) bool {
	switch {
	case use.Informer:
		return use.Manager.IsAtHome(0)
	case use.At.Library().Style == library.Clientset:
		return m.Managers.ClientsetAtHome(use.At.Arg(0), 0)
	}
	return code.Every(m.Requests.Clients(use.At), func(client flow.Origin) bool {
		switch client.Role() {
		case library.CachedClient, library.LiveReader, library.ManagerCache:
			return m.Managers.ManagersAtHome(client.Arg(0), 0)
		case library.NewClient:
			return m.Managers.IsOwnConfig(client.Arg(0), 0)
		}
		return false
	})
}
