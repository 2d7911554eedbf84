package usage

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Handles on RBAC, for the layers that do not import the knowledge.
type (
	// Rule is what one marker, or one entry of a role, grants.
	Rule = rbac.Rule
	// Permission is what one need asks of the rules.
	Permission = rbac.Permission
)

// Grants are the markers in a binary's packages, and the roles in its module.
type Grants struct {
	// Markers are those that controller-gen honours, and Ignored the rest.
	Markers, Ignored []rbac.Rule
	Roles            []Role
	// Describe is set if there is evidence that they are meant for this binary.
	Describe bool
}

// Role is a role in a manifest.
type Role struct {
	// Pos has the main package, and a path from its folder.
	Pos   summary.Pos
	Name  string
	Rules []rbac.Rule
	// Unknown says why it may have further rules.
	Unknown    string
	Namespaced bool
	// Own is set if it is certainly one that the binary runs under, and Generated if controller-gen writes it.
	Own, Generated bool
}

// Rules lists the rules of the markers and of all roles.
func (g *Grants) Rules() []rbac.Rule { return slices.Concat(g.Markers, g.Written()) }

// Written lists the rules of all roles.
func (g *Grants) Written() (rules []rbac.Rule) {
	for _, role := range g.Roles {
		rules = append(rules, role.Rules...)
	}
	return rules
}

// Generated returns the role that controller-gen writes from the markers, or nil.
func (g *Grants) Generated() *Role {
	if at := slices.IndexFunc(g.Roles, func(role Role) bool { return role.Generated }); at >= 0 {
		return &g.Roles[at]
	}
	return nil
}

// InForce lists the rules that reach the cluster: a marker does only through the generated role, if there is one.
func (g *Grants) InForce() []rbac.Rule {
	if g.Generated() != nil {
		return g.Written()
	}
	return g.Rules()
}

// Unread returns a role that may grant a permission by rules that are not known, or nil.
func (g *Grants) Unread(p rbac.Permission) *Role {
	for i, role := range g.Roles {
		if role.Unknown != "" && (!role.Namespaced || !p.ClusterWide) {
			return &g.Roles[i]
		}
	}
	return nil
}

// Grants returns what a binary may be granted.
func (m *Model) Grants() *Grants {
	type key struct{}
	return code.Memo(m.Code, key{}, func() *Grants {
		g := &Grants{}
		for _, pkg := range m.Packages {
			for _, marker := range pkg.Markers {
				if rule := rbac.Parse(marker); rule.Ignored == "" {
					g.Markers = append(g.Markers, rule)
				} else {
					g.Ignored = append(g.Ignored, rule)
				}
			}
		}
		written := m.Kinds.Manifests().Roles(m.folder())
		for _, role := range written {
			g.Roles = append(g.Roles, m.roleOf(role))
		}
		hasMarkers := m.isFor(g.Markers)
		m.findOwn(g.Roles, written, hasMarkers)
		isOwn := func(role Role) bool { return role.Own }
		isGenerated := !m.Kinds.Manifests().SkipsRoleGeneration(m.folder())
		g.Describe = hasMarkers && isGenerated || slices.ContainsFunc(g.Roles, isOwn)
		return g
	})
}

// NamespaceFor returns the namespace that a new marker for a permission should have: that of the markers
// for its resource, or else of those for the reconciled kinds. It is "" if one of them has none, or a
// Role would not do.
func (m *Model) NamespaceFor(p rbac.Permission) string {
	markersFor := func(resource rbac.Resource) []rbac.Rule {
		isOther := func(marker rbac.Rule) bool { return !marker.Covers(resource) }
		return slices.DeleteFunc(slices.Clone(m.Grants().Markers), isOther)
	}
	peers := slices.Concat(markersFor(p.Resource), markersFor(p.Resource.With("")))
	if len(peers) == 0 {
		for _, c := range m.Controllers.All() {
			if kind, ok := c.Primary(); ok && m.Kinds.Scope(kind) != kinds.ClusterScoped {
				peers = append(peers, markersFor(m.ResourceOf(kind))...)
			}
		}
	}
	if p.ClusterWide || !code.Every(peers, func(r rbac.Rule) bool { return r.Namespaced }) {
		return ""
	}
	return peers[0].Namespace
}

// folder is that of the main package, within its module.
func (m *Model) folder() string {
	return path.Join(".", strings.TrimPrefix(m.Program.Root.Path, m.Program.Root.Module))
}

