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
		if refused.IsNo() || ask.IsLeftToScaffold(need) || ask.IsSwitchedOff(need.At) {
			continue
		}
		if ask.CopesWithRefusal(need) || !pass.Yes(refused) {
			continue
		}
		need.At = need.At.InProject()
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
		_, harm := effect(g)
		lacking.Verbs = code.Unique(append(lacking.Verbs, g.missing...))
		lacking.ClusterWide, severity = lacking.ClusterWide || g.ClusterWide, max(severity, harm)
	}
	what := fmt.Sprintf("%s on %s", strings.Join(lacking.Verbs, ", "), lacking.Resource)
	if anywhere := (usage.Permission{Resource: lacking.Resource, Verbs: lacking.Verbs}); lacking.ClusterWide &&
		len(anywhere.Missing(grants.InForce())) == 0 {
		what += " in all namespaces"
	}
	consequence, _ := effect(first)
	wanted := lacking.Resource.Rule(lacking.Missing(grants.Markers), pass.Usage.NamespaceFor(lacking))
	lacksMarker := len(grants.Markers) > 0 && len(wanted.Verbs) > 0

	var message string
	switch {
	case lacksMarker:
		message = fmt.Sprintf("no RBAC marker grants %s, so %s; add %s", what, consequence, wanted)
	case len(grants.Markers) == 0:
		message = fmt.Sprintf("no role grants %s, so %s; add it to the operator's role", what, consequence)
	default:
		message = fmt.Sprintf("a marker grants %s, but %s does not, so %s; generate the role again",
			what, path.Base(grants.Generated().Pos.File), consequence)
	}
	finding := pass.Report(first.At, first.Resource.String(), "%s", message).Via(first.At, first.Top)
	finding.Severity = severity
	for _, other := range gaps[1:min(len(gaps), maxOtherUses+1)] {
		finding.Note(other.At, "this needs %s", strings.Join(other.missing, ", "))
	}
	noteGrants(finding, grants, first.Need, lacksMarker)
	if marker, ok := neighbour(finding.Pos, grants, lacking, wanted); ok && lacksMarker {
		at, text := marker.Extend(wanted)
		finding.Fix = &check.Fix{Message: "Grant " + what, Edits: []check.Edit{{Start: at, End: at, Text: text}}}
	}
}

// noteGrants points at the markers that fall short and, if no marker would help, at the role.
func noteGrants(finding *check.Finding, grants *usage.Grants, need usage.Need, lacksMarker bool) {
	note := func(at code.Pos, text string) {
		finding.Related = append(finding.Related, check.Related{Pos: at, Message: text})
	}
	for _, marker := range grants.Ignored {
		if marker.Covers(need.Resource) {
			note(marker.Pos, "controller-gen ignores this marker: "+marker.Ignored)
		}
	}
	for _, marker := range grants.Markers {
		if marker.Covers(need.Resource) {
			note(marker.Pos, "this marker grants "+strings.Join(marker.Verbs, ", "))
		}
	}
	isMeant := func(role usage.Role) bool { return role.Generated || role.Own && len(grants.Markers) == 0 }
	if at := slices.IndexFunc(grants.Roles, isMeant); at >= 0 && !lacksMarker {
		note(grants.Roles[at].Pos, "this role lacks it")
	}
}

// neighbour returns the marker that a fix extends or adds a line to: one for the resource, or else the
// last in the finding's file.
func neighbour(at code.Pos, grants *usage.Grants, lacking usage.Permission, wanted usage.Rule) (usage.Rule, bool) {
	isNear := func(marker usage.Rule) bool { return marker.Pos.Pkg == at.Pkg && marker.Pos.File == at.File }
	isOther := func(marker usage.Rule) bool { return !marker.Covers(lacking.Resource) }
	markers := slices.DeleteFunc(slices.Clone(grants.Markers), isOther)
	if len(markers) == 0 && !slices.ContainsFunc(grants.Ignored, isNear) && len(lacking.Resource.Names) == 1 {
		markers = slices.DeleteFunc(slices.Clone(grants.Markers), func(m usage.Rule) bool { return !isNear(m) })
	} else {
		// Who confines a marker has decided on a scope, which a fix must not widen.
		markers = slices.DeleteFunc(markers, func(marker usage.Rule) bool {
			return marker.Namespace != wanted.Namespace || len(marker.ResourceNames) > 0
		})
	}
	for _, marker := range slices.Backward(markers) {
		if isNear(marker) {
			return marker, true
		}
	}
	if len(markers) == 0 {
		return usage.Rule{}, false
	}
	return markers[0], true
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
