package usage

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/summary"
)

// eventNeeds lists what event recorders take. A repeated event is a patch of the first.
func (m *Model) eventNeeds() (needs []Need) {
	m.eachRunnable(func(at flow.Ref) {
		if !at.Instr().IsCall() {
			return
		}
		need := Need{At: at, Verbs: []string{"create", "patch"}, Cause: ByEvent}
		group := at.Library().Text
		switch {
		case at.Role() != library.Log || group == "":
			group, need.Doubt = library.Detail(at.Instr().Name, library.Recorder), "the recorder may write events"
		case at.Frame.Func.Pkg.Dependency:
			need.Doubt = inDependency
		case !m.Managers.IsAtHome(at.Arg(0).Whole()):
			need.Doubt = otherCluster
		default:
			// An event lies in the namespace of the object that it is about.
			need.ClusterWide = m.reconcilesEverywhere()
		}
		if group != "" {
			need.Resource = rbac.ParseResource(strings.TrimPrefix(group, "core"), "events")
			needs = append(needs, need)
		}
	})
	return needs
}

// reconcilesEverywhere reports whether all controllers take their objects from all namespaces.
func (m *Model) reconcilesEverywhere() bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() bool {
		return code.Every(m.Controllers.All(), func(c *controllers.Controller) bool {
			return code.Every(c.Primaries(), func(w *controllers.Watch) bool {
				kind, ok := w.Kinds.One()
				manager := m.Controllers.WatchManager(c, w)
				return ok && manager != nil && manager.ScopeOf(kind).HoldsAll()
			})
		})
	})
}

// libraryNeeds lists what libraries take that the program only turns on.
func (m *Model) libraryNeeds() (needs []Need) {
	for _, manager := range m.Managers.All() {
		needs = append(needs, m.leaderNeeds(manager)...)
	}
	m.eachRunnable(func(at flow.Ref) {
		switch in := at.Instr(); in.Op {
		case summary.Call:
			needs = append(needs, m.impliedBy(in.Name, at)...)
		case summary.Alloc, summary.Composite, summary.FieldAddr:
			needs = append(needs, m.impliedBy(in.Type.Named, at)...)
		case summary.FuncRef:
			// A reference has no position, but its use has.
			if users := code.Users(at); len(rbac.ImpliedBy(in.Name)) > 0 && len(users) > 0 {
				needs = append(needs, m.impliedBy(in.Name, users[0])...)
			}
		}
	})
	return needs
}

func (m *Model) impliedBy(name string, at flow.Ref) (needs []Need) {
	for _, row := range rbac.ImpliedBy(name) {
		if old := row.Before; old.Module != "" && !m.Kinds.Manifests().MayRequireBefore(old.Module, old.Version) {
			continue
		}
		for _, rule := range row.Rules {
			need := Need{
				At: at, Resource: rbac.ParseResource(rule.Group, rule.Resource), Verbs: rule.Verbs,
				Cause: Cause(row.Reason), Doubt: row.Doubt,
			}
			if need.ClusterWide = m.isClusterScoped(target{resource: need.Resource}); row.Local {
				need.Namespaces = []string{""}
			}
			if at.Frame.Func.Pkg.Dependency && need.Doubt == "" {
				need.Doubt = inDependency
			}
			needs = append(needs, need)
		}
	}
	return needs
}

func (m *Model) leaderNeeds(manager *managers.Manager) []Need {
	if manager.Made.Role() != library.NewManager {
		return nil
	}
	isOn := m.Managers.MayBeSet(manager.Setting("LeaderElection", nil)...)
	// options.AndFrom(file) fills in what the program leaves out.
	isFilledIn := func(options flow.Origin) bool {
		isFiller := func(step flow.Ref) bool { return step.Role() == library.PassThrough }
		return slices.ContainsFunc(slices.Collect(options.Route()), isFiller)
	}
	if !isOn && !slices.ContainsFunc(m.AllOrigins(manager.Made.Subject().Whole()), isFilledIn) {
		return nil
	}
	needs := m.impliedBy(rbac.LeaderElection, manager.Made)
	for _, setting := range manager.Setting("LeaderElectionResourceLock", nil) {
		if locks, all := m.Strings(setting); !all || slices.ContainsFunc(locks, func(lock string) bool { return lock != "leases" }) {
			needs = append(needs, m.impliedBy(rbac.OtherLock, manager.Made)...)
		}
	}
	namespaces := []string{""}
	setting := manager.Setting("LeaderElectionNamespace", nil)
	if chosen := m.OriginsOfAll(setting); len(chosen) == 1 && chosen[0].Op() == summary.Const {
		namespaces = []string{chosen[0].Instr().Name}
	} else if m.Managers.MayBeSet(setting...) {
		namespaces = nil
	}
	for i := range needs {
		if needs[i].Namespaces = namespaces; !isOn {
			needs[i].Doubt = "a configuration file may turn leader election on"
		}
	}
	return needs
}

// rawNeeds lists what requests take that are put together on a REST client.
//
//	clientset.CoreV1().RESTClient().Post().Resource("pods").Name(name).SubResource("exec")
func (m *Model) rawNeeds() (needs []Need) {
	m.eachRunnable(func(start flow.Ref) {
		verbs, ok := rbac.RawRequest(start.Instr().Name)
		if !ok || !start.Instr().IsCall() {
			return
		}
		need := Need{At: start, Resource: m.rawResource(start), Verbs: verbs, Cause: ByRequest}
		if need.Resource.Names == nil {
			return
		}
		if need.Resource.Subresource != "" && len(verbs) > 1 {
			need.Verbs = verbs[:1]
		}
		if len(need.Verbs) > 1 || !need.Resource.IsKnown() || !m.Managers.IsAtHome(start.Arg(0).Whole()) {
			need.Doubt = "the request is put together by hand"
		}
		if needs = append(needs, need); rbac.IsStream(need.Resource.Subresource) {
			need.Verbs, need.Doubt = []string{"get", "create"}, "the verb of a stream depends on its protocol"
			needs = append(needs, need)
		}
	})
	return needs
}

// rawResource follows the chain of calls that builds a request. The result has no names if the path is no resource's.
func (m *Model) rawResource(start flow.Ref) rbac.Resource {
	parts := map[string]string{}
	for chain := []flow.Ref{start}; len(chain) > 0; chain = chain[1:] {
		for _, next := range code.Users(chain[0]) {
			part, isPart := rbac.RawPart(next.Instr().Name)
			if !isPart || !next.Instr().IsCall() {
				continue
			}
			if next.Instr().Type == start.Instr().Type {
				chain = append(chain, next)
			}
			if part == "" {
				continue
			}
			value := next.Arg(1).Whole()
			if next.Arg(1).Instr().Type.Class == summary.Slice {
				value = value.Select(flow.Elem)
			}
			if texts, all := m.Strings(value); all && len(texts) == 1 && parts[part] == "" {
				parts[part] = texts[0]
			} else {
				parts[part] = rbac.Unknown
			}
		}
	}
	name, path := parts["Resource"], parts["Path"]
	switch {
	case name == "" && path != "" && path != rbac.Unknown && !strings.HasPrefix(strings.TrimPrefix(path, "/"), "api"):
		return rbac.Resource{} // /healthz
	case name == "" || path != "":
		return rbac.Anything
	case kubernetes.ByResource("", name) != nil && parts["SubResource"] != "":
		return rbac.ParseResource("", name).With(parts["SubResource"])
	}
	return rbac.ParseResource(rbac.Unknown, name).With(parts["SubResource"])
}
