package usage

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
)

// Cause is what takes a permission.
type Cause string

// The causes, but for those that a library's row names.
const (
	ByRequest    Cause = "a request"
	ByInformer   Cause = "an informer"
	ByCachedRead Cause = "a cached read"
	ByEvent      Cause = "events"
	ByOwner      Cause = "an owner reference"
	ByDelegation Cause = "a role that the program hands out"
)

// Need is a permission that a binary takes, or may take, at one place.
type Need struct {
	At flow.Ref
	// Top is the frame of the Reconcile or other root that leads to a request.
	Top      *flow.Frame
	Resource rbac.Resource
	Verbs    []string
	Cause    Cause
	// Doubt says why it may not be needed. It is empty for a need that is certain.
	Doubt string
	// ClusterWide is set if a Role certainly does not serve it, and AllNames if a rule with resourceNames does not.
	ClusterWide, AllNames bool
	// Namespaces, if there are any, are certainly enough; "" is the program's own.
	Namespaces []string
	// Provided, if set, is a write without which the need does not arise.
	Provided *rbac.Resource
}

// Permission is what the need asks of a role.
func (n Need) Permission() rbac.Permission {
	return rbac.Permission{Resource: n.Resource, Verbs: n.Verbs, ClusterWide: n.ClusterWide, AllNames: n.AllNames}
}

// The doubts.
const (
	unknownKind   = "the kind is not known here"
	someKind      = "this kind may never reach the request"
	unknownSource = "it is not known whether the cache answers this read"
	otherCluster  = "the client may be for another cluster or account"
	someRuns      = "the call makes this request only in some cases"
	unseenCaller  = "it is not known what calls this"
	inDependency  = "a dependency may make this request"
	handedOver    = "a client goes to code that is not followed"
)

// Needs lists the permissions that a binary's informers, requests and events take. Watches come
// first, since they fail first.
func (m *Model) Needs() []Need {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []Need {
		needs := m.informerNeeds()
		for at, tree := range code.Sites(m.Controllers.Whole(), library.Request, library.CreateOrUpdate) {
			needs = append(needs, m.requestNeeds(at, tree.Top, "")...)
		}
		return append(needs, m.eventNeeds()...)
	})
}

// AllNeeds adds to Needs those that have no request of their own, and all that could not be ruled out.
func (m *Model) AllNeeds() []Need {
	needs := slices.Clone(m.Needs())
	for at, tree := range code.Sites(m.unseen(), library.Request, library.CreateOrUpdate) {
		needs = append(needs, m.requestNeeds(at, tree.Top, unseenCaller)...)
	}
	for at := range code.Sites(m.unseen(), library.IndexField, library.GetInformer, library.KindSource) {
		needs = append(needs, m.informing(Need{At: at, Doubt: unseenCaller}, m.Kinds.Of(at.Subject().Whole()), nil)...)
	}
	needs = slices.Concat(needs, m.handedNeeds(), m.libraryNeeds())
	return slices.Concat(needs, m.ownerNeeds(needs), m.delegatedNeeds(needs))
}

// ResourceOf returns the resource that serves a kind.
func (m *Model) ResourceOf(kind kinds.Kind) rbac.Resource {
	if !kind.HasGroup {
		return rbac.Resource{Group: rbac.Unknown, Names: m.Kinds.Plurals(kind)}
	}
	return rbac.Resource{Group: kind.Group, Names: m.Kinds.Plurals(kind)}
}

// target is a resource that a call may act on.
type target struct {
	kind     kinds.Kind
	resource rbac.Resource
	doubt    string
}

var anyTarget = target{resource: rbac.Anything.With(""), doubt: unknownKind}

func (m *Model) targetsIn(set kinds.Set) (targets []target) {
	for _, kind := range set.List {
		targets = append(targets, target{kind: kind, resource: m.ResourceOf(kind)})
		if !kind.HasGroup {
			targets[len(targets)-1].doubt = unknownKind
		}
	}
	if set.Open {
		targets = append(targets, anyTarget)
	}
	return targets
}

func (m *Model) targetsOf(request flow.Ref) (targets []target) {
	possible := m.Requests.KindsOf(request)
	if resources := m.Requests.DynamicResources(request); possible.Open && len(resources.List) > 0 {
		_, isOnly := resources.One()
		for _, named := range resources.List {
			t := target{resource: rbac.ParseResource(named.Group, named.Name)}
			if !named.HasGroup {
				t.resource.Group, t.doubt = rbac.Unknown, unknownKind
			} else if !isOnly || m.Requests.IsPickedByKey(request) {
				t.doubt = someKind
			}
			targets = append(targets, t)
		}
		return append(targets, m.targetsIn(kinds.Set{Open: resources.Open})...)
	}
	certain := m.Requests.CertainKinds(request)
	for _, t := range m.targetsIn(possible) {
		if !slices.Contains(certain.List, t.kind) {
			t.doubt = cmp.Or(t.doubt, someKind)
		}
		targets = append(targets, t)
	}
	return targets
}

