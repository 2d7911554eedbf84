package describe

import (
	"cmp"
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// controllerAccesses adds to the requests of a controller's runs the read that a framework makes for them.
func controllerAccesses(m *operator.Operator, c *controllers.Controller) (reads, writes []opmap.Access) {
	for _, tree := range c.Trees {
		object, isGiven := controllers.GivenObject(tree)
		if kind, ok := m.Kinds.OfType(typeOf(object)); ok && isGiven && c.Adapter.Valid() {
			source := requests.Agreed(m.Code.Origins(c.Adapter.Arg(0).Whole()), m.Requests.SourceOf)
			access := opmap.Access{Kind: kind.String(), Form: string(kind.Form), Client: string(source), Pos: place(c.Adapter)}
			access.Watched = isWatched(c, kind, true)
			reads = merge(reads, access, []string{"get"})
		}
	}
	return accesses(m, c, slices.Collect(requestsIn(m, c.Trees)), reads)
}

func typeOf(value flow.Ref) *summary.Type {
	if !value.Valid() {
		return &summary.Type{}
	}
	return value.Type()
}

// requestsIn visits the requests of the trees, and their reads of the stores that informers fill.
func requestsIn(m *operator.Operator, trees []*flow.Tree) iter.Seq[flow.Ref] {
	return func(yield func(flow.Ref) bool) {
		for at := range code.Sites(trees, library.Request, library.CreateOrUpdate, library.StoreRead) {
			// A wrapper's own request counts where the wrapper is called.
			known := kindsOf(m, at)
			counts := len(known.List) > 0 || known.Open && at.Role() != library.StoreRead
			if counts && !yield(at) {
				return
			}
		}
	}
}

// accesses gathers requests by kind, and adds them to the given reads.
func accesses(
	m *operator.Operator, c *controllers.Controller, calls []flow.Ref, reads []opmap.Access,
) (_, writes []opmap.Access) {
	for _, request := range calls {
		readVerbs, writeVerbs := verbs(m, request)
		for _, kind := range withUnknown(kindsOf(m, request)) {
			access := opmap.Access{Kind: kind.String(), Form: string(kind.Form), Pos: place(request)}
			access.Watched = isWatched(c, kind, false)
			writes = merge(writes, access, writeVerbs)
			source := requests.Cached
			if request.Role() != library.StoreRead {
				source = m.Managers.ReadSource(request, kind)
			}
			access.Client, access.Watched = string(source), isWatched(c, kind, source == requests.Cached)
			reads = merge(reads, access, readVerbs)
		}
	}
	return sorted(reads), sorted(writes)
}

// kindsOf names what a dynamic client acts on by its resource, since the kind is written nowhere.
func kindsOf(m *operator.Operator, request flow.Ref) kinds.Set {
	kinds := m.Requests.KindsOf(request)
	if len(kinds.List) == 0 && request.Library().Style == library.Clientset {
		return m.Requests.DynamicResources(request)
	}
	return kinds
}

// verbs leaves out what a call does only on the side: the create of an apply, the status patch of
// CreateOrPatch, and the read of a patch helper.
func verbs(m *operator.Operator, at flow.Ref) (reads, writes []string) {
	request, ok := m.Requests.Of(at)
	if !ok {
		return []string{controllers.ReadVerb(at)}, nil
	}
	verb := request.Verb
	if request.Subresource == requests.UnknownSubresource {
		verb += " subresource"
	} else if request.Subresource != "" {
		verb += " " + request.Subresource
	}
	switch {
	case request.Mutate.Valid():
		return []string{"get"}, []string{"create", verb}
	case request.Helper:
		return nil, []string{verb, verb + " status"}
	case request.IsRead():
		return []string{verb}, nil
	}
	return nil, []string{verb}
}

// isWatched asks, for a cached read, that the watch be on the informer that answers it.
func isWatched(c *controllers.Controller, kind kinds.Kind, sameForm bool) bool {
	return slices.ContainsFunc(c.Watches, func(w *controllers.Watch) bool {
		return slices.ContainsFunc(w.Kinds.List, func(watched kinds.Kind) bool {
			if kind.Form == "" {
				return watched.Group == kind.Group && slices.Contains(kubernetes.Plurals(watched.Name), kind.Name)
			}
			return watched.Is(kind) && (!sameForm || watched.Form == kind.Form)
		})
	})
}

func merge(list []opmap.Access, access opmap.Access, verbs []string) []opmap.Access {
	if len(verbs) == 0 {
		return list
	}
	at := slices.IndexFunc(list, func(other opmap.Access) bool { return compare(other, access) == 0 })
	if at < 0 {
		at, list = len(list), append(list, access)
	}
	list[at].Verbs = appendNew(list[at].Verbs, verbs...)
	return list
}

func compare(a, b opmap.Access) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Form, b.Form), cmp.Compare(a.Client, b.Client))
}

func sorted(list []opmap.Access) []opmap.Access {
	for _, access := range list {
		slices.Sort(access.Verbs)
	}
	slices.SortFunc(list, compare)
	return list
}
