package usage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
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
		if m.Kinds.Manifests().HasProxy(m.folder()) {
			needs = append(needs, m.impliedBy(rbac.Proxy, manager.Made)...)
		}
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
		if !m.holdsHere(row, at) {
			continue
		}
		base := Need{At: at, Cause: Cause(row.Reason), Doubt: row.Doubt}
		if row.Local {
			base.Namespaces = []string{""}
		}
		if at.Frame.Func.Pkg.Dependency {
			base.Doubt = cmp.Or(base.Doubt, inDependency)
		}
		for _, rule := range row.Rules {
			paths := []string{cmp.Or(rule.Resource, rbac.Unknown)}
			if rule.Argument > 0 && at.Instr().Name == name {
				paths = m.textsOf(at.Arg(rule.Argument).Whole())
			}
			for _, resource := range paths {
				need := base
				need.Resource, need.Verbs = rbac.ParseResource(rule.Group, resource), rule.Verbs
				need.ClusterWide = m.isClusterScoped(target{resource: need.Resource})
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// holdsHere reports whether the conditions of a row are met.
func (m *Model) holdsHere(row rbac.Implied, at flow.Ref) bool {
	if old := row.Before; old.Module != "" {
		return m.Kinds.Manifests().MayRequireBefore(old.Module, old.Version)
	}
	// exec.Command("/usr/bin/kubectl", ...)
	isProgram := func(text string) bool { return slices.Contains(row.Programs, path.Base(text)) }
	return row.Programs == nil || slices.ContainsFunc(at.Args(), func(arg flow.Ref) bool {
		texts, _ := m.Strings(arg.Whole())
		return slices.ContainsFunc(texts, isProgram)
	})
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
		isOther := func(lock string) bool { return lock != "leases" }
		if locks, all := m.Strings(setting); !all || slices.ContainsFunc(locks, isOther) {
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
