package optionalkind

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/serving"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "optionalkind", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	ask := serving.About(pass.Operator)
	uses := ask.Registrations(func(kind kinds.Kind) bool {
		isRequired := slices.ContainsFunc(pass.Settings.OptionalKind.RequiredGroups, func(group string) bool {
			return kinds.Kind{Group: group}.Family() == kind.Family()
		})
		return !isRequired && (!kind.IsBuiltIn() || kind.IsOffByDefault())
	})
	j := judge{pass, ask, uses}
	for _, use := range uses {
		if !use.Late && !j.mayBeGuarded(use) {
			j.judge(use)
		}
	}
}

func sameFamily(kind kinds.Kind) func(kinds.Kind) bool {
	return func(other kinds.Kind) bool { return other.Family() == kind.Family() }
}

type judge struct {
	*check.Pass
	ask  *serving.Questions
	uses []*serving.Registration
}

func (j judge) judge(use *serving.Registration) {
	kind := use.Kind
	if use.Sort == serving.ByEntry && j.ask.PrunesEntries() || j.isDemanded(kind) {
		return
	}
	probe, guarded := j.probeFor(kind), j.guardedUse(use)
	switch {
	case kind.IsBuiltIn():
		j.report(use, "is "+kind.Version+", which clusters do not serve by default")
	case j.Kinds.IsOwn(kind) && (probe == nil || guarded == nil || j.isWatchedRegardless(kind.Is)):
		// The project ships its own CRDs, unless it both asks for this one and does without it.
	case probe != nil:
		j.report(use, "is optional elsewhere in this program").Note(probe.At, "the program asks here whether it is served")
	case guarded != nil:
		j.report(use, "is optional elsewhere in this program").Note(guarded.At, "this %s is added only under a condition", guarded.Sort)
	case use.Sort == serving.ByEntry && !j.isWatchedRegardless(sameFamily(kind)) && !j.ask.MayWatchAnything():
		j.report(use, "comes from a CRD that a cluster may lack")
	}
}

// mayBeGuarded reports whether anything but a probe for some other product may keep the use away.
func (j judge) mayBeGuarded(use *serving.Registration) bool {
	return slices.ContainsFunc(use.Branches(), func(branch code.Step) bool {
		probes := j.ask.ProbesDeciding(branch)
		switch {
		case use.Sort != serving.ByEntry:
			return true
		case len(probes) == 0:
			return !j.ask.ScopesWholeCache(use, branch)
		}
		return slices.ContainsFunc(probes, func(p *discovery.Probe) bool { return p.About.MayImply(use.Kind) })
	})
}

// isDemanded reports whether the program refuses to start without the kind's group.
func (j judge) isDemanded(kind kinds.Kind) bool {
	return slices.ContainsFunc(j.Discovery.Probes(), func(p *discovery.Probe) bool {
		return p.About.HasGroup(kind.Group) && j.ask.IsPrecondition(p)
	})
}

// probeFor returns a probe which shows that the program expects to run without the kind, or nil.
func (j judge) probeFor(kind kinds.Kind) *discovery.Probe {
	for _, probe := range j.Discovery.Probes() {
		if !probe.About.HasKind(kind) || j.ask.IsPrecondition(probe) {
			continue
		}
		if len(probe.Choices()) > 0 || j.ask.AcceptsAbsence(probe) {
			return probe
		}
	}
	return j.ask.ProbeBeforeRequests(kind)
}

// guardedUse returns another use of the kind whose guard shows that the program can do without it, or nil.
func (j judge) guardedUse(use *serving.Registration) *serving.Registration {
	same := slices.DeleteFunc(slices.Clone(j.uses), func(other *serving.Registration) bool { return !other.Kind.Is(use.Kind) })
	if slices.ContainsFunc(same, func(other *serving.Registration) bool { return other.Primary && !other.IsGuarded() }) {
		return nil
	}
	// Beside a watch that is always there, a switch for a whole feature says nothing about the kind.
	isWatched := j.isWatchedRegardless(use.Kind.Is)
	for _, other := range same {
		if !isWatched && other.Sort == serving.ByWatch && other.IsGuarded() || use.Sort == serving.ByWatch && j.ask.HasOwnGuard(other) {
			return other
		}
	}
	return nil
}

func (j judge) isWatchedRegardless(matches func(kinds.Kind) bool) bool {
	return slices.ContainsFunc(j.uses, func(n *serving.Registration) bool {
		return n.Sort == serving.ByWatch && !n.IsGuarded() && matches(n.Kind)
	})
}

func (j judge) report(use *serving.Registration, why string) *check.Finding {
	effect := "the manager fails to start"
	switch {
	case use.Lenient:
		effect = "creating the manager fails from controller-runtime v0.16 on"
	case use.Sort == serving.ByEntry:
		effect = "creating the manager fails"
	case use.Sort == serving.ByIndex:
		effect = "IndexField fails"
	}
	finding := j.Report(use.At, use.Kind.String(), "%s %s, but this %s has no guard for it, so %s where it is not served; add it only if discovery finds the kind",
		use.Kind, why, use.Sort, effect).Via(use.At, nil)
	if use.Sort == serving.ByEntry {
		return finding.Note(use.Call, "the entry is resolved here")
	}
	return finding.Note(use.Call, "the %s is added here", use.Sort)
}