func (m *Model) requestNeeds(at flow.Ref, top *flow.Frame, doubt string) (needs []Need) {
	// A lister's informer has the need.
	if at.Library().Style == library.Lister || m.NeverRuns(at) {
		return nil
	}
	switch {
	case isInWrapper(at):
		doubt = cmp.Or(doubt, unseenCaller)
	case IsUpToDependency(at):
		doubt = cmp.Or(doubt, inDependency)
	case !m.everyClient(at, m.Managers.IsAtHome):
		doubt = cmp.Or(doubt, otherCluster)
	}
	accesses := m.accesses(at)
	for _, t := range m.targetsOf(at) {
		// What another account does to unknown kinds says nothing of this one's rules, and the kinds
		// that a wrapper passes on are counted where it is called.
		if t.resource.Names[0] == rbac.Unknown && (m.everyClient(at, m.Managers.IsAbroad) || passesOn(at)) {
			continue
		}
		for _, access := range accesses {
			// CreateOrPatch patches the status only of a kind that has one.
			if has, known := m.Kinds.HasSubresource(t.kind, access.Subresource); access.Subresource == "status" &&
				!access.Certain && known && !has {
				continue
			}
			// A review can only be created. Whatever is granted, the server refuses anything else.
			if kubernetes.IsReview(t.resource.Group) && access.Verb != "create" {
				continue
			}
			need := Need{
				At: at, Top: top, Resource: t.resource.With(access.Subresource), Verbs: []string{access.Verb},
				Cause: ByRequest, Doubt: cmp.Or(t.doubt, doubt), ClusterWide: m.isClusterScoped(t),
			}
			if !access.Certain || !need.Resource.IsKnown() {
				need.Doubt = cmp.Or(need.Doubt, someRuns)
			}
			isRead := access.Verb == "get" || access.Verb == "list"
			if isRead && access.Subresource == "" && requests.ReadsObject(at) {
				needs = append(needs, m.readNeeds(need, t.kind)...)
			} else {
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// IsUpToDependency reports whether a dependency decides if a step runs, by more than the lack of errors.
func IsUpToDependency(at code.Step) bool {
	own := at.InProject()
	if !own.Valid() || !at.Frame.Blocks(own.Frame) {
		return true
	}
	return own != at && slices.ContainsFunc(at.GuardsFrom(own.Frame), func(guard flow.Guard) bool {
		return guard.Branch.Frame.Func.Pkg.Dependency && !guard.TestsError()
	})
}

func (m *Model) isClusterScoped(t target) bool {
	if builtIn := kubernetes.ByResource(t.resource.Group, t.resource.Names[0]); builtIn != nil {
		return builtIn.ClusterScoped
	}
	return t.kind.Name != "" && m.Kinds.Scope(t.kind) == kinds.ClusterScoped
}

// readNeeds turns the need of a Get or List into that of an informer, where the cache may answer.
func (m *Model) readNeeds(live Need, kind kinds.Kind) (needs []Need) {
	cached := live
	cached.Verbs, cached.Cause = []string{"list", "watch"}, ByCachedRead
	source, varies := m.Managers.ReadSource(live.At, kind), m.Managers.SourceVaries(live.At, kind)
	// An object of an unknown kind may be unstructured, or exempt from the cache.
	if kind.Name == "" && source == requests.Cached {
		source = requests.UnknownSource
	}
	switch source {
	case requests.Cached:
		m.confine(&cached, m.Managers.ManagerOf(live.At), kind)
		needs, live.Doubt = []Need{cached}, unknownSource
		if varies {
			needs = append(needs, live)
		}
	case requests.Live:
		needs, cached.Doubt = []Need{live}, unknownSource
		if varies {
			needs = append(needs, cached)
		}
	default:
		// A List needs list whatever answers it.
		if cached.Doubt = cmp.Or(cached.Doubt, unknownSource); live.Verbs[0] != "list" {
			live.Doubt = cached.Doubt
		}
		needs = []Need{live, cached}
	}
	return needs
}

// confine notes the namespaces that a manager's informer lists.
func (m *Model) confine(need *Need, manager *managers.Manager, kind kinds.Kind) {
	if manager == nil {
		return
	}
	scope := manager.ScopeOf(kind)
	need.ClusterWide, need.AllNames = need.ClusterWide || scope.IsClusterWide(), scope.HoldsAll()
	if scope.Confined && m.Kinds.Scope(kind) == kinds.Namespaced {
		need.Namespaces = scope.Namespaces
	}
}
