package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Sort is the way in which a manager comes to rely on a kind.
type Sort string

// The sorts.
const (
	ByEntry Sort = "cache entry"
	ByWatch Sort = "watch"
	ByIndex Sort = "index"
)

// Registration is a cache entry, watch or index: the manager dies of it where the kind is not served.
type Registration struct {
	Sort Sort
	Kind kinds.Kind
	// At is the entry's key, the object that a wrapper is given, or else the call.
	At, Call flow.Ref
	// Primary is set for a watch whose objects are reconciled.
	Primary bool
	// Late is set when it may come about after start-up, and Unreached when it is not known what leads to it.
	Late, Unreached bool
	// Lenient is set for an entry that this version of controller-runtime still accepts.
	Lenient bool
	// Guards certainly decide whether it comes about. Doubts may do so.
	Guards, Doubts []flow.Guard
}

// IsGuarded reports whether it certainly depends on some condition.
func (r *Registration) IsGuarded() bool { return len(r.Guards) > 0 || r.Late && !r.Unreached }

// Branches lists the branches that certainly or possibly decide whether it comes about.
func (r *Registration) Branches() (branches []code.Step) {
	for _, guard := range slices.Concat(r.Guards, r.Doubts) {
		branches = append(branches, guard.Branch)
	}
	return branches
}

// Registrations lists a binary's registrations of the kinds that the test accepts.
func (m *Questions) Registrations(accept func(kinds.Kind) bool) (uses []*Registration) {
	add := func(sort Sort, call flow.Ref, object flow.Value) {
		for _, origin := range m.Concrete(object) {
			if kind, ok := m.Kinds.OfOrigin(origin); ok && kind.HasGroup && accept(kind) {
				uses = append(uses, m.registration(sort, kind, call, origin))
			}
		}
	}
	for call := range code.Sites(m.Controllers.Whole(), library.NewManager, library.NewCache, library.IndexField) {
		switch options := call.Subject(); call.Role() {
		case library.NewManager:
			add(ByEntry, call, keysIn(options, library.EntryHolders))
			for _, filled := range m.filledByHelpers(options) {
				first := len(uses)
				add(ByEntry, call, filled.keys)
				for _, use := range uses[first:] {
					use.Guards = append(use.Guards, m.conditions(filled.store.GuardsFrom(nil))...)
				}
			}
		case library.NewCache:
			add(ByEntry, call, keysIn(options, library.EntryHolders[1:]))
		case library.IndexField:
			if !m.Discovery.ReasonsTested(call)[library.NoMatch] {
				add(ByIndex, call, options.Whole())
			}
		}
	}
	for _, w := range m.Controllers.Watches() {
		if slices.ContainsFunc(w.Kinds.List, accept) {
			first := len(uses)
			add(ByWatch, w.At, w.Object)
			for _, use := range uses[first:] {
				use.Primary = w.Primary
			}
		}
	}
	dropAlternatives(uses)
	return uses
}

func (m *Questions) allRegistrations() []*Registration {
	type key struct{}
	return code.Memo(m.Code, key{}, func() []*Registration {
		return m.Registrations(func(kinds.Kind) bool { return true })
	})
}

func keysIn(options flow.Ref, path []summary.Field) flow.Value {
	value := options.Whole()
	for _, field := range path {
		value = value.Select(flow.Field(field.Name))
	}
	return value.Select(flow.Key)
}

type filling struct {
	store flow.Ref
	keys  flow.Value
}

// filledByHelpers lists the stores of entries by functions that are given the address of the options.
func (m *Questions) filledByHelpers(options flow.Ref) []filling {
	if options.Instr().Op != summary.Load {
		return nil
	}
	return m.filledThrough(options.Arg(0))
}

func (m *Questions) filledThrough(address flow.Ref) (fillings []filling) {
	for _, call := range code.Users(address) {
		if !call.Instr().IsCall() {
			continue
		}
		for _, frame := range m.Callees(call).Frames {
			for i, field := range library.EntryHolders {
				for _, site := range m.RemoteStores(field) {
					if store := frame.At(site.Index); site.Func == frame.Func && store.IsLive() {
						fillings = append(fillings, filling{store, keysIn(store.Arg(1), library.EntryHolders[i+1:])})
					}
				}
			}
			if parameter := slices.Index(frame.Args, address.Whole()); parameter >= 0 && m.MayWrite(frame.Func, parameter) {
				fillings = append(fillings, m.filledThrough(frame.At(parameter))...)
			}
		}
	}
	return fillings
}

// dropAlternatives takes the guard from two uses of one kind that stand on the two sides of one branch.
func dropAlternatives(uses []*Registration) {
	type side struct {
		sort   Sort
		kind   kinds.Kind
		branch flow.Ref
		taken  int
	}
	sides, taken := make([]side, len(uses)), map[side]bool{}
	for i, use := range uses {
		if guards := code.Unique(slices.Concat(use.Guards, use.Doubts)); len(guards) == 1 && guards[0].Always && guards[0].Branch.Instr().Op == summary.If {
			sides[i] = side{use.Sort, use.Kind, guards[0].Branch, guards[0].Taken}
			taken[sides[i]] = true
		}
	}
	for i, other := range sides {
		if other.taken ^= 1; taken[other] {
			uses[i].Guards, uses[i].Doubts = nil, nil
		}
	}
}

