package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/rbac"
)

// ownNamespace is kubebuilder's name for the operator's namespace, which kustomize replaces.
const ownNamespace = "system"

// Rule is an entry of a least role.
type Rule struct {
	// Namespace is empty in the ClusterRole.
	Namespace     string   `json:"namespace,omitempty"       yaml:"-"`
	Groups        []string `json:"apiGroups,omitempty"       yaml:"apiGroups,omitempty,flow"`
	Resources     []string `json:"resources,omitempty"       yaml:"resources,omitempty,flow"`
	ResourceNames []string `json:"resourceNames,omitempty"   yaml:"resourceNames,omitempty,flow"`
	URLs          []string `json:"nonResourceURLs,omitempty" yaml:"nonResourceURLs,omitempty,flow"`
	Verbs         []string `json:"verbs"                     yaml:"verbs,flow"`
	// Uncertain is set if it is kept only because it could not be ruled out.
	Uncertain bool `json:"uncertain,omitempty" yaml:"-"`
}

// Marker returns the comment that generates the rule.
func (r Rule) Marker() string {
	return "// " + rbac.Rule{
		Namespace: r.Namespace, Groups: r.Groups, Resources: r.Resources, ResourceNames: r.ResourceNames,
		URLs: r.URLs, Verbs: r.Verbs,
	}.String()
}

// leastRules returns what a binary certainly needs, and of what it is granted all that it may need.
func (c *comparison) leastRules(p *Package) []Rule {
	var rules []Rule
	var grants []grant
	if c.isCompared(p) {
		grants = grantsOf(p.ownRules())
	}
	// What another role grants is not the binary's to lose, but the printed role has to work alone.
	all, knowsGrants := p.Grants.Rules(), len(grants) > 0 && p.Grants.Unread(rbac.Permission{}) == nil
	for _, need := range p.Needs {
		for _, verb := range need.Verbs {
			isGranted := slices.ContainsFunc(grants, func(g grant) bool {
				return g.rule.Serves(need.Permission, verb) && !isForLock(p, g, need)
			})
			// The operator works today, so a doubtful need that nothing allows does not arise.
			isAllowed := slices.ContainsFunc(all, func(r rbac.Rule) bool { return r.Allows(need.Resource, verb) })
			isRuledOut := need.Doubt != "" && knowsGrants && !isAllowed
			if !isGranted && !isRuledOut && need.Resource.IsKnown() && verb != rbac.Unknown {
				rules = append(rules, rulesFor(need, verb)...)
			}
		}
	}
	for _, g := range grants {
		rules = append(rules, c.narrowed(g, c.usersOf(p, g, p))...)
	}
	return merged(rules)
}

// isForLock reports whether a grant is part of a Role for leader election, which says nothing of where
// other requests go.
func isForLock(p *Package, g grant, need Need) bool {
	if !g.rule.Namespaced || g.rule.Marker != "" || len(need.Namespaces) > 0 {
		return false
	}
	leases := rbac.ParseResource("coordination.k8s.io", "leases")
	for _, role := range p.Grants.Roles {
		hasGrant := slices.ContainsFunc(role.Rules, func(r rbac.Rule) bool { return r.Pos == g.rule.Pos })
		hasLeases := slices.ContainsFunc(role.Rules, func(r rbac.Rule) bool { return r.Covers(leases) })
		if hasGrant && hasLeases && !role.Generated {
			return slices.ContainsFunc(p.Needs, func(n Need) bool { return n.ClusterWide && n.AllNames })
		}
	}
	return false
}

func rulesFor(need Need, verb string) (rules []Rule) {
	rule := Rule{
		Groups: []string{need.Resource.Group}, Resources: []string{need.Resource.Path()}, Verbs: []string{verb},
		Uncertain: need.Doubt != "",
	}
	for _, namespace := range need.Namespaces {
		rule.Namespace = cmp.Or(namespace, ownNamespace)
		rules = append(rules, rule)
	}
	if len(rules) == 0 {
		return []Rule{rule}
	}
	return rules
}

