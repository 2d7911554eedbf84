package model

import (
	"slices"

	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/program"
	"github.com/opvet/opvet/internal/summary"
)

// RelianceSort is the way in which a manager comes to rely on a kind.
type RelianceSort string

// The sorts.
const (
	ByEntry RelianceSort = "cache entry"
	ByWatch RelianceSort = "watch"
	ByIndex RelianceSort = "index"
)

// Reliance is a cache entry, watch or index: the manager dies of it where the kind is not served.
type Reliance struct {
	Sort RelianceSort
	Kind Kind
	// At is the entry's key, the object that a wrapper is given, or else the call.
	At, Call flow.Ref
	// Primary is set for a watch whose objects are reconciled.
	Primary bool
	// Late is set when it may come about after start-up.
	Late bool
	// Lenient is set for an entry that this version of controller-runtime still accepts.
	Lenient bool
	// Guards certainly decide whether it comes about. Doubts may do so.
	Guards, Doubts []flow.Guard
}

// IsGuarded reports whether it certainly depends on some condition.
func (n *Reliance) IsGuarded() bool {
	return len(n.Guards) > 0 || n.Late
}

// Reliances lists a binary's reliances on the kinds that the test accepts.
func (m *Model) Reliances(accept func(Kind) bool) (uses []*Reliance) {
	add := func(sort RelianceSort, call flow.Ref, object flow.Value) {
		for _, origin := range m.Concrete(object) {
			if kind, ok := m.kindOfOrigin(origin); ok && kind.HasGroup && accept(kind) {
				uses = append(uses, m.reliance(sort, kind, call, origin))
			}
		}
	}
	for call := range Sites(m.Whole(), library.NewManager, library.NewCache, library.IndexField) {
		switch options := call.Subject(); call.Role() {
		case library.NewManager:
			add(ByEntry, call, options.Select(flow.Field("Cache"), flow.Field("ByObject"), flow.Key))
		case library.NewCache:
			add(ByEntry, call, options.Select(flow.Field("ByObject"), flow.Key))
		default:
			add(ByIndex, call, options.Whole())
		}
	}
	for _, w := range m.Watches() {
		if slices.ContainsFunc(w.Kinds.List, accept) {
			first := len(uses)
			add(ByWatch, w.At, w.Object)
			for _, use := range uses[first:] {
				use.Primary = w.Primary
			}
		}
	}
	return uses
}

// kindOfOrigin returns the kind that one origin of an object gives it.
func (m *Model) kindOfOrigin(origin flow.Origin) (Kind, bool) {
	if _, isGeneric := forms[origin.Type().Named]; isGeneric && origin.Path.Empty() {
		return m.statedKinds(origin, false).One()
	}
	kind, ok := m.KindOfType(origin.Type())
	return kind, ok && origin.Path.Empty()
}

func (m *Model) reliance(sort RelianceSort, kind Kind, call flow.Ref, object flow.Origin) *Reliance {
	use := &Reliance{Sort: sort, Kind: kind, At: call, Call: call, Late: !m.RunsOnce(call) || !m.inStartUp(call)}
	if (sort == ByEntry || object.Frame != call.Frame) && object.Instr().Line > 0 {
		use.At = object.Ref
	}
	certain, possible := slices.Concat(call.GuardsFrom(nil), object.GuardsFrom(nil)), m.selectors(call)
	previous := object.Ref
	for at := range object.Route() {
		in := at.Instr()
		use.Lenient = use.Lenient || in.Type.Is(summary.LenientCacheOpts)
		// Only where the object joins a collection is there certainly no other way for it.
		if in.Op == summary.MapUpdate || at.Role() == library.MutateArg || in.Op == summary.Builtin && at.Arg(0) != previous {
			certain = append(certain, at.GuardsFrom(nil)...)
		} else if possible = append(possible, at.GuardsFrom(nil)...); in.Op == summary.If {
			possible = append(possible, flow.Guard{Branch: at})
		}
		previous = at
	}
	use.Guards, use.Doubts = m.conditions(certain), m.conditions(possible)
	return use
}

