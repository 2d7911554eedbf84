// Package audit compares the permissions that binaries need with those that they are granted.
package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question/startup"
	"github.com/opvet/opvet/internal/summary"
)

// Package is what one package contributes, as plain data. Of a library, that is only its markers.
type Package struct {
	Path   string
	IsMain bool
	// HasControllers and InCluster tell an operator, and any other server, from a command-line tool.
	HasControllers, InCluster bool
	Needs                     []Need
	Grants                    usage.Grants
}

// Need is a [usage.Need] without its calling context.
type Need struct {
	rbac.Permission
	Pos        summary.Pos
	Cause      usage.Cause
	Doubt      string
	Namespaces []string
	Provided   *rbac.Resource
}

// Describe returns what the root package of an operator needs and is granted.
func Describe(o *operator.Operator) Package {
	p := Package{Path: o.Code.Program.Root.Path, IsMain: o.Code.IsBinary()}
	if !p.IsMain {
		for _, marker := range o.Code.Program.Root.Markers {
			if rule := rbac.Parse(marker); rule.Ignored == "" {
				p.Grants.Markers = append(p.Grants.Markers, rule)
			}
		}
		return p
	}
	p.Grants, p.HasControllers, p.InCluster = *o.Usage.Grants(), len(o.Controllers.All()) > 0, o.Usage.RunsInCluster()
	rules, seen := p.Grants.Rules(), map[string]bool{}
	for _, found := range o.Usage.AllNeeds() {
		need := Need{
			Permission: found.Permission(), Pos: o.Usage.PlaceOf(found.At), Cause: found.Cause,
			Doubt: found.Doubt, Namespaces: found.Namespaces, Provided: found.Provided,
		}
		if need.Doubt == "" && len(rules) > 0 {
			need.Doubt = whyDispensable(startup.About(o), found, rules)
		}
		// What is missing goes to the namespace of the markers beside it.
		if need.Doubt == "" && len(need.Namespaces) == 0 && len(need.Missing(rules)) > 0 {
			need.Namespaces = strings.Fields(o.Usage.NamespaceFor(need.Permission))
		}
		need.Resource = need.Resource.Spelling(rules)
		key := fmt.Sprint(need.Permission, need.Pos, need.Doubt, need.Namespaces)
		if !seen[key] && len(need.Verbs) > 0 {
			seen[key], p.Needs = true, append(p.Needs, need)
		}
	}
	return p
}

// whyDispensable says why the binary may be meant to run without a permission that it certainly asks for.
func whyDispensable(ask startup.Questions, need usage.Need, rules []rbac.Rule) string {
	roles := rbac.Resource{Group: rbac.Group, Names: []string{"roles", "clusterroles"}}
	mayEscalate := func(rule rbac.Rule) bool { return rule.Allows(roles, "escalate") || rule.Allows(roles, "bind") }
	switch {
	case need.Cause == usage.ByDelegation && slices.ContainsFunc(rules, mayEscalate):
		return "it is handed out in a role, which the verb escalate or bind may allow as well"
	case len(need.Permission().Missing(rules)) == 0:
	case ask.IsSwitchedOff(need.At):
		return "a field that this binary sets seems to turn it off"
	case ask.CopesWithRefusal(need):
		return "the code expects that this may be forbidden"
	}
	return ""
}

// arises reports whether the rules allow the write that a need depends on.
func (n Need) arises(rules []rbac.Rule) bool {
	if n.Provided == nil {
		return true
	}
	written := *n.Provided
	if written.Names[0] == rbac.Unknown {
		written.Names = []string{"roles", "clusterroles", "rolebindings", "clusterrolebindings"}
	}
	writes := rbac.Permission{Resource: written, Verbs: []string{"create", "update", "patch"}}
	return len(writes.Missing(rules)) < len(writes.Verbs)
}

func (p *Package) certainNeeds() (count int) {
	for _, need := range p.Needs {
		if need.Doubt == "" {
			count++
		}
	}
	return count
}

// ownRules lists the rules that are certainly there for the binary: its markers first, as they are what people edit.
func (p *Package) ownRules() []rbac.Rule {
	rules := slices.Clone(p.Grants.Markers)
	for _, role := range p.Grants.Roles {
		if role.Own {
			rules = append(rules, role.Rules...)
		}
	}
	return rules
}

// grant is one verb on one resource of a rule.
type grant struct {
	permission
	rule rbac.Rule
}

// permission is a verb on a resource as a rule names them. A URL stands for a resource.
type permission struct{ group, resource, verb string }

func grantsOf(rules []rbac.Rule) (grants []grant) {
	for _, rule := range rules {
		for _, verb := range rule.Verbs {
			one := rule
			one.Verbs = []string{verb}
			for _, group := range rule.Groups {
				for _, resource := range rule.Resources {
					one.Groups, one.Resources, one.URLs = []string{group}, []string{resource}, nil
					grants = append(grants, grant{permission{group, resource, verb}, one})
				}
			}
			for _, url := range rule.URLs {
				one.Groups, one.Resources, one.URLs = nil, nil, []string{url}
				grants = append(grants, grant{permission{"", url, verb}, one})
			}
		}
	}
	return grants
}

// serves reports whether the grant may be what meets a need.
func (g grant) serves(need Need) bool {
	// No request goes to "finalizers": admission asks for update on it, and for nothing else.
	isRequest := need.Resource.Subresource != "finalizers" && need.Cause != usage.ByDelegation
	if strings.HasSuffix(g.resource, "/finalizers") && isRequest {
		if need.Verbs[0] != rbac.Unknown || !g.rule.Allows(need.Resource, "update") {
			return false
		}
	}
	return slices.ContainsFunc(need.Verbs, func(verb string) bool { return g.rule.Allows(need.Resource, verb) })
}
