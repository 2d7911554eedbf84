package audit

import (
	"path"
	"slices"

	"github.com/opvet/opvet/internal/knowledge/rbac"
)

// findStale compares the generated role with the markers.
func (c *comparison) findStale(p *Package, whole bool) {
	generated := p.Grants.Generated()
	if generated == nil {
		return
	}
	// A module may generate several roles, each from some of its packages.
	var own, all []rbac.Rule
	for _, role := range p.Grants.Roles {
		if path.Base(role.Pos.File) == path.Base(generated.Pos.File) {
			all = append(all, role.Rules...)
		}
		if role.Generated {
			own = append(own, role.Rules...)
		}
	}
	list := func(rules, others []rbac.Rule, reason string) {
		seen := map[permission]bool{}
		for _, g := range grantsOf(rules) {
			isInOthers := slices.ContainsFunc(others, func(other rbac.Rule) bool {
				hasURL := slices.Contains(other.URLs, g.resource)
				return hasURL || other.Allows(rbac.ParseResource(g.group, g.resource), g.verb)
			})
			if !isInOthers && !seen[g.permission] && c.isNew(g, reason) {
				seen[g.permission] = true
				c.Stale = append(c.Stale, c.row(p, g.permission, c.Locate(g.rule.Pos), reason))
			}
		}
	}
	list(p.Grants.Markers, all, c.Locate(generated.Pos).File+" lacks this marker")
	if whole {
		list(own, c.markers, "no marker has this rule")
	}
}
