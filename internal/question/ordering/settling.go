package ordering

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// KeepsOldOrder reports whether the function of a loop over a map also goes through the stored list,
// as one does that adds only the entries which are missing from it.
func (m *Questions) KeepsOldOrder(source Source, arrival Arrival) bool {
	seen := map[flow.Ref]bool{}
	var isStored func(list flow.Ref) bool
	isStored = func(list flow.Ref) bool {
		if list.Instr().Op != summary.Param || seen[list] {
			part := parts.Local(list)
			return parts.Spell(part.Path) == arrival.Path && part.Root.Instr().Op != summary.Call
		}
		seen[list] = true
		return slices.ContainsFunc(m.Calls(list.Frame.Func), func(call code.Site) bool {
			return isStored(m.RootRef(call).Arg(list.Index))
		})
	}
	for at := range parts.Instructions(source.At.Frame) {
		if at.Instr().Op == summary.IndexAddr && len(at.Loops()) > 0 && isStored(at.Arg(0)) {
			return true
		}
	}
	return false
}

// IsTransition reports whether a controller takes the order only at some point in an object's life, or in its own.
func (m *Questions) IsTransition(c *controllers.Controller, source Source, arrival Arrival) bool {
	decides := func(guard flow.Guard) bool { return isLatch(guard) || arrival.InStatus() && testsStatus(guard) }
	isReached := func(function *program.Func) bool { return m.reachedBy(c)[function] }
	return m.isAlwaysUnder(source.At, decides, isReached) || m.isAlwaysUnder(arrival.step, decides, isReached)
}

// causesNoWrite reports whether nothing compares the order, and it is sent only in a Create or when something
// else has changed.
func (t *trail) causesNoWrite() bool {
	if t.compared || !t.created && len(t.updates) == 0 {
		return false
	}
	return !slices.ContainsFunc(t.updates, func(update flow.Ref) bool {
		return !t.isAlwaysUnder(update, t.seeksChange, func(*program.Func) bool { return true })
	})
}

// seeksChange reports whether a branch goes by a comparison, or by a flag that the code has worked out.
func (m *Questions) seeksChange(guard flow.Guard) bool {
	switch cond := guard.Cond(); cond.Instr().Op {
	case summary.Phi, summary.Param:
		return cond.Instr().Type.Class == summary.Bool
	case summary.Call: // if !sameListeners(stored, wanted)
		args := cond.Args()
		return len(args) > 1 && cond.Arg(-1).Instr().Type == args[len(args)-2].Instr().Type
	}
	return false
}

// isAlwaysUnder reports whether a guard that passes the test lies on every way to a step through the functions that count.
func (m *Questions) isAlwaysUnder(step flow.Ref, test func(flow.Guard) bool, counts func(*program.Func) bool) bool {
	known := map[*program.Func]bool{}
	var isUnder func(at flow.Ref) bool
	isUnder = func(at flow.Ref) bool {
		if slices.ContainsFunc(at.Guards(), test) {
			return true
		}
		function := at.Frame.Func
		if _, ok := known[function]; !ok {
			known[function] = false // what a recursive call sees
			sites := slices.Concat(m.Calls(function), m.Invokes(function), m.Mentions(function))
			sites = slices.DeleteFunc(sites, func(site code.Site) bool { return !counts(site.Func) })
			if len(sites) == 0 { // it stands in a table
				sites = slices.DeleteFunc(slices.Clone(m.ValueCalls(function)), func(site code.Site) bool { return !counts(site.Func) })
			}
			known[function] = code.Every(sites, func(site code.Site) bool { return isUnder(m.RootRef(site)) })
		}
		return known[function]
	}
	return isUnder(step)
}

// isLatch reports whether a branch is taken for one value of a field, which its function then changes:
//
//	if !r.migrated { ...; r.migrated = true }
func isLatch(guard flow.Guard) bool {
	value, constant, ok := parts.Pinned(guard)
	if !ok || value.Instr().Op != summary.Load {
		return false
	}
	for at := range parts.Instructions(value.Frame) {
		setsField := at.Instr().Op == summary.Store && parts.Local(at.Arg(0)) == parts.Local(value)
		if setsField && at.Arg(1).Instr().Op == summary.Const && at.Arg(1) != constant {
			return true
		}
	}
	return false
}

// testsStatus reports whether a branch goes by what a status says, as against whether it has changed.
func testsStatus(guard flow.Guard) bool {
	if guard.IsLoopTest() || guard.TestsError() || guard.Cond().Role() == library.Equal {
		return false
	}
	return parts.DependsOn(guard.Cond(), func(input flow.Ref) bool {
		part := parts.Local(input)
		// The items of a list have statuses of their own.
		return part.InStatus() && len(input.Loops()) == 0
	})
}