func (m *Model) position(place manifest.Place) summary.Pos {
	file, _ := filepath.Rel(m.folder(), place.File)
	return summary.Pos{Pkg: m.Program.Root.Path, File: filepath.ToSlash(file), Line: place.Line, Col: place.Col}
}

func (m *Model) roleOf(written manifest.Role) Role {
	role := Role{
		Pos: m.position(written.Place), Name: written.Name, Unknown: written.Unknown, Namespaced: written.Namespaced,
	}
	for _, rule := range written.Rules {
		granted := rbac.Rule{
			Pos: m.position(cmp.Or(rule.Place, written.Place)), Namespaced: written.Namespaced,
			Groups: rule.Groups, Resources: rule.Resources, Verbs: rule.Verbs,
			ResourceNames: rule.ResourceNames, URLs: rule.URLs,
		}
		if written.Namespaced && !manifest.IsTemplated(written.Namespace) {
			granted.Namespace = written.Namespace
		}
		role.Rules = append(role.Rules, granted)
	}
	return role
}

// isFor reports whether rules are about what the binary reconciles: one of the project's own kinds
// or, if it reconciles none of those, every kind. A tool that merely imports a package with markers has another role.
func (m *Model) isFor(rules []rbac.Rule) bool {
	var own, others []rbac.Resource
	for _, c := range m.Controllers.All() {
		switch kind, ok := c.Primary(); {
		case !ok || !kind.HasGroup:
		case m.Kinds.IsOwn(kind):
			own = append(own, m.ResourceOf(kind))
		default:
			others = append(others, m.ResourceOf(kind))
		}
	}
	isNamed := func(resource rbac.Resource) bool {
		return slices.ContainsFunc(rules, func(rule rbac.Rule) bool { return rule.Covers(resource) })
	}
	return slices.ContainsFunc(own, isNamed) || len(own) == 0 && code.Every(others, isNamed)
}

// findOwn marks the roles that meet most of the binary's needs, and those beside them for the same account.
func (m *Model) findOwn(roles []Role, written []manifest.Role, hasMarkers bool) {
	hasControllers := len(m.Controllers.All()) > 0
	// A role in the folder of the main package comes before any other.
	isInside := func(role Role) bool { return m.folder() != "." && !strings.HasPrefix(role.Pos.File, "../") }
	hasInside := slices.ContainsFunc(roles, func(role Role) bool { return isInside(role) && m.isFor(role.Rules) })
	met, most := make([]int, len(roles)), 0
	for i, role := range roles {
		if hasInside && !isInside(role) {
			continue
		}
		if written[i].Kind != "" && (m.isFor(role.Rules) || !hasControllers) {
			met[i] = m.needsMet(role.Rules)
			most = max(most, met[i])
			roles[i].Generated = hasMarkers && written[i].IsWhereGenerated()
		}
	}
	hasGenerated := slices.ContainsFunc(roles, func(role Role) bool { return role.Generated })
	for i := range roles {
		if !roles[i].Generated && (hasGenerated || met[i] == 0 || met[i] < most) {
			continue
		}
		for j, other := range written {
			sharesAccount := slices.ContainsFunc(other.Accounts, func(account string) bool {
				return slices.Contains(written[i].Accounts, account)
			})
			isBeside := path.Dir(other.Place.File) == path.Dir(written[i].Place.File)
			roles[j].Own = roles[j].Own || i == j || sharesAccount && isBeside
			// controller-gen writes a Role for the markers of each namespace into the same file.
			if roles[i].Generated && other.Place.File == written[i].Place.File && other.Name == written[i].Name {
				roles[j].Own, roles[j].Generated = true, true
			}
		}
	}
}

// needsMet counts the permissions that rules grant the binary. A rule for every group counts for one.
func (m *Model) needsMet(rules []rbac.Rule) int {
	met := map[string]bool{}
	for _, need := range m.distinctNeeds() {
		for _, rule := range rules {
			switch {
			case !rule.Allows(need.Resource, need.Verbs[0]):
			case rule.Names(need.Resource):
				met[need.Verbs[0]+" "+need.Resource.String()] = true
			default:
				met[rbac.All] = true
			}
		}
	}
	return len(met)
}

// distinctNeeds has one need for each known resource and verb.
func (m *Model) distinctNeeds() []Need {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (distinct []Need) {
		seen := map[string]bool{}
		for _, need := range m.Needs() {
			for _, verb := range need.Verbs {
				if name := verb + " " + need.Resource.String(); need.Resource.IsKnown() && !seen[name] {
					seen[name], distinct = true, append(distinct, Need{Resource: need.Resource, Verbs: []string{verb}})
				}
			}
		}
		return distinct
	})
}
