// Package requests describes an operator's calls to the API server: their kinds, clients and subresources.
package requests

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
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

// Via is the family of a client.
type Via = library.Style

// The families.
const (
	Runtime   = library.RuntimeClient // fills the object that it is given
	Clientset = library.Clientset     // typed or dynamic: always live, and it returns the object
	Lister    = library.Lister        // returns an informer's own objects
)

// Certainty is whether something holds.
type Certainty uint8

// The certainties.
const (
	No Certainty = iota
	Maybe
	Yes
)

// UnknownSubresource stands for a subresource whose name is not known.
const UnknownSubresource = "?"

// Request is a call to the API server, or a read of its cache.
type Request struct {
	At code.Step
	// Verb is as in a role. For CreateOrUpdate and CreateOrPatch it is that of the last write.
	Verb string
	// Subresource is "" for the object itself.
	Subresource string
	Via         Via
	// Object is the argument that is sent or filled. A call that only names its object has none.
	Object code.Step
	// Mutate is the function of a CreateOrUpdate or CreateOrPatch.
	Mutate code.Step
	// Helper is set for a patch helper, which sends what has changed since its snapshot, the status too.
	Helper bool
	// Apply says whether it is a server-side apply.
	Apply Certainty
}

// Of describes the request that an instruction makes, if it makes one.
func (m *Model) Of(at code.Step) (Request, bool) {
	call := at.Library()
	if call.Role != library.Request && call.Role != library.CreateOrUpdate {
		return Request{}, false
	}
	r := Request{At: at, Verb: call.Verb, Subresource: m.Subresource(at), Via: call.Style, Helper: call.Helper}
	if call.Role == library.CreateOrUpdate {
		r.Via, r.Mutate = Runtime, at.Arg(call.Func)
	}
	if call.REST {
		r.Verb = m.restVerb(at)
	}
	if r.Via == Runtime || call.Arg > 0 {
		r.Object = at.Subject()
	}
	r.Apply = m.applies(at)
	return r, true
}

// IsRead reports whether the request changes nothing.
func (r Request) IsRead() bool { return r.At.Library().IsRead() }

// MayCreate reports whether the request may bring its object into being.
func (r Request) MayCreate() bool {
	return r.Subresource == "" && (r.Verb == "create" || r.Mutate.Valid() || r.Apply != No)
}

// Access is one thing that the server must authorise.
type Access struct {
	Verb, Subresource string
	// Certain is unset if it depends on what the code does to the object, or on a patch of unknown type.
	Certain bool
}

// Accesses lists what a request asks of the server, if no cache answers it.
func (m *Model) Accesses(at code.Step) []Access {
	r, ok := m.Of(at)
	if !ok {
		return nil
	}
	accesses := []Access{{r.Verb, r.Subresource, true}}
	switch {
	case r.Mutate.Valid():
		accesses = []Access{{"get", "", true}, {"create", "", true}, {r.Verb, "", false}}
		if r.Verb == "patch" {
			accesses = append(accesses, Access{"patch", "status", false})
		}
	case r.Helper:
		// Conditions are merged with those that it reads again.
		accesses = []Access{{"patch", "", false}, {"patch", "status", false}, {"get", "", false}}
	case at.Library().REST && m.partsOf(at)["url"].Valid():
		// The executor that is given the URL picks the method: POST for SPDY, and GET for a WebSocket.
		accesses = []Access{{"create", r.Subresource, r.Verb == "create"}, {"get", r.Subresource, false}}
	case r.Apply != No && r.Subresource == "":
		accesses = append(accesses, Access{"create", "", r.Apply == Yes})
	}
	return accesses
}

// Creates returns the object that a Create, CreateOrUpdate or CreateOrPatch call may create.
func Creates(request flow.Ref) (object flow.Ref, ok bool) {
	call := request.Library()
	isCreate := call.Role == library.Request && call.Verb == "create" && !call.Status && call.Arg > 0
	if isCreate || call.Role == library.CreateOrUpdate {
		return request.Subject(), true
	}
	return flow.Ref{}, false
}

