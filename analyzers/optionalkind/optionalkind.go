package optionalkind

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/model"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "optionalkind", Doc: doc, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	uses := pass.Reliances(func(kind model.Kind) bool {
		isRequired := slices.ContainsFunc(pass.Settings.OptionalKind.RequiredGroups, func(group string) bool {
			return library.Family(group) == library.Family(kind.Group)
		})
		return !isRequired && (!kind.IsBuiltIn() || library.IsOffByDefault(kind.Group, kind.Version, kind.Name))
	})
	j := judge{pass, uses}
	for _, use := range uses {
		if !use.Late && !j.mayBeGuarded(use) {
			j.judge(use)
		}
	}
}

func sameFamily(kind model.Kind) func(model.Kind) bool {
	return func(other model.Kind) bool { return library.Family(other.Group) == library.Family(kind.Group) }
}

type judge struct {
	*check.Pass
	uses []*model.Reliance
}

func (j judge) judge(use *model.Reliance) {
	kind := use.Kind
	if use.Sort == model.ByEntry && j.PrunesEntries() || j.isDemanded(kind) {
		return
	}
	probe, guarded := j.probeFor(kind), j.guardedUse(use)
	switch {
	case kind.IsBuiltIn():
		j.report(use, "is "+kind.Version+", which clusters do not serve by default")
	case j.IsOwn(kind) && (probe == nil || guarded == nil || j.isWatchedRegardless(kind.Is)):
		// The project ships its own CRDs, unless it both asks for this one and does without it.
	case probe != nil:
		j.report(use, "is optional elsewhere in this program").Note(probe.At, "the program asks here whether it is served")
	case guarded != nil:
		j.report(use, "is optional elsewhere in this program").Note(guarded.At, "this %s is added only under a condition", guarded.Sort)
	case use.Sort == model.ByEntry && !j.isWatchedRegardless(sameFamily(kind)) && !j.MayWatchAnything():
		j.report(use, "comes from a CRD that a cluster may lack")
	}
}

// mayBeGuarded reports whether anything but a probe for some other product may keep the use away.
func (j judge) mayBeGuarded(use *model.Reliance) bool {
	return slices.ContainsFunc(slices.Concat(use.Guards, use.Doubts), func(guard flow.Guard) bool {
		probes := j.ProbesDeciding(guard.Branch)
		return use.Sort != model.ByEntry || len(probes) == 0 || slices.ContainsFunc(probes, func(p *model.Probe) bool { return p.About.MayImply(use.Kind) })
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

// guardedUse returns another use of the kind whose guard shows that the program can do without it, or nil.
func (j judge) guardedUse(use *model.Reliance) *model.Reliance {
	same := slices.DeleteFunc(slices.Clone(j.uses), func(other *model.Reliance) bool { return !other.Kind.Is(use.Kind) })
	if slices.ContainsFunc(same, func(other *model.Reliance) bool { return other.Primary && !other.IsGuarded() }) {
		return nil
	}
	// Beside a watch that is always there, a switch for a whole feature says nothing about the kind.
	isWatched := j.isWatchedRegardless(use.Kind.Is)
	for _, other := range same {
		if !isWatched && other.Sort == model.ByWatch && other.IsGuarded() || use.Sort == model.ByWatch && j.HasOwnGuard(other) {
			return other
		}
	}
	return nil
}

func (j judge) isWatchedRegardless(matches func(model.Kind) bool) bool {
	return slices.ContainsFunc(j.uses, func(n *model.Reliance) bool { return n.Sort == model.ByWatch && !n.IsGuarded() && matches(n.Kind) })
}

func (j judge) report(use *model.Reliance, why string) *check.Finding {
	effect := "the manager fails to start"
	switch {
	case use.Lenient:
		effect = "creating the manager fails from controller-runtime v0.16 on"
	case use.Sort == model.ByEntry:
		effect = "creating the manager fails"
	case use.Sort == model.ByIndex:
		effect = "IndexField fails"
	}
	finding := j.Report(use.At, use.Kind.String(), "%s %s, but this %s has no guard for it, so %s where it is not served; add it only if discovery finds the kind",
		use.Kind, why, use.Sort, effect).Via(use.At, nil)
	if use.Sort == model.ByEntry {
		return finding.Note(use.Call, "the entry is resolved here")
	}
	return finding.Note(use.Call, "the %s is added here", use.Sort)
}
