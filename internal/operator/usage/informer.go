package usage

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/summary"
)

// Informer is a place that starts informers.
type Informer struct {
	At    flow.Ref
	Kinds kinds.Set
	// For is "watch", "index", "read" or "lister".
	For string
	// Manager has the cache; it is nil for an informer of client-go, and if that is not known.
	Manager *managers.Manager
}

// Informers lists the informers of a binary whose kinds are known, each once, at the first place that starts it.
func (m *Model) Informers() (informers []Informer) {
	type identity struct {
		*managers.Manager
		kinds.Kind
	}
	seen := map[identity]bool{}
	add := func(informer Informer) {
		for _, kind := range informer.Kinds.List {
			if id := (identity{informer.Manager, kind}); !seen[id] {
				informer.Kinds, seen[id] = kinds.Set{List: []kinds.Kind{kind}}, true
				informers = append(informers, informer)
			}
		}
	}
	for _, informer := range m.wanted() {
		add(informer)
	}
	for _, use := range m.KindUses() {
		if manager := m.Managers.CacheOf(use.At, use.Kind); manager != nil {
			add(Informer{use.At, kinds.Set{List: []kinds.Kind{use.Kind}}, "read", manager})
		}
	}
	return informers
}

// wanted lists the places that start informers on purpose.
func (m *Model) wanted() []Informer {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (informers []Informer) {
		managerOf := map[flow.Ref]*managers.Manager{}
		for _, c := range m.Controllers.All() {
			for _, w := range c.Watches {
				managerOf[w.At] = cmp.Or(managerOf[w.At], m.Controllers.WatchManager(c, w))
			}
		}
		for _, w := range m.Controllers.Watches() {
			if !w.FromInformer {
				informers = append(informers, Informer{w.At, w.Kinds, "watch", managerOf[w.At]})
			}
		}
		for at := range code.Sites(m.Controllers.Whole(), library.IndexField, library.GetInformer) {
			informer := Informer{at, m.Kinds.Of(at.Subject().Whole()), "watch", m.Managers.ManagerOf(at)}
			if at.Role() == library.IndexField {
				if informer.For = "index"; forwardsIndex(at) {
					continue
				}
			}
			informers = append(informers, informer)
		}
		// factory.Apps().V1().Deployments().Lister() starts one as well.
		m.eachRunnable(func(at flow.Ref) {
			switch {
			case at.Role() == library.NewInformer:
				informers = append(informers, Informer{at, m.Kinds.OfInformer(firstResult(at)), "lister", nil})
			case at.Instr().IsCall() && at.Frame.Func.Callee(at.Index) == nil && startsInformer(at):
				informers = append(informers, Informer{at, m.Kinds.OfInformer(at.Whole()), "lister", nil})
			}
		})
		return informers
	})
}

// startsInformer reports whether a call makes a factory start an informer.
func startsInformer(call flow.Ref) bool {
	return call.Instr().Op == summary.Invoke && len(call.Args()) == 1 && library.IsInformerPart(call.Instr()) &&
		!library.Has(call.Instr().Name, library.InformerPart)
}

func firstResult(call flow.Ref) flow.Value {
	if call.Instr().Type.Class == summary.Tuple {
		return call.Select(flow.Member(0))
	}
	return call.Whole()
}

// Watcher returns a place that may start an informer for the kind on purpose, and whether it certainly does.
func (m *Model) Watcher(kind kinds.Kind) (at flow.Ref, certain bool) {
	for _, informer := range m.wanted() {
		switch {
		case informer.For == "lister":
		case slices.ContainsFunc(informer.Kinds.List, kind.SharesInformer):
			return informer.At, true
		case informer.Kinds.Open:
			at = informer.At
		}
	}
	return at, false
}

func (m *Model) informerNeeds() (needs []Need) {
	for _, informer := range m.wanted() {
		need, at := Need{At: informer.At}, informer.At
		isAtHome := informer.Manager != nil && informer.Manager.IsAtHome()
		if informer.For == "lister" && len(at.Args()) > 0 {
			isAtHome = m.Managers.IsAtHome(at.Arg(0).Whole())
		}
		if at.Frame.Func.Pkg.Dependency {
			need.Doubt = inDependency
		} else if !isAtHome {
			need.Doubt = otherCluster
		}
		needs = append(needs, m.informing(need, informer.Kinds, informer.Manager)...)
	}
	return needs
}

// informing completes the need of an informer for each of some kinds.
func (m *Model) informing(base Need, set kinds.Set, manager *managers.Manager) (needs []Need) {
	for _, t := range m.targetsIn(set) {
		need := base
		need.Resource, need.Verbs, need.Cause = t.resource, []string{"list", "watch"}, ByInformer
		need.Doubt, need.ClusterWide = cmp.Or(t.doubt, base.Doubt), m.isClusterScoped(t)
		m.confine(&need, manager, t.kind)
		needs = append(needs, need)
	}
	return needs
}
