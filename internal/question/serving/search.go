package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/summary"
)

// AsksIfServed tells a probe from a call that is made for its data, or to see if the server is up.
func (m *Questions) AsksIfServed(p *discovery.Probe, within *flow.Frame) bool {
	data, _ := code.Results(p.At)
	switch role := p.At.Role(); {
	case slices.Equal(p.Asks.Groups, []string{""}):
		return false
	case role != library.DiscoverAll && role != library.DiscoverGroups:
		isNamed := !p.Asks.Empty() && !p.Asks.Open
		if discovery.IsOnlyCounted(data) || isNamed && !isOnlyPassedOn(p) || p.IsForOneGroup() && fillsSet(p, within) {
			return true
		}
	}
	return slices.ContainsFunc(p.Uses, func(u *flow.Use) bool {
		if !u.Against.Valid() || u.Kept || !u.At.Frame.Within(within) {
			return false
		}
		isVerdict := u.At.Frame == within && u.At.Instr().Op == summary.Return && u.At.Arg(0).Instr().Type.Class == summary.Bool
		return isVerdict || !m.Discovery.APIsNamed(u.Against).Empty()
	})
}

// fillsSet reports whether a function collects the answer, to be looked up later: served.Insert(resource.Kind)
func fillsSet(p *discovery.Probe, within *flow.Frame) bool {
	return slices.ContainsFunc(p.Uses, func(u *flow.Use) bool {
		in := u.At.Instr()
		isMember := in.Op == summary.MapUpdate && u.From.At == u.At.Arg(1) || in.IsCall() && library.Holds(in.Name)
		return isMember && !u.Kept && u.At.Frame.Within(within)
	})
}

// isOnlyPassedOn reports whether the code goes through the resources, but neither searches nor keeps them.
func isOnlyPassedOn(p *discovery.Probe) bool {
	isElement := func(u *flow.Use) bool { return u.At.Instr().Op == summary.IndexAddr }
	isAnswer := func(u *flow.Use) bool {
		op := u.At.Instr().Op
		isKept := u.Place != flow.Place{} || u.Holder.Valid() && op != summary.Store
		return u.Against.Valid() || isKept || op == summary.Return
	}
	return slices.ContainsFunc(p.Uses, isElement) && !slices.ContainsFunc(p.Uses, isAnswer)
}

// ChoosesValue reports whether the function turns the answer into a truth value of its own, and goes by that.
func ChoosesValue(p *discovery.Probe, within *flow.Frame) bool {
	return slices.ContainsFunc(p.Uses, func(u *flow.Use) bool {
		return u.At.Frame == within && (u.At.Instr().Op == summary.Phi && u.At.Instr().Type.Class == summary.Bool || u.Place != flow.Place{})
	})
}

// ResourceSearch describes a call over all groups by what becomes of its lists of resources alone. A
// group that fails stays in the list of groups; only its resources are missing.
func (m *Questions) ResourceSearch(call code.Step) *discovery.Probe {
	data, _ := code.Results(call)
	resources := slices.DeleteFunc(data, func(v code.Step) bool { return !library.ListsResources(v.Instr().Type) })
	return m.Discovery.ProbeOf(call, discovery.APIs{}, resources)
}

// Searcher returns the frame, within or a caller of it, that first compares the probe's answer with anything.
func Searcher(probe *discovery.Probe, within *code.Frame) *code.Frame {
	for _, use := range probe.Uses {
		if use.IsComparison() && within.Within(use.At.Frame) {
			return use.At.Frame
		}
	}
	return within
}

// SearchedFor returns the APIs that are looked for in the lists of resources, or in a set that a function
// makes of them. What else its callers compare its result with, they filter by.
func (m *Questions) SearchedFor(probe *discovery.Probe, within *flow.Frame) (apis discovery.APIs) {
	handsOnLists := slices.ContainsFunc(probe.Uses, func(u *flow.Use) bool {
		return u.At.Frame == within && u.At.Instr().Op == summary.Return && library.ListsResources(u.From.At.Instr().Type)
	})
	for _, use := range probe.Uses {
		if !use.IsComparison() {
			continue
		}
		named := m.Discovery.APIsNamed(use.Against)
		isFixedKey := use.At.Instr().Op == summary.Lookup && use.Against.Ref == use.At.Arg(1) && !named.Open
		if handsOnLists || isFixedKey || use.At.Frame.Within(within) {
			apis.Merge(named)
		}
	}
	return apis
}

// HeedsFailedGroups reports whether the function does more with the list of failed groups than log it.
func (m *Questions) HeedsFailedGroups(frame *code.Frame) bool {
	var lists []flow.Ref
	for function := range m.Reachable(frame.Func) {
		for i := range function.Instrs {
			if library.ListsFailedGroups(&function.Instrs[i]) {
				lists = append(lists, m.Root(function).At(i))
			}
		}
	}
	return slices.ContainsFunc(lists, func(list flow.Ref) bool {
		return slices.ContainsFunc(m.Follow(flow.Spread{Limit: discovery.MaxAnswerUses, Choices: true, Passes: discovery.PassesAnswer}, list), func(u *flow.Use) bool {
			switch in := u.At.Instr(); in.Op {
			case summary.Return, summary.MapUpdate:
				return true
			case summary.Store:
				return u.Holder.Instr().Op != summary.IndexAddr && (u.Holder.Instr().Op != summary.Alloc || u.At.Arg(1).Instr().Type.Class == summary.Bool)
			case summary.Phi:
				return in.Type.Class == summary.Bool || in.Type.IsError()
			}
			return u.Place != flow.Place{} || u.Decides() && u.At.IsCheck()
		})
	})
}
