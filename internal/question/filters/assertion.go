package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// maxPassedDepth is how many calls deep a callback's argument is followed.
const maxPassedDepth = 5

// Assertions lists the type assertions and type switches on what third-party code passes to a
// callback, also in the functions that it is passed on to. accept judges the fields that lead from
// the parameter to the value.
func (m *Questions) Assertions(parameter flow.Ref, accept func(fields []string) bool) (found []flow.Ref) {
	var search func(frame *flow.Frame)
	search = func(frame *flow.Frame) {
		for index := range frame.Func.Instrs {
			switch at := frame.At(index); {
			case at.Instr().Op == summary.Assert || at.Instr().Op == summary.TypeSwitch:
				if fields, ok := m.PartOf(at.Arg(0), parameter); ok && accept(fields) && at.IsLive() {
					found = append(found, at)
				}
			case at.Instr().IsCall() && at.Role() == library.None && frame.Depth-parameter.Frame.Depth < maxPassedDepth && m.isPassed(at, parameter):
				for _, callee := range m.Callees(at).Frames {
					search(callee)
				}
			}
		}
	}
	search(parameter.Frame)
	return found
}

func (m *Questions) isPassed(call, parameter flow.Ref) bool {
	return slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool {
		if t := arg.Instr().Type; !t.Abstract() && library.EventOf(t) == "" || t.Is(summary.Context) {
			return false
		}
		_, ok := m.PartOf(arg, parameter)
		return ok
	})
}

// PartOf returns the fields that lead from a parameter to a value, if it can be nothing else.
func (m *Questions) PartOf(value, parameter flow.Ref) (fields []string, ok bool) {
	origins := m.LocalOrigins(value.Whole())
	if len(origins) != 1 || origins[0].Ref != parameter {
		return nil, false
	}
	return origins[0].Path.Fields(), true
}

// Panics reports whether the instruction is an assertion without the comma-ok form.
func Panics(assertion flow.Ref) bool {
	return assertion.Instr().Op == summary.Assert && assertion.Instr().Int == 0
}
