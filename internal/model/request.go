package model

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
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
	return Kinds{Open: true}
}

// Subresource returns the subresource that a request goes to: "" for none, and "?" if it is not known.
func (m *Model) Subresource(request flow.Ref) string {
	if call := request.Library(); !call.Status {
		return ""
	} else if call.Style == library.RuntimeClient {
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
	return m.clientOrigins(client.Whole(), 0)
}

func (m *Model) clientOrigins(client flow.Value, depth int) (origins []flow.Origin) {
	for _, origin := range m.Origins(client) {
		inner := flow.Value{}
		if origin.Role() == library.StatusWriter {
			inner = origin.Arg(0).Whole()
		} else if origin.IsConcrete() {
			inner = m.embeddedClient(origin)
		}
		if inner.Valid() && depth < 3 {
			origins = append(origins, m.clientOrigins(inner, depth+1)...)
		} else {
			origins = append(origins, origin)
		}
	}
	return origins
}

// embeddedClient returns the client that a first-party struct, used as a client, leaves its reads to.
func (m *Model) embeddedClient(wrapper flow.Origin) flow.Value {
	get := m.Method(wrapper.Type().Named, "Get")
	if get == nil || !get.Abstract {
		return flow.Value{}
	}
	inner := wrapper.Value
	for _, field := range get.Through {
		inner = inner.Select(flow.Step{Field: field})
	}
	return inner
}

// Source is what answers a read.
type Source string

// The sources.
const (
	Cached        Source = "cached"
	Live          Source = "live"
	UnknownSource Source = "unknown"
)

// ClientSource says whether the client of a request reads from a cache, whatever the kind.
func (m *Model) ClientSource(request flow.Ref) Source {
	switch request.Library().Style {
	case library.Clientset:
		return Live
	case library.Lister:
		return Cached
	}
	var sources []Source
	for _, origin := range m.Clients(request) {
		sources = append(sources, m.sourceOf(origin))
	}
	if sources = slices.Compact(sources); len(sources) != 1 {
		return UnknownSource
	}
	return sources[0]
}

func (m *Model) sourceOf(client flow.Origin) Source {
	switch client.Role() {
	case library.CachedClient, library.ManagerCache, library.NewCache:
		return Cached
	case library.LiveReader:
		return Live
	case library.NewClient:
		if len(m.Origins(client.Subject().Select(flow.Field("Cache"), flow.Field("Reader")))) == 0 {
			return Live
		}
	}
	return UnknownSource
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
