package model

import (
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// RequestKinds returns the kinds that a Request or CreateOrUpdate call acts on.
func (m *Model) RequestKinds(request flow.Ref) Kinds {
	call := request.Library()
	if call.Style == library.RuntimeClient || call.Role == library.CreateOrUpdate {
		return m.KindsOf(request.Subject().Whole())
	}
	result := request.Type().Results()[0]
	if result.Class == summary.Slice {
		result = result.Elem
	}
	if kind, ok := m.KindOfType(result); ok {
		return Kinds{List: []Kind{kind}}
	}
	// Delete and Watch return no object, but a typed client's own name says what it serves.
	if pkg, name, ok := library.TypedClientKind(request.Instr().Name); ok {
		group, version, known := library.GroupOfPackage(pkg)
		kind := Kind{Group: group, Version: version, Name: name, HasGroup: known, Form: Typed}
		if known {
			kind.Type = pkg + "." + name
		}
		return Kinds{List: []Kind{kind}}
	}
	return Kinds{Open: true}
}

// DynamicResources returns the resources that a dynamic client's request acts on; each Name is that of a resource.
func (m *Model) DynamicResources(request flow.Ref) (resources Kinds) {
	for _, scope := range m.Origins(request.Arg(0).Whole()) {
		if scope.Role() == library.DynamicScope {
			resources.merge(m.ResourcesNamed(scope.Subject().Whole()))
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
	return Memo(m, key{client}, func() []flow.Origin { return m.clientOrigins(client.Whole(), 0) })
}

func (m *Model) clientOrigins(client flow.Value, depth int) (origins []flow.Origin) {
	for _, origin := range m.Origins(client) {
		inner := flow.Value{}
		if origin.Role() == library.StatusWriter {
			inner = origin.Arg(0).Whole()
		} else {
			inner = m.embedded(origin, "Get")
		}
		if inner.Valid() && depth < 3 {
			origins = append(origins, m.clientOrigins(inner, depth+1)...)
		} else {
			origins = append(origins, origin)
		}
	}
	return origins
}

// embedded returns the interface that a first-party struct embeds and leaves a method to, if any.
func (m *Model) embedded(wrapper flow.Origin, name string) flow.Value {
	method := m.Method(wrapper.Type().Named, name)
	if !wrapper.IsConcrete() || method == nil || !method.Abstract {
		return flow.Value{}
	}
	return wrapper.Through(method.Through)
}

// FuncName names the function of a frame for a message.
func FuncName(frame *flow.Frame) string {
	name := frame.Func.ShortName()
	if frame.Func.IsLiteral() {
		return "a function in " + name
	}
	return name
}

// CallName names what a library call calls, without its package and type.
func CallName(call flow.Ref) string {
	name := call.Instr().Name
	return name[strings.LastIndexByte(name, '.')+1:]
}
