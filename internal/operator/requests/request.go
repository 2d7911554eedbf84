// Package requests describes an operator's calls to the API server: their kinds, clients and subresources.
package requests

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Model describes the requests of some code.
type Model struct {
	*code.Code
	Kinds *kinds.Resolver
}

// Creates returns the object that a call may create.
func Creates(request flow.Ref) (object flow.Ref, ok bool) {
	call := request.Library()
	if call.Role == library.CreateOrUpdate || call.Role == library.Request && call.Verb == "create" && !call.Status && call.Arg > 0 {
		return request.Subject(), true
	}
	return flow.Ref{}, false
}

// IsApply reports whether a patch may be a server-side apply, which creates its object.
func (m *Model) IsApply(patch flow.Ref) bool {
	return patch.Library().Style != library.RuntimeClient || len(patch.Instr().Args) < 5 ||
		!code.Every(m.Origins(patch.Arg(3).Whole()), func(o flow.Origin) bool { return o.Role() == library.MergeFrom })
}

// ObjectsRead lists the values that a read fills or returns.
func (m *Model) ObjectsRead(read flow.Ref) (objects []flow.Ref) {
	if read.Library().Style != library.RuntimeClient {
		objects, _ = code.Results(read)
		return objects
	}
	for _, origin := range m.LocalOrigins(read.Subject().Whole()) {
		if origin.Path.Empty() {
			objects = append(objects, origin.Ref)
		}
	}
	return objects
}

// KindsOf returns the kinds that a Request or CreateOrUpdate call acts on.
func (m *Model) KindsOf(request flow.Ref) kinds.Set {
	call := request.Library()
	if call.Style == library.RuntimeClient || call.Role == library.CreateOrUpdate {
		return m.Kinds.Of(request.Subject().Whole())
	}
	result := request.Type().Results()[0]
	if result.Class == summary.Slice {
		result = result.Elem
	}
	if kind, ok := m.Kinds.OfType(result); ok {
		return kinds.Set{List: []kinds.Kind{kind}}
	}
	// Delete and Watch return no object, but a typed client's own name says what it serves.
	if pkg, name, ok := library.TypedClientKind(request.Instr().Name); ok {
		group, version, known := library.GroupOfPackage(pkg)
		kind := kinds.Kind{Group: group, Version: version, Name: name, HasGroup: known, Form: kinds.Typed}
		if known {
			kind.Type = pkg + "." + name
		}
		return kinds.Set{List: []kinds.Kind{kind}}
	}
	return kinds.Set{Open: true}
}

// DynamicResources returns the resources that a dynamic client's request acts on; each Name is that of a resource.
func (m *Model) DynamicResources(request flow.Ref) (resources kinds.Set) {
	for _, scope := range m.Origins(request.Arg(0).Whole()) {
		if scope.Role() == library.DynamicScope {
			resources.Merge(m.Kinds.ResourcesNamed(scope.Subject().Whole()))
		} else {
			resources.Open = true
		}
	}
	resources.Open = resources.Open || len(resources.List) == 0
	return resources
}

// ReadsObject reports whether a call gets or lists through a controller-runtime client.
func ReadsObject(request flow.Ref) bool {
	call := request.Library()
	return call.Role == library.CreateOrUpdate ||
		call.Role == library.Request && call.Style == library.RuntimeClient && !call.Status && (call.Verb == "get" || call.Verb == "list")
}

// Subresource returns the subresource that a request goes to: "" for none, and "?" if it is not known.
func (m *Model) Subresource(request flow.Ref) string {
	call := request.Library()
	switch {
	case call.Style == library.Clientset && request.Arg(-1).Instr().Type.Class == summary.Slice:
		names, all := m.Strings(request.Arg(-1).Select(flow.Elem))
		if !all || len(names) > 1 {
			return "?"
		}
		return strings.Join(names, "")
	case !call.Status:
		return ""
	case call.Style == library.RuntimeClient:
		for _, origin := range m.Origins(request.Arg(0).Whole()) {
			if origin.Role() == library.StatusWriter && origin.Library().Arg > 0 {
				if names, all := m.Strings(origin.Subject().Whole()); all && len(names) == 1 {
					return names[0]
				}
				return "?"
			}
		}
	}
	return "status"
}

// Clients lists where the client of a request comes from: as a rule, calls with the role CachedClient,
// LiveReader, ManagerCache, NewClient or NewCache.
func (m *Model) Clients(request flow.Ref) []flow.Origin {
	client := request.Arg(0)
	if request.Role() == library.CreateOrUpdate {
		client = request.Arg(1)
	}
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{client}, func() []flow.Origin { return m.ClientOrigins(client.Whole(), 0) })
}

func (m *Model) ClientOrigins(client flow.Value, depth int) (origins []flow.Origin) {
	for _, origin := range m.Origins(client) {
		inner := flow.Value{}
		if origin.Role() == library.StatusWriter {
			inner = origin.Arg(0).Whole()
		} else {
			inner = m.Embedded(origin, "Get")
		}
		if inner.Valid() && depth < 3 {
			origins = append(origins, m.ClientOrigins(inner, depth+1)...)
		} else {
			origins = append(origins, origin)
		}
	}
	return origins
}

// CanConflict reports whether a write is refused when the object has changed since it was read.
func (m *Model) CanConflict(write flow.Ref) bool {
	if call := write.Library(); call.Verb == "update" || call.Style != library.RuntimeClient || len(write.Args()) < 5 {
		return call.Verb == "update" && call.Arg > 0
	}
	return slices.ContainsFunc(m.Origins(write.Arg(3).Whole()), func(patch flow.Origin) bool {
		return patch.Role() == library.MergeFrom && len(patch.Args()) > 1 &&
			slices.ContainsFunc(m.Concrete(patch.Arg(1).Select(flow.Elem)), func(option flow.Origin) bool { return option.Type().Named == library.OptimisticLock })
	})
}

// KindName names what a request acts on, for a message.
func (m *Model) KindName(request flow.Ref) string {
	if kinds := m.KindsOf(request); len(kinds.List) == 1 {
		return kinds.List[0].Name
	}
	return "object"
}

// HasStatusSubresource reports whether a kind certainly has a status subresource: its definition says
// so, or the root package writes to it.
func (m *Model) HasStatusSubresource(kind kinds.Kind) bool {
	has, known := m.Kinds.HasSubresource(kind, "status")
	if definition, _ := m.Kinds.Definition(kind); has || known && (kind.IsBuiltIn() || definition.FromCRD) {
		return has
	}
	return m.statusWritten()[kind]
}

// LacksStatusSubresource reports whether a kind certainly has none, so that its status is a field like any other.
func (m *Model) LacksStatusSubresource(kind kinds.Kind) bool {
	_, known := m.Kinds.HasSubresource(kind, "status")
	return known && !m.HasStatusSubresource(kind)
}

func (m *Model) statusWritten() map[kinds.Kind]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[kinds.Kind]bool {
		written := map[kinds.Kind]bool{}
		for at := range code.Sites(m.Local(program.Writes), library.Request) {
			if at.Library().Status && m.Subresource(at) == "status" {
				if kind, ok := m.KindsOf(at).One(); ok {
					written[kind] = true
				}
			}
		}
		return written
	})
}