func (m *Questions) registration(sort Sort, kind kinds.Kind, call flow.Ref, object flow.Origin) *Registration {
	use := &Registration{Sort: sort, Kind: kind, At: call, Call: call, Late: !m.RunsOnce(call) || !m.inStartUp(call)}
	use.Unreached = !m.IsStart(call.Chain(nil)[0].Frame.Func)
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
	if sort != ByEntry {
		possible = append(possible, deletionsBefore(call)...)
	}
	// if register != nil { register(builder) } holds for a function that is there to be run. Where it was made decides.
	chain := call.Chain(nil)
	testsCallee := func(guard flow.Guard) bool {
		return slices.ContainsFunc(chain, func(link flow.Ref) bool { return guardsAgainstNil(guard, link) })
	}
	use.Guards = m.conditions(slices.DeleteFunc(certain, testsCallee))
	use.Doubts = m.conditions(slices.DeleteFunc(possible, testsCallee))
	return use
}

// deletionsBefore lists the branches that decide whether objects are taken out of a map, before a call in a loop:
//
//	if meta.IsNoMatchError(err) { delete(sources, "VolumeSnapshot") }
func deletionsBefore(call flow.Ref) (guards []flow.Guard) {
	for _, step := range call.Chain(nil) {
		if len(step.Loops()) == 0 {
			continue
		}
		function := step.Frame.Func
		for index, in := range function.Instrs {
			isDelete := in.Op == summary.Builtin && in.Name == "delete"
			if isDelete && function.Instrs[in.Args[0]].Type.Elem.Is(summary.Object) && function.Precedes(index, step.Index) {
				guards = append(guards, step.Frame.At(index).Guards()...)
			}
		}
	}
	return guards
}

// guardsAgainstNil reports whether a guard only tests the function value that a call runs.
func guardsAgainstNil(guard flow.Guard, call flow.Ref) bool {
	if call.Instr().Op != summary.CallValue || guard.Branch.Instr().Op != summary.If {
		return false
	}
	return guard.Cond().Instr().Op == summary.BinOp && guard.Cond().Arg(0) == call.Arg(0)
}

// inStartUp reports whether a call is made in the goroutine and the callback that make the manager.
func (m *Questions) inStartUp(call flow.Ref) bool {
	frame := call.Frame
	for frame.Caller.Valid() && frame.Entry <= flow.Callback {
		frame = frame.Caller.Frame
	}
	if call.Role() == library.NewCache && frame.Caller.Valid() && library.IsManagerOptions(code.HandedTo(frame)) {
		return true
	}
	for made := range code.Sites(m.FromMain(), library.NewManager, library.StartManager) {
		if made.Frame.Within(frame) {
			return true
		}
	}
	return false
}

// selectors lists the branches that may decide whether a function or receiver on the way to a call is
// among those that get called, as when only some controllers are put in a list.
func (m *Questions) selectors(call flow.Ref) (guards []flow.Guard) {
	for _, link := range call.Chain(nil)[1:] {
		frame := link.Frame
		// informer.AddEventHandler(func() {...}) runs a frame that is no callee of the call.
		if !frame.Caller.Instr().IsCall() || !slices.Contains(m.Callees(frame.Caller).Frames, frame) {
			continue
		}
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
func (m *Questions) conditions(guards []flow.Guard) []flow.Guard {
	return slices.DeleteFunc(code.Unique(guards), func(guard flow.Guard) bool {
		branch := guard.Branch
		return branch.CountsRounds() || m.managerGuards()[branch] || branch.IsCheck() || guard.TestsError() && len(m.ProbesDeciding(branch)) == 0
	})
}

// MayWatchAnything reports whether start-up always adds a watch whose kind is not known.
func (m *Questions) MayWatchAnything() bool {
	return slices.ContainsFunc(m.Controllers.Watches(), func(w *controllers.Watch) bool {
		return w.Kinds.Open && w.Object.Valid() && m.RunsOnce(w.At) && m.inStartUp(w.At) && len(m.conditions(w.At.GuardsFrom(nil))) == 0
	})
}

// HasOwnGuard reports whether some guard of the use keeps away nothing but uses of its group.
func (m *Questions) HasOwnGuard(use *Registration) bool {
	return slices.ContainsFunc(use.Guards, func(guard flow.Guard) bool {
		return !slices.ContainsFunc(m.allRegistrations(), func(other *Registration) bool {
			return kubernetes.Family(other.Kind.Group) != kubernetes.Family(use.Kind.Group) && slices.Contains(other.Guards, guard)
		})
	})
}

// managerGuards returns the branches that decide whether there is a manager at all.
func (m *Questions) managerGuards() map[flow.Ref]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[flow.Ref]bool {
		branches := map[flow.Ref]bool{}
		for call := range code.Sites(m.FromMain(), library.NewManager, library.StartManager) {
			for _, guard := range call.GuardsFrom(nil) {
				branches[guard.Branch] = true
			}
		}
		return branches
	})
}

// PrunesEntries reports whether the binary deletes entries from a ByObject map.
func (m *Questions) PrunesEntries() bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() bool {
		return code.AnyInstr(m.MayRun(), func(f *program.Func, in *summary.Instr) bool {
			return (in.Op == summary.Builtin && in.Name == "delete" || library.DeletesEntries(in.Name)) && len(in.Args) > 0 && library.IsByObject(f.Instrs[in.Args[0]].Type)
		})
	})
}
