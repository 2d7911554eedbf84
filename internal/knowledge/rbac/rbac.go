// Package rbac says what RBAC rules allow, as kube-apiserver does, and reads the markers that they are generated from.
package rbac

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/summary"
)

const (
	// All is the wildcard of a rule.
	All = "*"
	// Unknown stands for a group, a resource or a verb that could be any.
	Unknown = manifest.Any
)

// Verbs are those that requests have, in the order in which markers usually list them.
var Verbs = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"}

// SortVerbs returns the verbs in that order, each once.
func SortVerbs(verbs []string) []string {
	rank := func(verb string) int { return slices.Index(append(slices.Clip(Verbs), verb), verb) }
	sorted := slices.Sorted(slices.Values(verbs))
	slices.SortStableFunc(sorted, func(a, b string) int { return rank(a) - rank(b) })
	return slices.Compact(sorted)
}

// Rule is what one marker, or one entry of a role, grants. The core group is "".
type Rule struct {
	Pos                                           summary.Pos
	Groups, Resources, Verbs, ResourceNames, URLs []string
	// Namespaced is set if it holds only in some namespaces. Namespace is their name, where that is written.
	Namespaced bool
	Namespace  string
	// Marker is the whole comment; empty for an entry of a role.
	Marker string
	// Ignored says why controller-gen makes nothing of the marker.
	Ignored string
}

// Resource is what a request needs a rule for. Any of its parts may be Unknown.
type Resource struct {
	Group string
	// Names are the plurals that it may have; the likeliest comes first.
	Names       []string
	Subresource string
}

// Anything is a resource of which nothing is known.
var Anything = Resource{Unknown, []string{Unknown}, Unknown}

// ParseResource reads a resource as a rule names it.
func ParseResource(group, path string) Resource {
	name, subresource, _ := strings.Cut(path, "/")
	return Resource{group, []string{name}, subresource}
}

// IsKnown reports whether none of its parts is Unknown.
func (r Resource) IsKnown() bool {
	return r.Group != Unknown && r.Names[0] != Unknown && r.Subresource != Unknown
}

// With returns one of its subresources.
func (r Resource) With(subresource string) Resource { return Resource{r.Group, r.Names, subresource} }

// Path is the resource as a rule names it.
func (r Resource) Path() string { return strings.TrimSuffix(r.Names[0]+"/"+r.Subresource, "/") }

// String names the resource as kubectl does.
func (r Resource) String() string {
	return strings.TrimSuffix(strings.TrimSuffix(r.Names[0]+"."+r.Group, ".")+"/"+r.Subresource, "/")
}

// Spelling returns the resource under the one of its plurals that a rule has, if there is such a rule.
func (r Resource) Spelling(rules []Rule) Resource {
	if len(r.Names) == 1 {
		return r
	}
	for _, rule := range rules {
		for _, path := range rule.Resources {
			if name, _, _ := strings.Cut(path, "/"); slices.Contains(rule.Groups, r.Group) && r.isNamed(name) {
				return Resource{r.Group, []string{name}, r.Subresource}
			}
		}
	}
	return r
}

func (r Resource) isNamed(name string) bool {
	// A plural that is only guessed may have hyphens: network-attachment-definitions.
	isGuessed := len(r.Names) > 1
	return slices.Contains(r.Names, name) || isGuessed && slices.Contains(r.Names, strings.ReplaceAll(name, "-", ""))
}

// Covers reports whether the rule may be about the resource.
func (r Rule) Covers(resource Resource) bool {
	return has(r.Groups, resource.Group) && slices.ContainsFunc(r.Resources, func(path string) bool {
		name, subresource, _ := strings.Cut(path, "/")
		if path == All || path == Unknown {
			return true
		}
		sameName := name == All || resource.Names[0] == Unknown || resource.isNamed(name)
		return sameName && (subresource == resource.Subresource || resource.Subresource == Unknown)
	})
}

// Names reports whether the rule covers the resource by its name, and not through a wildcard for all groups.
func (r Rule) Names(resource Resource) bool {
	return slices.Contains(r.Groups, resource.Group) && r.Covers(resource)
}

// Allows reports whether the rule may grant a verb on the resource, somewhere.
func (r Rule) Allows(resource Resource, verb string) bool {
	return has(r.Verbs, verb) && r.Covers(resource)
}

// HasWildcard reports whether the rule is for every group, resource or verb.
func (r Rule) HasWildcard() bool {
	return slices.ContainsFunc(slices.Concat(r.Groups, r.Resources, r.Verbs), func(item string) bool {
		return strings.HasPrefix(item, All)
	})
}

func has(items []string, item string) bool {
	return slices.ContainsFunc(items, func(listed string) bool {
		return listed == item || listed == All || listed == Unknown || item == Unknown
	})
}

// Permission is what one need asks of the rules.
type Permission struct {
	Resource Resource
	Verbs    []string
	// ClusterWide rules out a rule for some namespaces, and AllNames one for some objects.
	ClusterWide, AllNames bool
}

// Serves reports whether the rule may grant one verb of a permission.
func (r Rule) Serves(p Permission, verb string) bool {
	tooNarrow := p.ClusterWide && r.Namespaced || p.AllNames && len(r.ResourceNames) > 0
	return !tooNarrow && r.Allows(p.Resource, verb)
}

// Missing returns the verbs that no rule grants.
func (p Permission) Missing(rules []Rule) []string {
	return slices.DeleteFunc(slices.Clone(p.Verbs), func(verb string) bool {
		return slices.ContainsFunc(rules, func(r Rule) bool { return r.Serves(p, verb) })
	})
}

// Rule returns the rule that grants verbs on the resource and nothing else, in a namespace if one is given.
func (r Resource) Rule(verbs []string, namespace string) Rule {
	return Rule{
		Groups: []string{r.Group}, Resources: []string{r.Path()}, Verbs: verbs,
		Namespaced: namespace != "", Namespace: namespace,
	}
}

// IsTemplated reports whether a template supplies some of a name in a rule.
func IsTemplated(name string) bool { return manifest.IsTemplated(name) }

// OtherVerbs lists the verbs of a resource that no request has, and that the server asks for while it admits one.
func OtherVerbs(resource string) []string {
	switch resource {
	case "securitycontextconstraints", "podsecuritypolicies":
		return []string{"use"}
	case "signers":
		return []string{"approve", "attest", "sign"}
	case "roles", "clusterroles":
		return []string{"bind", "escalate"}
	case "users", "groups", "serviceaccounts", "userextras", "uids":
		return []string{"impersonate"}
	}
	return nil
}
