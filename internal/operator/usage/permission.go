package usage

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Need is the permission that one use takes.
type Need struct {
	Use
	Resource rbac.Resource
	Verbs    []string
	// Cached is set when an informer serves the use.
	Cached bool
}

// Rules lists what the program's RBAC markers grant.
func (m *Model) Rules() (rules []rbac.Rule) {
	for _, pkg := range m.Packages {
		for _, marker := range pkg.Markers {
			rules = append(rules, rbac.Parse(marker))
		}
	}
	return rules
}

// Needs lists the permissions that a binary's uses certainly take, in the order of KindUses.
func (m *Model) Needs() (needs []Need) {
	for _, use := range m.KindUses() {
		if use.Kind.HasGroup {
			needs = append(needs, m.needOf(use, m.ResourceOf(use.Kind)))
		}
	}
	for request, tree := range code.Sites(m.Controllers.Whole(), library.Request) {
		if request.Library().Style != library.Clientset || len(m.Requests.KindsOf(request).List) > 0 || m.Requests.IsPickedByKey(request) {
			continue
		}
		if resource, ok := m.Requests.DynamicResources(request).One(); ok && resource.HasGroup {
			needs = append(needs, m.needOf(Use{At: request, Top: tree.Top}, rbac.Resource{Group: resource.Group, Names: []string{resource.Name}}))
		}
	}
	return slices.DeleteFunc(needs, func(need Need) bool { return need.Resource.Subresource == "?" })
}

// ResourceOf returns the resource that serves a kind.
func (m *Model) ResourceOf(kind kinds.Kind) rbac.Resource {
	resource := rbac.Resource{Group: kind.Group, Names: library.Plurals(kind.Name)}
	if decl := m.Decl(kind.Type); decl != nil {
		for _, marker := range decl.Markers {
			if _, path, ok := strings.Cut(marker, "path="); ok && strings.HasPrefix(marker, "resource:") {
				path, _, _ = strings.Cut(path, ",")
				resource.Names = []string{strings.Trim(path, `" `)}
			}
		}
	}
	return resource
}

func (m *Model) needOf(use Use, resource rbac.Resource) Need {
	need, call := Need{Use: use, Resource: resource, Cached: use.Informer}, use.At.Library()
	if !use.Informer {
		need.Resource.Subresource = m.Requests.Subresource(use.At)
	}
	switch {
	case use.Informer:
	case !requests.ReadsObject(use.At):
		need.Verbs = []string{call.Verb}
	default:
		source, verb := m.Managers.ReadSource(use.At, use.Kind), call.Verb
		if call.Role == library.CreateOrUpdate {
			need.Verbs, verb = []string{"create"}, "get"
			if m.mayMutate(use.At) {
				need.Verbs = append(need.Verbs, call.Verb)
			}
		}
		// A List needs list whatever answers it.
		if need.Cached = source == requests.Cached; source == requests.Live || source == requests.UnknownSource && verb == "list" {
			need.Verbs = slices.Insert(need.Verbs, 0, verb)
		}
	}
	if need.Cached {
		need.Verbs = slices.Insert(need.Verbs, 0, "list", "watch")
	}
	return need
}

// mayMutate reports whether a CreateOrUpdate has a mutate function that does anything. Without one it only creates.
func (m *Model) mayMutate(call flow.Ref) bool {
	mutate := call.Arg(call.Library().Func)
	if mutate.Instr().Op == summary.Zero {
		return false
	}
	callbacks := m.Callbacks(call, mutate.Whole(), flow.Callback)
	return callbacks.Open || !code.Every(callbacks.Frames, func(frame *flow.Frame) bool {
		return !slices.ContainsFunc(frame.Func.Instrs, func(in summary.Instr) bool { return in.Op != summary.Zero && in.Op != summary.Return })
	})
}