// inStartUp reports whether a call is made in the goroutine and the callback that make the manager.
func (m *Model) inStartUp(call flow.Ref) bool {
	frame := call.Frame
	for frame.Caller.Valid() && frame.Entry <= flow.Callback {
		frame = frame.Caller.Frame
	}
	if call.Role() == library.NewCache && frame.Caller.Valid() && library.IsManagerOptions(handedTo(frame)) {
		return true
	}
	for made := range Sites(m.FromMain(), library.NewManager, library.StartManager) {
		if made.Frame.Within(frame) {
			return true
		}
	}
	return false
}

// selectors lists the branches that may decide whether a function or receiver on the way to a call is
// among those that get called, as when only some controllers are put in a list.
func (m *Model) selectors(call flow.Ref) (guards []flow.Guard) {
	for _, link := range call.Chain(nil)[1:] {
		frame := link.Frame
		var origins []flow.Origin
		switch frame.Caller.Instr().Op {
		case summary.Invoke:
			origins = slices.DeleteFunc(m.Concrete(frame.Caller.Arg(0).Whole()), func(o flow.Origin) bool {
				return o.IsConcrete() && o.Ref != frame.Args[0].Ref
			})
		case summary.CallValue:
			origins = slices.DeleteFunc(m.Origins(frame.Caller.Arg(0).Whole()), func(o flow.Origin) bool {
				return o.Frame.Func.Callee(o.Index) != frame.Func
			})
		}
		for _, origin := range origins {
			for at := range origin.Route() {
				guards = append(guards, at.GuardsFrom(nil)...)
			}
		}
	}
	return guards
}

// conditions keeps the guards that let the operator run whichever way they go.
func (m *Model) conditions(guards []flow.Guard) []flow.Guard {
	return slices.DeleteFunc(unique(guards), func(guard flow.Guard) bool {
		branch := guard.Branch
		return branch.CountsRounds() || m.managerGuards()[branch] || branch.IsCheck() || guard.TestsError() && len(m.ProbesDeciding(branch)) == 0
	})
}

// HasOwnGuard reports whether some guard of the use keeps away nothing but uses of its group.
func (m *Model) HasOwnGuard(use *Reliance) bool {
	type key struct{}
	all := Memo(m, key{}, func() []*Reliance { return m.Reliances(func(Kind) bool { return true }) })
	return slices.ContainsFunc(use.Guards, func(guard flow.Guard) bool {
		return !slices.ContainsFunc(all, func(other *Reliance) bool {
			return library.Family(other.Kind.Group) != library.Family(use.Kind.Group) && slices.Contains(other.Guards, guard)
		})
	})
}

// managerGuards returns the branches that decide whether there is a manager at all.
func (m *Model) managerGuards() map[flow.Ref]bool {
	type key struct{}
	return Memo(m, key{}, func() map[flow.Ref]bool {
		branches := map[flow.Ref]bool{}
		for call := range Sites(m.FromMain(), library.NewManager, library.StartManager) {
			for _, guard := range call.GuardsFrom(nil) {
				branches[guard.Branch] = true
			}
		}
		return branches
	})
}

// ProbesDeciding lists the probes whose answers a branch tests.
func (m *Model) ProbesDeciding(branch flow.Ref) []*Probe {
	type key struct{}
	return Memo(m, key{}, func() map[program.Site][]*Probe {
		probes := map[program.Site][]*Probe{}
		for _, probe := range m.Probes() {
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
func (m *Model) IsPrecondition(probe *Probe) bool {
	if !m.inStartUp(probe.At) {
		return false
	}
	return probe.IsAwaited() || len(probe.Choices()) == 0 || slices.ContainsFunc(probe.Uses, func(u *flow.Use) bool {
		return u.Decides() && !u.Kept && u.At.IsCheck() && !testsError(u.At.Arg(0)) && probe.At.Frame.Within(u.At.Frame)
	})
}

func testsError(cond flow.Ref) bool {
	if cond.Instr().Op == summary.UnOp {
		cond = cond.Arg(0)
	}
	return slices.ContainsFunc(cond.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.IsError() })
}

// PrunesEntries reports whether the binary deletes entries from a ByObject map.
func (m *Model) PrunesEntries() bool {
	type key struct{}
	return Memo(m, key{}, func() bool {
		return anyInstr(m.reachable(), func(f *program.Func, in *summary.Instr) bool {
			return (in.Op == summary.Builtin && in.Name == "delete" || library.DeletesEntries(in.Name)) && len(in.Args) > 0 && library.IsByObject(f.Instrs[in.Args[0]].Type)
		})
	})
}
