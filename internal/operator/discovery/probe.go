// Package discovery describes how an operator asks which APIs a cluster serves.
package discovery

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// Model describes the discovery calls of some code.
type Model struct {
	*code.Code
	Kinds       *kinds.Resolver
	Requests    *requests.Model
	Managers    *managers.Model
	Controllers *controllers.Model
}

// MaxAnswerUses bounds how many uses of one answer are followed.
const MaxAnswerUses = 4000

// Probe is a call that asks what the cluster serves: discovery, a mapper's lookup, a read of CRDs,
// or a read that is tested for NoMatch.
type Probe struct {
	At flow.Ref
	// Asks is what its arguments name, and About that with all that the answer is searched for.
	Asks, About APIs
	// Uses are where the answer goes.
	Uses []*flow.Use
}

// Probes lists a binary's probes, one for each calling context.
func (m *Model) Probes() []*Probe {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (probes []*Probe) {
		seen := map[flow.Ref]bool{}
		for at := range code.Sites(m.Controllers.Whole(), library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind, library.Request) {
			if !seen[at] && !at.Frame.Func.Pkg.Dependency && (at.Role() != library.Request || m.readProbes(at)) {
				seen[at], probes = true, append(probes, m.ProbeAt(at))
			}
		}
		return probes
	})
}

// LocalProbes lists the discovery calls that the root package's functions come to, and the reads that
// they, or a helper that they call, make only to see whether an API is there.
func (m *Model) LocalProbes() (calls []flow.Ref) {
	if slices.ContainsFunc(m.Packages, func(pkg *program.Package) bool { return pkg.Own&program.Discovery != 0 }) {
		for call := range code.Sites(m.Local(program.Discovery), library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind) {
			if !call.Frame.Func.Pkg.Dependency && !m.isFromSnapshot(call) {
				calls = append(calls, call)
			}
		}
	}
	isLocal := func(site program.Site) bool { return site.Func.Pkg == m.Program.Root }
	for _, read := range m.CallSites(program.Reads, library.Request) {
		callers := m.Calls(read.Frame.Func)
		isTop := isLocal(read.Site()) && len(callers) == 0
		if !isTop && !slices.ContainsFunc(callers, isLocal) || !m.onlyLooksForAPI(read) {
			continue
		}
		if isTop {
			calls = append(calls, read)
		}
		for _, site := range callers {
			if isLocal(site) {
				for _, frame := range m.Callees(m.RootRef(site)).Frames {
					calls = append(calls, frame.At(read.Index))
				}
			}
		}
	}
	return calls
}

// isFromSnapshot reports whether a call asks a mapper that was given all its answers when it was made.
func (m *Model) isFromSnapshot(call flow.Ref) bool {
	seen := map[flow.Ref]bool{}
	var isStatic func(mapper flow.Ref) bool
	isStatic = func(mapper flow.Ref) bool {
		if seen[mapper] {
			return false
		}
		seen[mapper] = true
		return code.Every(m.Origins(mapper.Whole()), func(made flow.Origin) bool {
			// restmapper.NewShortcutExpander(static, ...)
			wraps := made.Op() == summary.Call && len(made.Args()) > 0 && library.IsMapper(made.Arg(0).Type())
			return made.Role() == library.StaticMapper || wraps && isStatic(made.Arg(0))
		})
	}
	return call.Role() == library.MapKind && len(call.Args()) > 0 && isStatic(call.Arg(0))
}

// PreloadedLookups lists a binary's lookups in the manager's mapper, if making the manager has filled
// that mapper. A ByObject entry does so, and a failure there is fatal.
func (m *Model) PreloadedLookups() []flow.Ref {
	hasEntries := func(manager *managers.Manager) bool {
		return m.IsSet(manager.Setting("Cache", library.CacheOption("ByObject"))...)
	}
	if !m.IsBinary() || !code.Every(m.Managers.All(), hasEntries) {
		return nil
	}
	return slices.DeleteFunc(m.CallSites(program.Discovery, library.MapKind), func(lookup flow.Ref) bool {
		return !code.Every(m.Origins(lookup.Arg(0).Whole()), func(mapper flow.Origin) bool { return library.GivesManagerMapper(mapper.Instr().Name) })
	})
}

// ReasonsTested returns the reasons that a call's own function, or a helper of it, tests its error for.
func (m *Model) ReasonsTested(call flow.Ref) map[string]bool {
	type key struct{ program.Site }
	return code.Memo(m.Code, key{call.Site()}, func() map[string]bool {
		reasons := map[string]bool{}
		_, err := code.Results(call)
		for _, use := range m.Follow(flow.Spread{Limit: MaxAnswerUses, Passes: func(flow.Ref) bool { return false }}, err...) {
			if role := use.At.Role(); (role == library.TestError || role == library.IgnoreError) && use.At.Frame.Within(call.Frame) {
				reasons[use.At.Library().Text] = true
			}
		}
		return reasons
	})
}

// ProbeAt describes the probe that a call makes.
func (m *Model) ProbeAt(at flow.Ref) *Probe {
	type key struct{ flow.Ref }
	return code.Memo(m.Code, key{at}, func() *Probe { return m.probeAt(at) })
}

