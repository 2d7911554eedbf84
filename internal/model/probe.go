package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// Limits on how far a value is followed.
const (
	maxAnswerUses = 4000
	maxErrorUses  = 30
)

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
	return Memo(m, key{}, func() (probes []*Probe) {
		seen := map[flow.Ref]bool{}
		for at := range Sites(m.Whole(), library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind, library.Request) {
			if !seen[at] && (at.Role() != library.Request || m.readProbes(at)) {
				seen[at], probes = true, append(probes, m.ProbeAt(at))
			}
		}
		return probes
	})
}

// LocalProbes lists the discovery calls that the root package's functions come to, and the Gets that
// they, or a helper that they call, make only to see whether a CRD is there.
func (m *Model) LocalProbes() (calls []flow.Ref) {
	if slices.ContainsFunc(m.Packages, func(pkg *program.Package) bool { return pkg.Own&program.Discovery != 0 }) {
		for call := range Sites(m.Local(program.Discovery), library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind) {
			calls = append(calls, call)
		}
	}
	if _, ok := m.Group(library.CRDPackage); !ok {
		return calls
	}
	for _, read := range m.CallSites(program.Reads, library.Request) {
		if !m.onlyLooksForCRD(read) {
			continue
		}
		if read.Frame.Func.Pkg == m.Program.Root && len(m.Calls(read.Frame.Func)) == 0 {
			calls = append(calls, read)
		}
		for _, site := range m.Calls(read.Frame.Func) {
			if site.Func.Pkg == m.Program.Root {
				for _, frame := range m.Callees(m.Root(site.Func).At(site.Index)).Frames {
					calls = append(calls, frame.At(read.Index))
				}
			}
		}
	}
	return calls
}

// PreloadedLookups lists a binary's lookups in the manager's mapper, if making the manager has filled
// that mapper. A ByObject entry does so, and a failure there is fatal.
func (m *Model) PreloadedLookups() []flow.Ref {
	hasEntries := func(manager *Manager) bool {
		return m.isSet(manager.setting("Cache", library.CacheOption("ByObject"))...)
	}
	if !m.IsBinary() || !every(m.Managers(), hasEntries) {
		return nil
	}
	return slices.DeleteFunc(m.CallSites(program.Discovery, library.MapKind), func(lookup flow.Ref) bool {
		return !every(m.Origins(lookup.Arg(0).Whole()), func(mapper flow.Origin) bool { return library.GivesManagerMapper(mapper.Instr().Name) })
	})
}

func (m *Model) onlyLooksForCRD(read flow.Ref) bool {
	if read.Library().Verb != "get" {
		return false
	}
	object := read.Type().Results()[0]
	if read.Library().Style == library.RuntimeClient {
		if read.Subject().Instr().Op != summary.Box {
			return false
		}
		variable := read.Subject().Arg(0)
		if object = variable.Type(); variable.Instr().Op != summary.Alloc || len(users(variable)) > 1 {
			return false
		}
	}
	data, _ := Results(read)
	kind, ok := m.KindOfType(object)
	return ok && library.IsCRD(kind.Group, kind.Name) && isOnlyCounted(data) && !m.writesCRD(read.Frame)
}

// writesCRD reports whether the function itself installs or edits a CRD.
func (m *Model) writesCRD(frame *flow.Frame) bool {
	return slices.ContainsFunc(frame.Func.Notable, func(index int) bool {
		at := frame.At(index)
		return at.Role() == library.Request && !at.Library().IsRead() && hasCRD(m.RequestKinds(at))
	})
}

func (m *Model) readProbes(read flow.Ref) bool {
	if call := read.Library(); call.Verb != "get" && call.Verb != "list" {
		return false
	}
	kind, ok := m.RequestKinds(read).One()
	switch {
	case !ok:
		return false
	case !library.IsCRD(kind.Group, kind.Name):
		return !kind.IsBuiltIn() && m.reasonsTested(read)[library.NoMatch] && m.namesItsObject(read)
	case m.writesCRD(read.Frame), !m.namesItsObject(read):
		return false
	}
	// A CRD may also be read for its schema, with a fallback for any failure.
	data, _ := Results(read)
	return read.Library().Verb == "list" || m.reasonsTested(read)[library.NotFound] || isOnlyCounted(data)
}

// namesItsObject tells a read of one kind from a helper that treats whatever it is given alike.
func (m *Model) namesItsObject(read flow.Ref) bool {
	return read.Library().Style != library.RuntimeClient ||
		!slices.ContainsFunc(m.Concrete(read.Subject().Whole()), func(o flow.Origin) bool { return o.Frame != read.Frame })
}

