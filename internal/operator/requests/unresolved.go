package requests

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Place is a call in the project that makes a request, itself or through a dependency.
type Place struct {
	At code.Step
	// Unresolved says what is not known of the request, in the first calling context where there is anything.
	Unresolved string
}

// Places lists the places of the requests that count, each once.
func (m *Model) Places(requests iter.Seq[code.Step]) (places []Place) {
	index := map[code.Site]int{}
	for request := range requests {
		at := request.InProject()
		if !at.Valid() {
			continue // a dependency's own controller
		}
		i, seen := index[at.Site()]
		if seen && places[i].Unresolved != "" || !m.Counts(request) {
			continue
		}
		if !seen {
			i, index[at.Site()] = len(places), len(places)
			places = append(places, Place{At: at})
		}
		if part := m.unknownPart(request); part != "" {
			places[i] = Place{at, m.whyUnresolved(request, part)}
		}
	}
	return places
}

func (m *Model) whyUnresolved(request code.Step, part string) string {
	which := "this request"
	if request.Frame.Func.Pkg.Dependency {
		which = "a request in " + request.Frame.Func.ShortName()
	}
	why := "the " + part + " of " + which + " is not known"
	if part == "client" && !m.IsBinary() {
		why += " without a main package that imports this one"
	}
	return why
}

// unknownPart is "" if the kinds, the subresource and the clients of a request are all known. A generated
// or dynamic client and a lister are known by their types: one is always live, and the other cached.
func (m *Model) unknownPart(request code.Step) string {
	switch r, _ := m.Of(request); {
	case m.KindsOf(request).Open && (r.Via != Clientset || m.DynamicResources(request).Open):
		return "kind"
	case r.Subresource == UnknownSubresource:
		return "subresource"
	case r.Via == Runtime && !code.Every(m.Clients(request), isKnownClient):
		return "client"
	}
	return ""
}

// Counts reports whether a request is one of its own that the unit can make. It is not if a wrapper only
// passes it on, or if it belongs to something that a binary imports but never makes.
func (m *Model) Counts(request code.Step) bool {
	if m.IsForwarded(request) || m.NeverRuns(request) {
		return false
	}
	r, _ := m.Of(request)
	return r.Via != Runtime || !code.Every(m.Clients(request), func(client flow.Origin) bool {
		// func NewHandler(c client.Client) *handler { return &handler{client: c} }, which nothing calls
		isConstructor := func(at flow.Ref) bool { return at.Instr().Op == summary.Composite && m.IsIdle(at.Frame.Func) }
		isNeverMade := m.isIdle(client) && slices.ContainsFunc(slices.Collect(client.Route()), isConstructor)
		return isNeverMade || m.isNeverGiven(client)
	})
}

// isNeverGiven reports whether a client is the parameter of a function that a binary only keeps in a
// variable of its own, while it calls no value with that signature: var ListNodes = listNodes
func (m *Model) isNeverGiven(client flow.Origin) bool {
	f := client.Frame.Func
	if !m.IsBinary() || client.Op() != summary.Param || len(m.Calls(f))+len(m.Invokes(f))+len(m.ValueCalls(f)) > 0 {
		return false
	}
	return code.Every(m.Mentions(f), func(mention code.Site) bool {
		return code.Every(code.Users(m.RootRef(mention)), func(use flow.Ref) bool {
			isStore := use.Instr().Op == summary.Store && use.Arg(0).Instr().Op == summary.Global
			return isStore && m.InProject(use.Arg(0).Instr().Name)
		})
	})
}
