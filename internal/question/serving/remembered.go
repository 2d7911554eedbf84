package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/summary"
)

// isRemembered reports whether a probe is skipped for good once it has given an answer, whichever that is:
//
//	if served, ok := c.known[group]; ok { return served }
//	c.known[group] = ask(group)
func (m *Questions) isRemembered(probe *discovery.Probe) bool {
	for _, step := range probe.At.Chain(nil) {
		for guard := range step.Dominating() {
			if place, ok := m.presenceTested(guard.Cond()); ok && m.isFilledOnce(place, step, probe) {
				return true
			}
		}
	}
	return false
}

// presenceTested returns the field or global of which a condition asks whether it has been filled.
func (m *Questions) presenceTested(cond code.Step) (place flow.Place, ok bool) {
	var holder code.Step
	switch in := cond.Instr(); {
	case in.Op == summary.Extract && in.Int == 1 && len(cond.Arg(0).Instr().Args) == 2:
		holder = cond.Arg(0).Arg(0) // _, ok := c.known[group], or a sync.Map's Load
	case in.Op == summary.BinOp && cond.Arg(1).Instr().Op == summary.Zero && cond.Arg(0).Instr().Type.Refers():
		holder = cond.Arg(0) // c.served != nil
	case in.Op == summary.Load:
		holder = cond // c.asked
	default:
		return place, false
	}
	place = m.PlaceOf(holder)
	return place, place != flow.Place{}
}

// isFilledOnce reports whether the place lives as long as the process, is filled after the step whatever
// the answer, and is changed nowhere else.
func (m *Questions) isFilledOnce(place flow.Place, step code.Step, probe *discovery.Probe) (filled bool) {
	function := step.Frame.Func
	if function.Own&program.Clock != 0 || place.Owner != "" && m.isMadeInReconcile(place.Owner) {
		return false
	}
	isAnswer := func(at code.Step) bool {
		return slices.ContainsFunc(probe.Uses, func(use *flow.Use) bool { return use.At.Site() == at.Site() && !use.Kept })
	}
	for _, mention := range m.Mentioned(place) {
		for _, change := range changesOf(mention) {
			in := change.Instr()
			switch {
			case change.Frame.Func.IsInit(), in.Op == summary.Store && change.Arg(1).Instr().Op == summary.Make && change.Frame.Func == function:
			case change.Frame.Func != function, in.Op == summary.Builtin:
				return false
			case in.Op == summary.Store && change.Arg(1).Instr().Type.Class == summary.Bool && change.Arg(1).Instr().Op != summary.Const:
				return false // c.found = ask(), which is asked again until it holds
			default:
				filled = filled || !slices.ContainsFunc(change.Guards(), func(guard flow.Guard) bool {
					return guard.Always && !guard.TestsError() && isAnswer(guard.Branch)
				})
			}
		}
	}
	return filled
}

// changesOf lists the instructions that store to an address, or change the map or holder there.
func changesOf(address code.Step) (changes []code.Step) {
	for _, user := range code.Users(address) {
		switch in := user.Instr(); {
		case in.Op == summary.Load:
			changes = append(changes, changesOf(user)...)
		case user.Arg(0) != address:
		case in.Op == summary.Store, in.Op == summary.MapUpdate, in.Op == summary.Builtin && in.Name != "len":
			changes = append(changes, user)
		case in.Op == summary.Call && (library.Holds(in.Name) || len(in.Type.Results()) == 0):
			changes = append(changes, user)
		}
	}
	return changes
}

func (m *Questions) isMadeInReconcile(named string) bool {
	return code.AnyInstr(m.Controllers.InReconciles(), func(_ *program.Func, in *summary.Instr) bool {
		return in.Op == summary.Alloc && in.Type.Named == named
	})
}
