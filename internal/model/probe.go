package model

import (
	"slices"

	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/program"
	"github.com/opvet/opvet/internal/summary"
)

// maxAnswerUses bounds how far one answer is followed.
const maxAnswerUses = 4000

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

func (m *Model) readProbes(read flow.Ref) bool {
	if call := read.Library(); call.Verb != "get" && call.Verb != "list" {
		return false
	}
	kind, ok := m.RequestKinds(read).One()
	// A helper that tolerates NoMatch for whatever it is given says nothing about one kind.
	return ok && (library.IsCRD(kind.Group, kind.Name) || !kind.IsBuiltIn() && m.isTestedForNoMatch(read) && m.namesItsObject(read))
}

func (m *Model) namesItsObject(read flow.Ref) bool {
	return !slices.ContainsFunc(m.Concrete(read.Subject().Whole()), func(o flow.Origin) bool { return o.Frame != read.Frame })
}

func (m *Model) isTestedForNoMatch(read flow.Ref) bool {
	type key struct{ program.Site }
	return Memo(m, key{read.Site()}, func() bool {
		_, err := Results(read)
		uses := m.Follow(flow.Spread{Limit: 30, Passes: func(flow.Ref) bool { return false }}, err...)
		return slices.ContainsFunc(uses, func(u *flow.Use) bool {
			return u.At.Role() == library.TestError && u.At.Library().Text == library.NoMatch && u.At.Frame.Within(read.Frame)
		})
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
			asks = APIs{[]string{kind.Group}, []string{kind.Name}}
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
		if use.Against.Valid() && use.Against != use.From.Against {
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
	case library.TestError, library.IgnoreError, library.ErrorAs, library.ErrorIs, library.WrapError, library.FindCondition,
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
		if !use.Against.Valid() || use.Against == use.From.Against {
			continue
		}
		named := m.APIsNamed(use.Against)
		if names = append(names, named.Names...); len(named.Groups) > 0 {
			return APIs{named.Groups, unique(names)}
		}
	}
	if len(probe.Asks.Groups) > 0 {
		return APIs{probe.Asks.Groups, unique(append(names, probe.Asks.Names...))}
	}
	if len(names) > 0 {
		return APIs{probe.About.Groups, unique(names)}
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
	if slices.ContainsFunc(chain, func(call flow.Ref) bool { return call.Role() == library.Poll }) {
		return true
	}
	for _, call := range chain {
		function := call.Frame.Func
		for _, loop := range function.Graph().LoopsAround(int(call.Instr().Block)) {
			if pauses(function, loop) && slices.ContainsFunc(p.Uses, func(u *flow.Use) bool { return u.Decides() && u.At.Frame == call.Frame && leaves(u.At, loop) }) {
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