// ReadsObject reports whether a call gets or lists through a controller-runtime client.
func ReadsObject(request flow.Ref) bool {
	call := request.Library()
	isRead := call.Verb == "get" || call.Verb == "list"
	return call.Role == library.CreateOrUpdate || isRead && call.Style == Runtime && !call.Status
}

// ObjectsRead lists the values that a read fills or returns.
func (m *Model) ObjectsRead(read flow.Ref) (objects []flow.Ref) {
	if read.Library().Style != Runtime {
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

// KindsOf returns the kinds that a request acts on. One that a client wrapper only passes on has
// none, and is not Open: it counts where the wrapper is called.
func (m *Model) KindsOf(request flow.Ref) kinds.Set {
	call := request.Library()
	if call.Kind != "" {
		return kinds.Set{List: []kinds.Kind{m.Kinds.OfName(call.Kind)}}
	}
	if call.Style == Runtime || call.Role == library.CreateOrUpdate {
		if m.IsForwarded(request) {
			return kinds.Set{}
		}
		return m.Kinds.Of(request.Subject().Whole())
	}
	// A generated client serves one kind, whatever a method such as GetScale or Delete returns.
	served := request.Arg(0).Type().Elem
	if _, namesResource := call.Operand("resource"); namesResource || call.REST {
		served = nil
	} else if served == nil || served.Class != summary.Pointer || !served.Is(summary.Object) {
		served = m.resultOf(request)
	}
	if served != nil {
		if kind, ok := m.Kinds.OfType(served); ok {
			return kinds.Set{List: []kinds.Kind{kind}}
		}
	}
	if call.Style == Lister || call.Role == library.StoreRead {
		return m.Kinds.OfInformer(request.Arg(0).Whole())
	}
	named := m.Kinds.OfResources(m.DynamicResources(request))
	if call.REST {
		return named
	}
	return named.InForm(kinds.Unstructured)
}

// resultOf returns the type of the objects that a call returns, or nil for a subresource with a type of its own.
func (m *Model) resultOf(request flow.Ref) *summary.Type {
	results := request.Type().Results()
	if call := request.Library(); len(results) == 0 || call.Status && call.Text != "status" {
		return nil
	}
	if results[0].Class == summary.Slice {
		return request.Frame.Instantiate(results[0].Elem)
	}
	return request.Frame.Instantiate(results[0])
}

// DynamicResources returns the resources that a dynamic client's request acts on; each Name is that of a resource.
func (m *Model) DynamicResources(request flow.Ref) kinds.Set {
	if request.Library().REST {
		return m.restResources(request)
	}
	return m.Kinds.ResourcesOf(request)
}

// KindName names what a request acts on, for a message.
func (m *Model) KindName(request flow.Ref) string {
	if kinds := m.KindsOf(request); len(kinds.List) == 1 {
		return kinds.List[0].Name
	}
	return "object"
}

// Subresource returns the subresource that a request goes to: "" for none, or UnknownSubresource.
func (m *Model) Subresource(request flow.Ref) string {
	switch call := request.Library(); {
	case call.REST:
		return m.restSubresource(request)
	case call.Status && call.Text != "":
		return call.Text
	case call.Status:
		return m.subresourceOf(request.Arg(0))
	case call.Style == Clientset && request.Arg(-1).Instr().Type.Name == "[]string":
		// Patch(ctx, name, patchType, data, options, "status")
		return m.subresourceNamed(request.Arg(-1).Select(flow.Elem))
	}
	return ""
}

func (m *Model) subresourceNamed(name flow.Value) string {
	names, all := m.Strings(name)
	if names = code.Unique(names); !all || len(names) > 1 {
		return UnknownSubresource
	}
	return strings.Join(names, "")
}

// subresourceOf names the subresource of a client that Status or SubResource has returned.
func (m *Model) subresourceOf(client flow.Ref) string {
	var names []string
	for _, origin := range m.Origins(client.Whole()) {
		if origin.Role() != library.StatusWriter || origin.Library().Arg == 0 {
			names = append(names, "status")
			continue
		}
		given, all := m.Strings(origin.Subject().Whole())
		if names = append(names, given...); !all {
			return UnknownSubresource
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return name != names[0] }) {
		return UnknownSubresource
	}
	return append(names, "status")[0]
}
