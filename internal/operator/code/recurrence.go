package code

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// RunsOnce reports whether a binary certainly comes to an instruction only while it starts, or under sync.Once.
func (m *Code) RunsOnce(at flow.Ref) bool {
	for parked := false; ; {
		caller := at.Frame.Caller
		parked = parked || parksAfter(at)
		switch {
		case isInEndlessLoop(at):
			return false
		case !caller.Valid():
			return m.IsStart(at.Frame.Func)
		case caller.Role() == library.Once:
			return true
		case isRepeated(at.Frame) && (!parked || caller.Role() != library.Periodic):
			return false
		}
		at, parked = caller, parked && at.Frame.Entry == flow.Called
	}
}

// IsStart reports whether a function is an initialiser, or main.
func (m *Code) IsStart(f *program.Func) bool {
	return f.IsInit() || f.Name == m.Program.Root.Path+".main"
}

// parksAfter reports whether the function goes on to wait for the end of its context.
func parksAfter(at flow.Ref) bool {
	function := at.Frame.Func
	return slices.ContainsFunc(function.Notable, func(index int) bool {
		wait := at.Frame.At(index)
		return wait.Instr().Op == summary.Recv && wait.Arg(0).Role() == library.Done && function.Dominates(at.Index, index)
	})
}

// isRepeated reports whether third-party code may run the frame at any later time.
func isRepeated(frame *flow.Frame) bool {
	call := frame.Caller.Library()
	isEndless := call.Role == library.Periodic || call.Role == library.Poll && !call.Bound
	// A framework that is given an interface keeps it, and calls it whenever it is asked to.
	isServed := frame.Caller.Instr().Op == summary.Invoke && frame.Caller.Frame.Func.Pkg.Dependency && !frame.Func.Pkg.Dependency
	return isEndless || isServed || frame.Entry == flow.Handed && !library.RunsOnce(HandedTo(frame))
}

// HandedTo names the third-party struct or interface that the frame's function was put in.
func HandedTo(frame *flow.Frame) string {
	if frame.Caller.Instr().Op == summary.Store {
		return frame.Caller.Arg(0).Instr().Owner
	}
	return frame.Caller.Instr().Type.Named
}

func isInEndlessLoop(at flow.Ref) bool {
	function := at.Frame.Func
	return slices.ContainsFunc(function.Graph().LoopsAround(int(at.Instr().Block)), func(loop program.Loop) bool {
		return !at.Frame.At(function.Blocks[loop.Header].End - 1).CountsRounds()
	})
}

// Pauses reports whether a loop sleeps or waits for a channel between its rounds.
func Pauses(function *program.Func, loop program.Loop) bool {
	return slices.ContainsFunc(function.Notable, func(index int) bool {
		in := &function.Instrs[index]
		waits := in.Op == summary.Recv || in.Op == summary.Select || function.Library(index).Role == library.Sleep
		return waits && loop.Contains(int(in.Block))
	})
}

// OnTimers returns the functions that run again and again by the clock.
func (m *Code) OnTimers() map[*program.Func]bool {
	type key struct{}
	return Memo(m, key{}, func() map[*program.Func]bool {
		var roots []*program.Func
		for _, pkg := range m.Packages {
			for _, f := range pkg.Funcs {
				if f.Own&program.Waits != 0 && !m.IsReconcile(f) && hasTimer(f) {
					roots = append(roots, f)
				}
			}
		}
		return m.Reachable(roots...)
	})
}

func hasTimer(f *program.Func) bool {
	for index := range f.Instrs {
		switch call := f.Library(index); call.Role {
		case library.Periodic, library.Tick:
			return true
		case library.Poll:
			if !call.Bound {
				return true
			}
		case library.Sleep, library.After:
			if len(f.Graph().LoopsAround(int(f.Instrs[index].Block))) > 0 {
				return true
			}
		}
	}
	return false
}