func (m *Model) probeAt(at flow.Ref) *Probe {
	data, err := code.Results(at)
	var asks APIs
	for _, arg := range at.Args() {
		if t := arg.Instr().Type; t.Class == summary.String || library.NamesAPI(t.Named) {
			asks.Merge(m.APIsNamed(arg.Whole()))
		} else if library.IsObjectKey(t) {
			asks.Merge(m.APIsNamed(arg.Select(flow.Field("Name"))))
		}
	}
	answer := slices.Concat(data, err)
	switch at.Role() {
	case library.DiscoverAll, library.DiscoverGroups:
		answer = data
	case library.MapKind:
		if !IsOnlyCounted(data) {
			answer = err
		}
	case library.Request:
		answer = err
		if kind, _ := m.Requests.KindsOf(at).One(); !kubernetes.IsCRD(kind.Group, kind.Name) {
			asks = apisOf(kind)
		} else if at.Library().Verb == "list" {
			answer = m.Requests.ObjectsRead(at)
		}
	}
	return m.ProbeOf(at, asks, answer)
}

// ProbeOf is ProbeAt for a chosen part of the answer.
func (m *Model) ProbeOf(at flow.Ref, asks APIs, answer []flow.Ref) *Probe {
	probe := &Probe{At: at, Asks: asks, About: asks}
	probe.Uses = m.Follow(flow.Spread{Limit: MaxAnswerUses, Shared: true, Choices: true, Passes: PassesAnswer}, answer...)
	for _, use := range probe.Uses {
		if use.IsComparison() {
			probe.About.Merge(m.APIsNamed(use.Against))
		}
	}
	return probe
}

// IsOnlyCounted reports whether nothing but their presence or number is asked of the values.
func IsOnlyCounted(values []flow.Ref) bool {
	return !slices.ContainsFunc(values, func(value flow.Ref) bool {
		return slices.ContainsFunc(code.Users(value), func(user flow.Ref) bool {
			return user.Instr().Op != summary.BinOp && (user.Instr().Op != summary.Builtin || user.Instr().Name != "len")
		})
	})
}

// PassesAnswer reports whether the result of a library call stands for the answer that it is given.
func PassesAnswer(call flow.Ref) bool {
	switch call.Role() {
	case library.TestError, library.IgnoreError, library.ErrorAs, library.ErrorIs, library.WrapError, library.Errorf, library.FindCondition,
		library.PointerTo, library.Getter, library.Format, library.DeepCopy, library.Equal:
		return true
	case library.None:
		results := call.Instr().Type.Results()
		return library.Has(call.Instr().Name, library.GivesHeld) || len(results) > 0 && (!results[0].Refers() || results[0].Class == summary.Slice || results[0].Class == summary.Map || library.NamesAPI(results[0].Named))
	}
	return false
}

// Question returns the APIs that the answer speaks of where it is used.
func (m *Model) Question(probe *Probe, use *flow.Use) APIs {
	var names []string
	for ; use != nil; use = use.From {
		if !use.IsComparison() {
			continue
		}
		named := m.APIsNamed(use.Against)
		if names = append(names, named.Names...); len(named.Groups) > 0 {
			return APIs{Groups: named.Groups, Names: code.Unique(names)}
		}
	}
	if len(probe.Asks.Groups) > 0 {
		return APIs{Groups: probe.Asks.Groups, Names: code.Unique(append(names, probe.Asks.Names...))}
	}
	if len(names) > 0 {
		return APIs{Groups: probe.About.Groups, Names: code.Unique(names)}
	}
	return probe.About
}

// IsOverAllGroups reports whether a call asks for the resources of every group.
func IsOverAllGroups(call code.Step) bool { return call.Role() == library.DiscoverAll }

// IsForOneGroup reports whether the probe asks discovery for one group version.
func (p *Probe) IsForOneGroup() bool { return p.At.Role() == library.DiscoverOne }

// IsRead reports whether the probe is a Get or a List.
func (p *Probe) IsRead() bool { return p.At.Role() == library.Request }

// Choices lists the branches at which the answer chooses between ways of going on.
func (p *Probe) Choices() []*flow.Use {
	return slices.DeleteFunc(slices.Clone(p.Uses), func(u *flow.Use) bool { return !u.Decides() || u.At.IsCheck() })
}

// IsAwaited reports whether the probe is repeated until its answer is the one that is wanted.
func (p *Probe) IsAwaited() bool {
	chain := p.At.Chain(nil)
	if slices.ContainsFunc(chain, func(call flow.Ref) bool { return call.Role() == library.Poll || call.Role() == library.Retry }) {
		return true
	}
	isStored := slices.ContainsFunc(p.Uses, func(u *flow.Use) bool { return u.Place != flow.Place{} })
	for _, call := range chain {
		function := call.Frame.Func
		for _, loop := range function.Graph().LoopsAround(int(call.Instr().Block)) {
			endsLoop := func(u *flow.Use) bool { return u.Decides() && u.At.Frame == call.Frame && leaves(u.At, loop) }
			if code.Pauses(function, loop) && (!isStored || slices.ContainsFunc(p.Uses, endsLoop)) {
				return true
			}
		}
	}
	return false
}

func leaves(branch flow.Ref, loop program.Loop) bool {
	block := int(branch.Instr().Block)
	return loop.Contains(block) && slices.ContainsFunc(branch.Frame.Func.Blocks[block].Succs, func(next int) bool { return !loop.Contains(next) })
}
