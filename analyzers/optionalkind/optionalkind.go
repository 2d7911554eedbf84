package optionalkind

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/adapter"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/model"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "optionalkind", Doc: doc, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	needs := pass.Needs(func(kind model.Kind) bool {
		return (!kind.IsBuiltIn() || isOffByDefault(kind)) && !slices.ContainsFunc(pass.Settings.OptionalKind.RequiredGroups, func(group string) bool {
			return library.Family(group) == library.Family(kind.Group)
		})
	})
	j := judge{pass, needs}
	for _, need := range needs {
		if !need.Late && !j.mayBeGuarded(need) {
			j.judge(need)
		}
	}
}

func isOffByDefault(kind model.Kind) bool {
	return library.IsOffByDefault(kind.Group, kind.Version, kind.Name)
}

type judge struct {
	*check.Pass
	needs []*model.Need
}

func (j judge) judge(need *model.Need) {
	kind := need.Kind
	if need.Sort == model.ByEntry && j.PrunesEntries() || j.isDemanded(kind) {
		return
	}
	probe, guarded := j.probeFor(kind), j.guardedUse(need)
	switch {
	case kind.IsBuiltIn():
		j.report(need, "is "+kind.Version+", which clusters do not serve by default")
	case j.IsOwn(kind) && (probe == nil || guarded == nil || j.isWatchedRegardless(kind.Is)):
	case probe != nil:
		j.report(need, "is optional elsewhere in this program").Note(probe.At, "the program asks here whether it is served")
	case guarded != nil:
		j.report(need, "is optional elsewhere in this program").Note(guarded.At, "this %s is added only under a condition", guarded.Sort)
	case need.Sort == model.ByEntry && !j.isWatchedRegardless(func(other model.Kind) bool { return library.Family(other.Group) == library.Family(kind.Group) }):
		j.report(need, "comes from a CRD that a cluster may lack")
	}
}

// mayBeGuarded reports whether anything but a probe for some other product may keep the need away.
func (j judge) mayBeGuarded(need *model.Need) bool {
	return slices.ContainsFunc(slices.Concat(need.Guards, need.Doubts), func(guard flow.Guard) bool {
		probes := j.ProbesDeciding(guard.Branch)
		return need.Sort != model.ByEntry || len(probes) == 0 || slices.ContainsFunc(probes, func(p *model.Probe) bool { return p.About.MayImply(need.Kind) })
	})
}

// isDemanded reports whether the program refuses to start without the kind's group.
func (j judge) isDemanded(kind model.Kind) bool {
	return slices.ContainsFunc(j.Probes(), func(p *model.Probe) bool { return p.About.HasGroup(kind.Group) && j.IsPrecondition(p) })
}

// probeFor returns a probe which shows that the program expects to run without the kind, or nil.
func (j judge) probeFor(kind model.Kind) *model.Probe {
	for _, probe := range j.Probes() {
		if probe.About.HasKind(kind) && len(probe.Choices()) > 0 && !j.IsPrecondition(probe) {
			return probe
		}
	}
	return nil
}

// guardedUse returns a watch on an entry's or index's kind that is guarded, provided that all of them are.
func (j judge) guardedUse(need *model.Need) *model.Need {
	if j.isWatchedRegardless(need.Kind.Is) {
		return nil
	}
	for _, other := range j.needs {
		if other.Sort == model.ByWatch && other.Kind.Is(need.Kind) && other.IsGuarded() {
			return other
		}
	}
	return nil
}

func (j judge) isWatchedRegardless(matches func(model.Kind) bool) bool {
	return slices.ContainsFunc(j.needs, func(n *model.Need) bool { return n.Sort == model.ByWatch && !n.IsGuarded() && matches(n.Kind) })
}

func (j judge) report(need *model.Need, why string) *check.Finding {
	effect := "the manager fails to start"
	switch {
	case need.Lenient:
		effect = "creating the manager fails from controller-runtime v0.16 on"
	case need.Sort == model.ByEntry:
		effect = "creating the manager fails"
	case need.Sort == model.ByIndex:
		effect = "IndexField fails"
	}
	finding := j.Report(need.At, need.Kind.String(), "%s %s, but this %s does not depend on its being served, so %s where it is not; add the %s only if discovery finds the kind",
		need.Kind, why, need.Sort, effect, need.Sort).Via(need.At, nil)
	if need.Sort == model.ByEntry {
		finding.Note(need.Call, "the entry is resolved here")
	}
	return finding
}
