package missingrbac

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/operator/usage"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingrbac", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxOtherUses is how many further uses of the resource a finding points at.
const maxOtherUses = 5

// gap is all that the markers lack on one resource.
type gap struct {
	needs []usage.Need
	verbs []string
}

func run(pass *check.Pass) {
	rules := pass.Usage.Rules()
	if len(rules) == 0 || !describesBinary(pass, rules) {
		return
	}
	var gaps []*gap
	for _, need := range pass.Usage.Needs() {
		missing := rbac.Missing(rules, need.Resource, need.Verbs)
		if len(missing) == 0 || isScaffolded(rules, need) || !pass.Usage.IsAtHome(need.Use) {
			continue
		}
		at := slices.IndexFunc(gaps, func(g *gap) bool { return g.needs[0].Resource.String() == need.Resource.String() })
		if at < 0 {
			at, gaps = len(gaps), append(gaps, &gap{})
		}
		gaps[at].needs = append(gaps[at].needs, need)
		for _, verb := range missing {
			if !slices.Contains(gaps[at].verbs, verb) {
				gaps[at].verbs = append(gaps[at].verbs, verb)
			}
		}
	}
	if !areAbandoned(rules, gaps) {
		for _, g := range gaps {
			report(pass, rules, g)
		}
	}
}

// An operator could never have run on a role with more gaps than these.
const (
	maxGaps      = 10
	maxFatalGaps = 2
)

// areAbandoned reports whether the markers lack so much that the real role must be kept somewhere else.
func areAbandoned(rules []rbac.Rule, gaps []*gap) bool {
	fatal := 0
	for _, g := range gaps {
		if first := g.needs[0]; first.Informer && len(naming(rules, first.Resource)) == 0 {
			fatal++
		}
	}
	return len(gaps) > maxGaps || fatal > maxFatalGaps
}

// describesBinary reports whether the markers are those of this binary: they name the kinds that most
// of its controllers reconcile. A tool that merely imports a package with markers has another role.
func describesBinary(pass *check.Pass, rules []rbac.Rule) bool {
	balance := 0
	for _, c := range pass.Controllers.All() {
		if kind, ok := c.Primary(); !ok || !kind.HasGroup {
			continue
		} else if len(naming(rules, pass.Usage.ResourceOf(kind))) > 0 {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

func naming(rules []rbac.Rule, resource rbac.Resource) []rbac.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule rbac.Rule) bool { return !rule.Covers(resource) })
}

func isScaffolded(rules []rbac.Rule, need usage.Need) bool {
	return !need.Cached && library.IsGrantedByScaffold(need.Resource.Group, need.Resource.Names[0]) && len(naming(rules, need.Resource)) == 0
}

func report(pass *check.Pass, rules []rbac.Rule, g *gap) {
	first := g.needs[0]
	resource := first.Resource
	finding := pass.Report(first.At, resource.String(), "no RBAC marker grants %s on %s, so %s; add %s",
		strings.Join(g.verbs, ", "), resource, effect(first, rbac.Missing(rules, resource, first.Verbs)), rbac.Marker(resource, g.verbs)).Via(first.At, first.Top)
	finding.Lacks = &rbac.Permission{Resource: resource, Verbs: g.verbs}
	for _, need := range g.needs[1:min(len(g.needs), maxOtherUses+1)] {
		finding.Note(need.At, "this needs %s", strings.Join(rbac.Missing(rules, resource, need.Verbs), ", "))
	}
	for _, rule := range naming(rules, resource) {
		finding.Related = append(finding.Related, check.Related{Pos: rule.Pos, Message: "this marker grants " + strings.Join(rule.Verbs, ", ")})
		if finding.Fix != nil || rule.Pos.Pkg != finding.Pos.Pkg || rule.Pos.File != finding.Pos.File {
			continue
		}
		if at, text, ok := rule.Grant(resource, g.verbs); ok {
			finding.Fix = &check.Fix{Message: "Grant " + strings.Join(g.verbs, ", ") + " on " + resource.String(), Edits: []check.Edit{{Start: at, End: at, Text: text}}}
		}
	}
}

func effect(need usage.Need, missing []string) string {
	switch {
	case need.Informer && slices.Contains(missing, "list"):
		return "its informer never syncs and the manager exits"
	case need.Cached && slices.Contains(missing, "list"):
		return "this cached read blocks on an informer that never syncs"
	case need.Cached && slices.Contains(missing, "watch"):
		return "the cache falls behind the cluster"
	}
	return "this request is forbidden"
}
