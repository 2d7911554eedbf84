package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/surface/report"
)

// Report is the outcome, in the form of its JSON.
type Report struct {
	Version  int      `json:"version"`
	Binaries []Binary `json:"binaries"`
	// Needed and Missing stand at a call, Unused at a grant, and Uncertain at what could not be resolved.
	Needed    []Row `json:"needed"`
	Missing   []Row `json:"missing"`
	Unused    []Row `json:"unused"`
	Uncertain []Row `json:"uncertain"`
	// Wildcards stand at a grant, and Stale at the marker or the rule that the other side lacks.
	Wildcards []Row `json:"wildcards"`
	Stale     []Row `json:"stale"`
}

// Binary is a main package that uses the API server.
type Binary struct {
	Package string `json:"package"`
	// Compared is unset if no markers or roles were found for it.
	Compared bool `json:"compared"`
	// Rules are the least that it can be given safely.
	Rules []Rule `json:"rules"`
}

// Row is one verb on one resource. The core group is "".
type Row struct {
	Binary   string `json:"binary"`
	Group    string `json:"group"`
	Resource string `json:"resource"`
	Verb     string `json:"verb"`
	report.Location
	Reason string `json:"reason,omitempty"`
	// Grants are all the markers and rules that grant it, where that is in question.
	Grants []report.Location `json:"grants,omitempty"`
	// Replacement are the rules that would do in place of a wildcard.
	Replacement []Rule `json:"replacement,omitempty"`
}

// IsKnown reports whether no part of the row is "?", which stands for any.
func (r Row) IsKnown() bool {
	return rbac.ParseResource(r.Group, r.Resource).IsKnown() && r.Verb != rbac.Unknown
}

// Compare judges the binaries among some packages. whole says that those are all of their module.
func Compare(packages []Package, locator report.Locator, whole bool) *Report {
	c := comparison{Locator: locator, listed: map[listing]bool{}, Report: &Report{
		Version: 1, Binaries: []Binary{},
		Needed: []Row{}, Missing: []Row{}, Unused: []Row{}, Uncertain: []Row{}, Wildcards: []Row{}, Stale: []Row{},
	}}
	for i := range packages {
		p := &packages[i]
		if c.markers = append(c.markers, p.Grants.Markers...); p.IsMain && len(p.Needs) > 0 {
			c.binaries, c.hasOperator = append(c.binaries, p), c.hasOperator || p.HasControllers
		}
	}
	// A grant that binaries share is judged once, under the one that needs most.
	slices.SortStableFunc(c.binaries, func(a, b *Package) int { return b.certainNeeds() - a.certainNeeds() })
	for _, p := range c.binaries {
		c.Binaries = append(c.Binaries, Binary{p.Path, c.isCompared(p), c.leastRules(p)})
		c.judgeNeeds(p)
		if c.isCompared(p) {
			c.judgeGrants(p)
			c.findStale(p, whole)
		}
	}
	for _, rows := range [][]Row{c.Needed, c.Missing, c.Unused, c.Uncertain, c.Wildcards, c.Stale} {
		slices.SortStableFunc(rows, func(a, b Row) int {
			return slices.Compare([]string{a.Binary, a.Group, a.Resource}, []string{b.Binary, b.Group, b.Resource})
		})
	}
	return c.Report
}

type comparison struct {
	*Report
	report.Locator
	binaries    []*Package
	markers     []rbac.Rule
	hasOperator bool
	// listed has the grants that have been judged, with the reason if that was for being stale.
	listed map[listing]bool
}

type listing struct {
	permission
	at     report.Location
	reason string
}

// isNew notes that a grant is listed, and reports whether that is the first time.
func (c *comparison) isNew(g grant, reason string) bool {
	key := listing{g.permission, c.Locate(g.rule.Pos), reason}
	isNew := !c.listed[key]
	c.listed[key] = true
	return isNew
}

// isCompared reports whether a binary's markers and roles are its own, and not those of an operator
// whose packages it imports.
func (c *comparison) isCompared(p *Package) bool {
	isOperator := p.HasControllers && p.Grants.Describe
	hasNoRival := len(c.binaries) == 1 || !c.hasOperator && p.InCluster
	return len(p.ownRules()) > 0 && (isOperator || hasNoRival)
}

func (c *comparison) row(p *Package, what permission, at report.Location, reason string) Row {
	return Row{
		Binary: p.Path, Group: what.group, Resource: what.resource, Verb: what.verb, Location: at, Reason: reason,
	}
}

