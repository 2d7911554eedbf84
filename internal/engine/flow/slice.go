package flow

import (
	"iter"
	"slices"

	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// maxSources bounds one search for what a value depends on.
const maxSources = 600

// Guard is a branch that decides whether an instruction runs.
type Guard struct {
	Branch Ref
	// Taken is the successor that leads on: for an If, 0 when the condition holds.
	Taken  int
	Always bool
}

// Cond returns the value that the branch tests.
func (g Guard) Cond() Ref { return g.Branch.Arg(0) }

// Guards lists the branches of the instruction's own function that decide whether it runs.
func (r Ref) Guards() []Guard {
	var guards []Guard
	for _, guard := range r.Frame.Func.Guards(int(r.Instr().Block)) {
		guards = append(guards, Guard{r.Frame.At(guard.Branch), guard.Taken, guard.Always})
	}
	return guards
}

// Dominating visits the Guards that are Always passed, the nearest first. It costs only what is visited.
func (r Ref) Dominating() iter.Seq[Guard] {
	return func(yield func(Guard) bool) {
		for guard := range r.Frame.Func.Dominating(int(r.Instr().Block)) {
			if !yield(Guard{r.Frame.At(guard.Branch), guard.Taken, true}) {
				return
			}
		}
	}
}

// GuardsFrom lists the branches that decide whether the instruction runs, in all frames from top down.
func (r Ref) GuardsFrom(top *Frame) []Guard {
	var guards []Guard
	for _, call := range r.Chain(top) {
		guards = append(guards, call.Guards()...)
	}
	return guards
}

// TestsError reports whether the branch only asks if some error is nil.
func (g Guard) TestsError() bool {
	cond := g.Cond()
	return cond.Instr().Op == summary.BinOp && cond.Arg(0).Instr().Type.IsError() && cond.Arg(1).Instr().Op == summary.Zero
}

// IsLoopTest reports whether the branch only asks if a loop has more to go through.
func (g Guard) IsLoopTest() bool {
	block := int(g.Branch.Instr().Block)
	loops := g.Branch.Frame.Func.Graph().LoopsAround(block)
	return len(loops) > 0 && loops[0].Header == block
}

// LocalSources lists the LocalOrigins of all that a value is computed from. Where it is a constant, that
// includes the conditions that chose the constant. The search ends at the origins that stop accepts.
func (fl *Flow) LocalSources(v Value, stop func(Origin) bool) []Origin {
	var found []Origin
	work, seen, routed := []Value{v}, map[Value]bool{v: true}, map[Ref]bool{}
	need := func(next Value) {
		if !seen[next] {
			seen[next] = true
			work = append(work, next)
		}
	}
	for i := 0; i < len(work) && len(found) < maxSources; i++ {
		for _, origin := range fl.LocalOrigins(work[i]) {
			if found = append(found, origin); stop != nil && stop(origin) {
				continue
			}
			fl.inputs(origin, need)
			chosen := origin.Op() == summary.Const || origin.Op() == summary.Zero
			for at := range origin.Route() {
				if at.Instr().Op == summary.Lookup {
					need(at.Arg(1).Whole())
				}
				if chosen && !routed[at] {
					routed[at] = true
					choosers(at, need)
				}
			}
		}
	}
	return found
}

// choosers visits the conditions under which an instruction passes a constant on.
func choosers(at Ref, need func(Value)) {
	switch at.Instr().Op {
	case summary.If, summary.Switch:
		need(at.Arg(0).Whole())
	case summary.Jump, summary.Return, summary.Store, summary.MapUpdate:
	default:
		return
	}
	for _, guard := range at.Guards() {
		if !guard.TestsError() || guard.Cond().Arg(0).comesFromDiscovery() {
			need(guard.Cond().Whole())
		}
	}
}

// comesFromDiscovery reports whether an error is straight from a call whose failure is an answer.
func (r Ref) comesFromDiscovery() bool {
	if r.Instr().Op == summary.Extract {
		r = r.Arg(0)
	}
	return r.Role() == library.DiscoverOne || r.Role() == library.MapKind || r.Role() == library.Request
}

// inputs visits the values that an origin is computed from.
func (fl *Flow) inputs(origin Origin, need func(Value)) {
	switch in := origin.Instr(); {
	case origin.IsUnset(), in.Op == summary.Param:
	case in.Op == summary.Alloc:
		need(origin.Select(Deref))
	case in.Op == summary.Make:
		need(origin.Select(Elem))
		need(origin.Select(Key))
	case in.Op == summary.Next:
		need(origin.Arg(0).Arg(0).Whole())
	case in.Op == summary.Closure || in.Op == summary.FuncRef:
		for _, frame := range fl.Callbacks(origin.place(), origin.Value, Handed).Frames {
			for _, exit := range frame.Func.Returns() {
				for _, result := range frame.At(exit).Args() {
					need(result.Whole())
				}
			}
		}
	default:
		for i, arg := range origin.Args() {
			t := arg.Instr().Type
			isService := i == 0 && in.Op == summary.Invoke && !t.Is(summary.Object|summary.Error) || i == 0 && origin.isRemote()
			if !isService && !t.Is(summary.Context) {
				need(arg.Whole())
			}
		}
	}
}

func (o Origin) isRemote() bool {
	return slices.Contains([]library.Role{library.Request, library.DiscoverAll, library.DiscoverGroups, library.DiscoverOne, library.MapKind}, o.Role())
}

// place returns an instruction in a block that stands for the origin, which may itself be in none.
func (o Origin) place() Ref {
	if o.Instr().Block < 0 {
		return o.Frame.At(o.Frame.Func.Blocks[0].Start)
	}
	return o.Ref
}