// reasonsTested returns the reasons that a call's own function, or a helper of it, tests its error for.
func (m *Model) reasonsTested(call flow.Ref) map[string]bool {
	type key struct{ program.Site }
	return Memo(m, key{call.Site()}, func() map[string]bool {
		reasons := map[string]bool{}
		_, err := Results(call)
		for _, use := range m.Follow(flow.Spread{Limit: maxErrorUses, Passes: func(flow.Ref) bool { return false }}, err...) {
			if role := use.At.Role(); (role == library.TestError || role == library.IgnoreError) && use.At.Frame.Within(call.Frame) {
				reasons[use.At.Library().Text] = true
			}
		}
		return reasons
	})
}

// Results lists the instructions that give a call's results, with its error apart.
func Results(call flow.Ref) (data, err []flow.Ref) {
	results := []flow.Ref{call}
	if call.Instr().Type.Class == summary.Tuple {
		results = users(call)
	}
	for _, result := range results {
		if result.Instr().Type.IsError() {
			err = append(err, result)
		} else {
			data = append(data, result)
		}
	}
	return data, err
}

func users(value flow.Ref) (refs []flow.Ref) {
	for _, index := range value.Frame.Func.Uses(value.Index) {
		refs = append(refs, value.Frame.At(index))
	}
	return refs
}

// ProbeAt describes the probe that a call makes.
func (m *Model) ProbeAt(at flow.Ref) *Probe {
	data, err := Results(at)
	var asks APIs
	for _, arg := range at.Args() {
		if t := arg.Instr().Type; t.Class == summary.String || library.NamesAPI(t.Named) {
			asks.merge(m.APIsNamed(arg.Whole()))
		} else if library.IsObjectKey(t) {
			asks.merge(m.APIsNamed(arg.Select(flow.Field("Name"))))
		}
	}
	answer := slices.Concat(data, err)
	switch at.Role() {
	case library.DiscoverAll, library.DiscoverGroups:
		answer = data
	case library.MapKind:
		if !isOnlyCounted(data) {
			answer = err
		}
	case library.Request:
		answer = err
		if kind, _ := m.RequestKinds(at).One(); !library.IsCRD(kind.Group, kind.Name) {
			asks = apisOf(kind)
		} else if at.Library().Verb == "list" {
			answer = m.objectsRead(at)
		}
	}
	return m.probeOf(at, asks, answer)
}

func (m *Model) probeOf(at flow.Ref, asks APIs, answer []flow.Ref) *Probe {
	probe := &Probe{At: at, Asks: asks, About: asks}
	probe.Uses = m.Follow(flow.Spread{Limit: maxAnswerUses, Shared: true, Choices: true, Passes: passesAnswer}, answer...)
	for _, use := range probe.Uses {
		if use.IsComparison() {
			probe.About.merge(m.APIsNamed(use.Against))
		}
	}
	return probe
}

// objectsRead lists the values that a read fills or returns.
func (m *Model) objectsRead(read flow.Ref) (objects []flow.Ref) {
	if read.Library().Style != library.RuntimeClient {
		objects, _ = Results(read)
		return objects
	}
	for _, origin := range m.LocalOrigins(read.Subject().Whole()) {
		if origin.Path.Empty() {
			objects = append(objects, origin.Ref)
		}
	}
	return objects
}

// isOnlyCounted reports whether nothing but their presence or number is asked of the values.
func isOnlyCounted(values []flow.Ref) bool {
	return !slices.ContainsFunc(values, func(value flow.Ref) bool {
		return slices.ContainsFunc(users(value), func(user flow.Ref) bool {
			return user.Instr().Op != summary.BinOp && (user.Instr().Op != summary.Builtin || user.Instr().Name != "len")
		})
	})
}

func passesAnswer(call flow.Ref) bool {
	switch call.Role() {
	case library.TestError, library.IgnoreError, library.ErrorAs, library.ErrorIs, library.WrapError, library.Errorf, library.FindCondition,
		library.PointerTo, library.Getter, library.Format, library.DeepCopy, library.Equal:
		return true
	case library.None:
		results := call.Instr().Type.Results()
		return len(results) > 0 && (!results[0].Refers() || results[0].Class == summary.Slice || results[0].Class == summary.Map || library.NamesAPI(results[0].Named))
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
			return APIs{Groups: named.Groups, Names: unique(names)}
		}
	}
	if len(probe.Asks.Groups) > 0 {
		return APIs{Groups: probe.Asks.Groups, Names: unique(append(names, probe.Asks.Names...))}
	}
	if len(names) > 0 {
		return APIs{Groups: probe.About.Groups, Names: unique(names)}
	}
	return probe.About
}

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
			if pauses(function, loop) && (!isStored || slices.ContainsFunc(p.Uses, endsLoop)) {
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
