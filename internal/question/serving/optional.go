package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// This file asks whether a program expects to run without an API.

// ProbesDeciding lists the probes whose answers a branch tests.
func (m *Questions) ProbesDeciding(branch flow.Ref) []*discovery.Probe {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[program.Site][]*discovery.Probe {
		probes := map[program.Site][]*discovery.Probe{}
		for _, probe := range m.Discovery.Probes() {
			for _, use := range probe.Uses {
				if site := use.At.Site(); use.Decides() && !slices.Contains(probes[site], probe) {
					probes[site] = append(probes[site], probe)
				}
			}
		}
		return probes
	})[branch.Site()]
}

// IsPrecondition reports whether start-up fails, or waits, unless the probe finds what it asks for.
func (m *Questions) IsPrecondition(probe *discovery.Probe) bool {
	if !m.inStartUp(probe.At) {
		return false
	}
	isNeeded := len(probe.Choices()) == 0 && !m.AcceptsAbsence(probe)
	return probe.IsAwaited() || isNeeded || slices.ContainsFunc(probe.Uses, func(u *flow.Use) bool {
		return u.Decides() && !u.Kept && u.At.IsCheck() && !testsError(u.At.Arg(0)) && probe.At.Frame.Within(u.At.Frame)
	})
}

// AcceptsAbsence reports whether the function of a probe answers "not served" with no error, and nothing
// fails for that answer.
func (m *Questions) AcceptsAbsence(probe *discovery.Probe) bool {
	isDemand := func(u *flow.Use) bool { return u.Decides() && u.At.IsCheck() && !testsError(u.At.Arg(0)) }
	if slices.ContainsFunc(probe.Uses, isDemand) || !m.AsksIfServed(probe, probe.At.Frame) {
		return false
	}
	r := m.React(probe.At, probe.At.Frame, m.NotServed(probe.At))
	return r.IsComplete() && !r.Exits() && !r.MayFail()
}

func testsError(cond flow.Ref) bool {
	if cond.Instr().Op == summary.UnOp {
		cond = cond.Arg(0)
	}
	return slices.ContainsFunc(cond.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.IsError() })
}

// ProbeBeforeRequests returns a probe for a kind's own product, if one decides about each of the binary's
// requests for the kind, and there are any:
//
//	if r.onOpenShift { err = r.Create(ctx, route) }
func (m *Questions) ProbeBeforeRequests(kind kinds.Kind) (found *discovery.Probe) {
	isRelated := func(p *discovery.Probe) bool { return p.About.HasFamily(kind) }
	if !slices.ContainsFunc(m.Discovery.Probes(), isRelated) {
		return nil
	}
	for call := range code.Sites(m.Controllers.Whole(), library.Request, library.CreateOrUpdate) {
		if !m.Requests.KindsOf(call).Has(kind) || call.Library().Arg == 0 {
			continue
		}
		for _, origin := range m.Concrete(call.Subject().Whole()) {
			if made, ok := m.Kinds.OfOrigin(origin); !ok || !made.Is(kind) {
				continue
			}
			var probes []*discovery.Probe
			for _, branch := range m.registration("", kind, call, origin).Branches() {
				probes = append(probes, m.ProbesDeciding(branch)...)
			}
			at := slices.IndexFunc(probes, isRelated)
			if at < 0 {
				return nil
			}
			found = probes[at]
		}
	}
	return found
}

// ScopesWholeCache reports whether a branch asks if some value is given, and by that decides about all of a cache's
// entries, built-in kinds among them. It is no switch for the kind of one:
//
//	if namespace != "" { options.Cache.ByObject = ... }
func (m *Questions) ScopesWholeCache(entry *Registration, branch code.Step) (hasBuiltIn bool) {
	if cond := branch.Arg(0); cond.Instr().Op != summary.BinOp || cond.Arg(1).Instr().Op != summary.Zero {
		return false
	}
	for _, other := range m.allRegistrations() {
		if other.Sort != ByEntry || other.Call != entry.Call {
			continue
		}
		if !slices.Contains(other.Branches(), branch) {
			return false
		}
		hasBuiltIn = hasBuiltIn || other.Kind.IsBuiltIn() && !other.Kind.IsOffByDefault()
	}
	return hasBuiltIn
}
