package requests

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// restParts are the calls that put a request together, by the details of library.RequestPart:
//
//	clientset.CoreV1().RESTClient().Post().Resource("pods").Name(name).SubResource("exec").URL()
type restParts map[string]flow.Ref

// partsOf follows a request through the methods that return it, and into the project's functions.
func (m *Model) partsOf(start flow.Ref) restParts {
	parts := restParts{}
	for held := []flow.Ref{start}; len(held) > 0; held = held[1:] {
		for _, use := range code.Users(held[0]) {
			if part := library.Detail(use.Instr().Name, library.RequestPart); part != "" && use.IsLive() {
				parts[part] = use
			}
			// A phi that comes before its operand closes a loop, and has been seen.
			isSame := use.Type().Named == start.Type().Named && use.Index > held[0].Index
			if isSame && !slices.Contains(held, use) {
				held = append(held, use)
			}
			if use.Instr().IsCall() {
				held = append(held, m.ParametersFor(use, held[0])...)
			}
		}
	}
	return parts
}

func (m *Model) restVerb(start flow.Ref) string {
	parts, verb := m.partsOf(start), start.Library().Verb
	isCollection := parts["resource"].Valid() && !parts["name"].Valid()
	switch {
	case parts["watch"].Valid():
		return "watch"
	case isCollection && verb == "get":
		return "list"
	case isCollection && verb == "delete":
		return "deletecollection"
	}
	return verb
}

func (m *Model) restSubresource(start flow.Ref) string {
	if part := m.partsOf(start)["subresource"]; part.Valid() {
		return m.subresourceNamed(part.Arg(1).Select(flow.Elem))
	}
	return ""
}

// restResources returns none, and is not Open, for a path such as /healthz.
func (m *Model) restResources(start flow.Ref) kinds.Set {
	parts := m.partsOf(start)
	if !parts["resource"].Valid() {
		return kinds.Set{Open: !m.namesNoResource(parts["path"])}
	}
	names, all := m.Strings(parts["resource"].Arg(1).Whole())
	resources := kinds.Set{Open: !all || len(names) == 0}
	for _, name := range code.Unique(names) {
		resource := m.groupServedBy(start.Arg(0))
		resource.Name = name
		resource.HasGroup = resource.HasGroup || kubernetes.ByResource("", name) != nil
		resources.List = append(resources.List, resource)
	}
	return resources
}

// groupServedBy returns the group and version of a REST client that a generated client has given.
func (m *Model) groupServedBy(client flow.Ref) (group kinds.Kind) {
	if origins := m.Origins(client.Whole()); len(origins) == 1 && len(origins[0].Args()) == 1 {
		pkg, _ := summary.SplitName(origins[0].Arg(0).Type().Named)
		if api, ok := library.APIOfClients(pkg); ok {
			group.Group, group.Version, group.HasGroup = kubernetes.GroupOfPackage(api)
		}
	}
	return group
}

// namesNoResource reports whether a call gives a request a path that stops short of any resource.
func (m *Model) namesNoResource(call flow.Ref) bool {
	if !call.Valid() {
		return false
	}
	given := call.Arg(1).Whole()
	if given.Type().Class == summary.Slice {
		given = given.Select(flow.Elem)
	}
	paths, all := m.Strings(given)
	return all && code.Every(paths, func(path string) bool {
		// /api/v1/pods, /apis/apps/v1/deployments
		segments := strings.Split(strings.Trim(path, "/"), "/")
		resourceAt, isAPI := map[string]int{"api": 2, "apis": 3}[segments[0]]
		return !isAPI || len(segments) <= resourceAt && len(paths) == 1
	})
}
