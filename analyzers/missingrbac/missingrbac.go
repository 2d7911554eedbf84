package missingrbac

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question/startup"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "missingrbac", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxOtherUses is how many further uses of the resource a finding points at.
const maxOtherUses = 5

// gap is a need, with the verbs that nothing grants.
type gap struct {
	usage.Need
	missing []string
}

func run(pass *check.Pass) {
	if len(pass.Controllers.All()) == 0 || !pass.Usage.Grants().Describe {
		return
	}
	ask := startup.About(pass.Operator)
	var resources []string
	gaps := map[string][]gap{}
	for _, need := range pass.Usage.Needs() {
		if need.Doubt != "" {
			continue
		}
		missing, refused := ask.IsRefused(need)
		if refused.IsNo() || ask.IsLeftToScaffold(need) || ask.IsAskedFor(need) {
			continue
		}
		// Only a live request returns Forbidden; an informer retries for ever.
		if need.Cause == usage.ByRequest && ask.ExpectsRefusal(need.At) || !pass.Yes(refused) {
			continue
		}
		resource := need.Resource.String()
		if gaps[resource] == nil {
			resources = append(resources, resource)
		}
		gaps[resource] = append(gaps[resource], gap{need, missing})
	}
	for _, resource := range resources {
		report(pass, gaps[resource])
	}
}

// report makes one finding of all that is lacking on one resource.
func report(pass *check.Pass, gaps []gap) {
	grants, first := pass.Usage.Grants(), gaps[0]
	lacking := first.Permission()
	lacking.Resource, lacking.Verbs = first.Resource.Spelling(grants.Rules()), nil
	severity := check.Warning
	for _, g := range gaps {
		for _, verb := range g.missing {
			if !slices.Contains(lacking.Verbs, verb) {
				lacking.Verbs = append(lacking.Verbs, verb)
			}
		}
		_, harm := effect(g)
		lacking.ClusterWide, severity = lacking.ClusterWide || g.ClusterWide, max(severity, harm)
	}
	consequence, _ := effect(first)
	what := fmt.Sprintf("%s on %s", strings.Join(lacking.Verbs, ", "), lacking.Resource)
	if everywhere := lacking; lacking.ClusterWide {
		if everywhere.ClusterWide = false; len(everywhere.Missing(grants.InForce())) == 0 {
			what += " in all namespaces"
		}
	}
	unmarked := lacking.Missing(grants.Markers)
	wanted := lacking.Resource.Rule(unmarked, grants.NamespaceFor(lacking))

	var message string
	switch {
	case len(grants.Markers) == 0:
		message = fmt.Sprintf("no role grants %s, so %s; add it to the operator's role", what, consequence)
	case len(unmarked) == 0:
		message = fmt.Sprintf("a marker grants %s, but %s does not, so %s; generate the role again",
			what, path.Base(grants.Generated().Pos.File), consequence)
	default:
		message = fmt.Sprintf("no RBAC marker grants %s, so %s; add %s", what, consequence, wanted)
	}
	finding := pass.Report(first.At, first.Resource.String(), "%s", message).Via(first.At, first.Top)
	finding.Severity = severity
	for _, other := range gaps[1:min(len(gaps), maxOtherUses+1)] {
		finding.Note(other.At, "this needs %s", strings.Join(other.missing, ", "))
	}
	note := func(at code.Pos, text string) {
		finding.Related = append(finding.Related, check.Related{Pos: at, Message: text})
	}
	for _, marker := range grants.Ignored {
		if marker.Covers(first.Resource) {
			note(marker.Pos, "controller-gen ignores this marker: "+marker.Ignored)
		}
	}
	for _, marker := range grants.Markers {
		if !marker.Covers(first.Resource) {
			continue
		}
		note(marker.Pos, "this marker grants "+strings.Join(marker.Verbs, ", "))
		isNear := marker.Pos.Pkg == finding.Pos.Pkg && marker.Pos.File == finding.Pos.File
		// Who confines a marker has decided on a scope, which a fix must not widen.
		isAsWide := marker.Namespace == wanted.Namespace && len(marker.ResourceNames) == 0
		if len(unmarked) > 0 && isAsWide && (finding.Fix == nil || isNear) {
			at, text := marker.Extend(wanted)
			finding.Fix = &check.Fix{Message: "Grant " + what, Edits: []check.Edit{{Start: at, End: at, Text: text}}}
		}
	}
	for _, role := range grants.Roles {
		if role.Own && (len(grants.Markers) == 0 || role.Generated && len(unmarked) == 0) {
			note(role.Pos, "this role lacks it")
			break
		}
	}
}

func effect(g gap) (string, check.Severity) {
	switch cannotList := slices.Contains(g.missing, "list"); {
	case g.Cause == usage.ByEvent:
		return "such events are dropped", check.Warning
	case g.Cause == usage.ByRequest:
		return "this request is forbidden", check.Error
	case !cannotList:
		return "the cache falls behind the cluster", check.Warning
	case g.Cause == usage.ByInformer:
		return "its informer never syncs and the manager exits", check.Error
	}
	return "this cached read blocks on an informer that never syncs", check.Error
}