// narrowed returns the parts of a grant that some needs may take.
func (c *comparison) narrowed(g grant, users []Need) (rules []Rule) {
	kept := Rule{
		Groups: g.rule.Groups, Resources: g.rule.Resources, URLs: g.rule.URLs, Verbs: g.rule.Verbs, Uncertain: true,
	}
	if g.rule.Namespaced {
		kept.Namespace = cmp.Or(g.rule.Namespace, ownNamespace)
	}
	// A name that a template supplies cannot be printed.
	if !slices.ContainsFunc(g.rule.ResourceNames, rbac.IsTemplated) {
		kept.ResourceNames = g.rule.ResourceNames
	}
	if whyUnjudged(g) != "" && !slices.Contains([]string{g.group, g.resource, g.verb}, rbac.Unknown) {
		unjudged := kept
		if others := rbac.OtherVerbs(g.resource); g.verb == rbac.All && others != nil {
			unjudged.Verbs = others
		}
		rules = append(rules, unjudged)
	}
	name, _, _ := strings.Cut(g.resource, "/")
	for _, need := range users {
		rule := kept
		rule.Groups, rule.Uncertain = []string{narrower(g.group, need.Resource.Group)}, need.Doubt != ""
		if wanted := need.Resource; wanted.Names[0] != rbac.Unknown && wanted.Subresource != rbac.Unknown {
			rule.Resources = []string{wanted.Path()}
			if name != rbac.All && name != rbac.Unknown {
				rule.Resources = g.rule.Resources
			}
		} else if g.resource == rbac.Unknown {
			continue
		} else if g.resource == rbac.All && wanted.Subresource != rbac.Unknown && wanted.Subresource != "" {
			rule.Resources = []string{rbac.All + "/" + wanted.Subresource}
		}
		for _, verb := range need.Verbs {
			rule.Verbs = []string{narrower(g.verb, verb)}
			if !g.rule.Allows(need.Resource, verb) || rule.Verbs[0] == rbac.Unknown || rule.Groups[0] == rbac.Unknown {
				continue
			}
			if g.rule.Namespaced || len(need.Namespaces) == 0 {
				rules = append(rules, rule)
				continue
			}
			for _, namespace := range need.Namespaces {
				local := rule
				local.Namespace = cmp.Or(namespace, ownNamespace)
				rules = append(rules, local)
			}
		}
	}
	return rules
}

func narrower(granted, needed string) string {
	if needed != rbac.Unknown && (granted == rbac.All || granted == rbac.Unknown) {
		return needed
	}
	return granted
}

// merged joins rules of one verb each into a rule for each resource, and drops those that a wider one holds.
func merged(rules []Rule) []Rule {
	type subject struct {
		namespace, group, resource, names string
		uncertain                         bool
	}
	subjectOf := func(r Rule) subject {
		resource := strings.Join(slices.Concat(r.Resources, r.URLs), " ")
		group, names := strings.Join(r.Groups, " "), strings.Join(r.ResourceNames, " ")
		return subject{r.Namespace, group, resource, names, r.Uncertain}
	}
	bySubject := map[subject]Rule{}
	for _, rule := range rules {
		rule.Verbs = rbac.SortVerbs(slices.Concat(bySubject[subjectOf(rule)].Verbs, rule.Verbs))
		bySubject[subjectOf(rule)] = rule
	}
	ordered := slices.SortedFunc(maps.Keys(bySubject), func(a, b subject) int {
		return cmp.Or(
			cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.group, b.group), cmp.Compare(a.resource, b.resource),
			cmp.Compare(a.names, b.names), cmp.Compare(rank(a.uncertain), rank(b.uncertain)))
	})
	kept := []Rule{}
	for _, s := range ordered {
		rule := bySubject[s]
		rule.Verbs = slices.DeleteFunc(slices.Clone(rule.Verbs), func(verb string) bool {
			for _, namespace := range []string{"", s.namespace} {
				for _, names := range []string{"", s.names} {
					for _, uncertain := range []bool{false, s.uncertain} {
						wider := subject{namespace, s.group, s.resource, names, uncertain}
						if wider != s && slices.Contains(bySubject[wider].Verbs, verb) {
							return true
						}
					}
				}
			}
			return false
		})
		if len(rule.Verbs) > 0 {
			kept = append(kept, rule)
		}
	}
	return kept
}

func rank(last bool) int {
	if last {
		return 1
	}
	return 0
}