// judgeNeeds gives each permission that is certainly needed one row, at its first call.
func (c *comparison) judgeNeeds(p *Package) {
	needed, lacking, inForce := map[permission]bool{}, map[permission]bool{}, p.Grants.InForce()
	for _, doubted := range []bool{false, true} {
		for _, need := range p.Needs {
			if need.Doubt != "" != doubted || doubted && c.isCompared(p) {
				continue
			}
			for _, verb := range need.Verbs {
				what := permission{need.Resource.Group, need.Resource.Path(), verb}
				row := c.row(p, what, c.Locate(need.Pos), cmp.Or(need.Doubt, string(need.Cause)))
				switch {
				case needed[what]:
				case doubted: // with nothing granted, there is no grant to list it under
					c.Uncertain = append(c.Uncertain, row)
				default:
					c.Needed = append(c.Needed, row)
				}
				needed[what] = true
				if !c.isCompared(p) || lacking[what] || !slices.Contains(need.Missing(inForce), verb) {
					continue
				}
				lacking[what] = true
				if role := p.Grants.Unread(need.Permission); role != nil {
					row.Reason = "it is needed, and a role may grant it, but " + role.Unknown
					row.Grants = []report.Location{c.Locate(role.Pos)}
					c.Uncertain = append(c.Uncertain, row)
				} else {
					c.Missing = append(c.Missing, row)
				}
			}
		}
	}
}

func (c *comparison) judgeGrants(p *Package) {
	places := map[permission][]report.Location{}
	var distinct []grant
	for _, g := range grantsOf(p.ownRules()) {
		if isNew := c.isNew(g, ""); places[g.permission] == nil && isNew {
			distinct = append(distinct, g)
		}
		if at := c.Locate(g.rule.Pos); !slices.Contains(places[g.permission], at) {
			places[g.permission] = append(places[g.permission], at)
		}
	}
	for _, g := range distinct {
		users := c.usersOf(p, g, c.binaries...)
		row := c.row(p, g.permission, c.Locate(g.rule.Pos), "")
		row.Grants = places[g.permission]
		switch reason := whyUnjudged(g); {
		case len(users) > 0 && g.rule.HasWildcard():
			wildcard := row
			wildcard.Replacement = merged(c.narrowed(g, users))
			c.Wildcards = append(c.Wildcards, wildcard)
			users = slices.DeleteFunc(users, func(n Need) bool { return n.Doubt == "" || n.Resource.IsKnown() })
			if len(users) > 0 {
				row.Location, row.Reason = c.Locate(users[0].Pos), users[0].Doubt
				c.Uncertain = append(c.Uncertain, row)
			}
		case len(users) > 0 && users[0].Doubt == "":
		case len(users) > 0:
			row.Location, row.Reason = c.Locate(users[0].Pos), users[0].Doubt
			c.Uncertain = append(c.Uncertain, row)
		case reason != "":
			row.Reason = reason
			c.Uncertain = append(c.Uncertain, row)
		default:
			c.Unused = append(c.Unused, row)
		}
	}
}

// usersOf lists the needs that one of a binary's grants may serve, the most certain first. They
// are those of the given binaries that may run under the same role.
func (c *comparison) usersOf(p *Package, g grant, binaries ...*Package) (users []Need) {
	for _, other := range binaries {
		if other != p && !other.InCluster {
			continue
		}
		isSame := func(own rbac.Rule) bool { return c.Locate(own.Pos) == c.Locate(g.rule.Pos) }
		var rules []rbac.Rule
		var shares bool
		for _, need := range other.Needs {
			if !g.serves(need) {
				continue
			}
			if rules == nil {
				rules = append(other.ownRules(), g.rule)
				shares = other == p || c.isCompared(other) && slices.ContainsFunc(other.ownRules(), isSame)
			}
			hasOwn := c.isCompared(other) && !shares
			if hasOwn && (need.Doubt != "" || len(need.Missing(other.ownRules())) == 0) || !need.arises(rules) {
				continue
			}
			// That it has the account and that it asks for this are two guesses, where one makes a doubt.
			if !shares && need.Resource.Names[0] == rbac.Unknown {
				continue
			}
			if !shares {
				need.Doubt = cmp.Or(need.Doubt, other.Path+" needs it, and may run under the same account")
			}
			users = append(users, need)
		}
	}
	rank := func(n Need) int {
		switch {
		case n.Doubt == "":
			return 0
		case n.Resource.IsKnown():
			return 1
		}
		return 2
	}
	slices.SortStableFunc(users, func(a, b Need) int { return rank(a) - rank(b) })
	return users
}

// ordinarySubresources are those that only a program's own requests and owner references take.
var ordinarySubresources = []string{
	"", "status", "finalizers", "scale", "log", "exec", "attach", "portforward", "eviction", "token",
}

// whyUnjudged says why a grant may be needed although no request takes it.
func whyUnjudged(g grant) string {
	_, subresource, _ := strings.Cut(g.resource, "/")
	isOtherVerb := g.verb != rbac.All && !slices.Contains(rbac.Verbs, g.verb)
	switch {
	case len(g.rule.URLs) > 0:
		return "requests for URLs are not followed"
	case slices.Contains([]string{g.group, g.resource, g.verb}, rbac.Unknown):
		return "a template supplies a part of the rule"
	case isOtherVerb, !slices.Contains(ordinarySubresources, subresource):
		return "the server may ask for it while it admits another request"
	case g.verb == rbac.All && rbac.OtherVerbs(g.resource) != nil:
		return "the server may ask for a further verb on it while it admits another request"
	}
	return ""
}
