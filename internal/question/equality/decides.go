package equality

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// DecidesWrite asks whether a write depends on the outcome of a comparison, there or in a caller.
func (m *Questions) DecidesWrite(c Comparison) question.Answer {
	return m.decides(c.At, m.writes, map[flow.Ref]bool{})
}

// DecidesAction is DecidesWrite for any call that may fail, such as one to a cloud's API.
func (m *Questions) DecidesAction(c Comparison) question.Answer {
	return m.decides(c.At, func(at flow.Ref) bool {
		return m.writes(at) || at.Instr().IsCall() && at.Role() == library.None && at.Instr().Type.IsError()
	}, map[flow.Ref]bool{})
}

func (m *Questions) decides(outcome flow.Ref, counts func(flow.Ref) bool, seen map[flow.Ref]bool) question.Answer {
	if seen[outcome] {
		return question.No
	}
	seen[outcome] = true
	depends := func(value flow.Ref) bool {
		return parts.DependsOn(value, func(input flow.Ref) bool { return input == outcome })
	}
	isDecided := func(at flow.Ref) bool {
		return slices.ContainsFunc(at.Guards(), func(guard flow.Guard) bool { return !guard.TestsError() && depends(guard.Cond()) })
	}
	function := outcome.Frame.Func
	for _, index := range function.Notable {
		if at := outcome.Frame.At(index); counts(at) && isDecided(at) {
			return question.Yes(at)
		}
	}
	// *changed = true
	for at := range parts.Instructions(outcome.Frame) {
		if at.Instr().Op != summary.Store || at.Arg(1).Instr().Type.Class != summary.Bool || !isDecided(at) {
			continue
		}
		for _, flag := range m.variablesAt(at.Arg(0), map[flow.Ref]bool{}) {
			if answer := m.decides(flag, counts, seen); answer.IsYes() {
				return answer
			}
		}
	}
	isReturned := slices.ContainsFunc(function.Returns(), func(index int) bool {
		exit := outcome.Frame.At(index)
		return slices.ContainsFunc(exit.Args(), func(result flow.Ref) bool {
			return mayTellChange(result.Instr().Type) && (depends(result) || isDecided(exit))
		})
	})
	if isReturned {
		for _, site := range slices.Concat(m.Calls(function), m.Invokes(function)) {
			if answer := m.decides(m.RootRef(site), counts, seen); answer.IsYes() {
				return answer
			}
		}
	}
	return question.No
}

// mayTellChange reports whether a result of the type may say that something has changed, or what.
func mayTellChange(t *summary.Type) bool {
	return t.Class == summary.Bool || t.Class == summary.String || t.Class == summary.Slice && t.Elem.Class == summary.String
}

// variablesAt lists the variables that an address is, in its own function or in a caller.
func (m *Questions) variablesAt(address flow.Ref, seen map[flow.Ref]bool) (variables []flow.Ref) {
	if seen[address] {
		return nil
	}
	seen[address] = true
	switch address.Instr().Op {
	case summary.Alloc:
		return []flow.Ref{address}
	case summary.Param:
		for _, site := range m.Calls(address.Frame.Func) {
			variables = append(variables, m.variablesAt(m.RootRef(site).Arg(address.Index), seen)...)
		}
	}
	return variables
}

func (m *Questions) writes(at flow.Ref) bool {
	if call := at.Library(); call.Role == library.Request || call.Role == library.CreateOrUpdate {
		return !call.IsRead()
	}
	function := at.Frame.Func
	if callee := function.Callee(at.Index); callee != nil {
		return m.Reaches(callee)&program.Writes != 0
	}
	var frames []*flow.Frame
	if at.Role() == library.Retry || at.Role() == library.Poll {
		frames = m.Callbacks(at, at.Arg(at.Library().Func).Whole(), flow.Callback).Frames
	} else if at.Instr().IsCall() {
		frames = m.Callees(at).Frames
	}
	return slices.ContainsFunc(frames, func(frame *flow.Frame) bool { return m.Reaches(frame.Func)&program.Writes != 0 })
}
