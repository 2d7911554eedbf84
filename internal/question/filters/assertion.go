package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Assertion is a type assertion or a type switch on the object of an event.
type Assertion struct{ code.Step }

// Assertions lists those on what third-party code passes to a callback, also in the functions that it is passed on to.
func (m *Questions) Assertions(parameter code.Step) (found []Assertion) {
	depth := 0
	if library.EventOf(parameter.Type()) != "" {
		depth = 1 // e.Object
	}
	for _, at := range m.stepsGiven(parameter, parameter.Frame) {
		if op := at.Instr().Op; op != summary.Assert && op != summary.TypeSwitch {
			continue
		}
		if fields, ok := m.partOf(at.Arg(0), parameter); ok && len(fields) <= depth {
			found = append(found, Assertion{at})
		}
	}
	return found
}

// stepsGiven lists the steps of a frame, and of the functions to which it passes a parameter or a part of it.
func (m *Questions) stepsGiven(parameter code.Step, frame *code.Frame) (steps []code.Step) {
	for index := range frame.Func.Instrs {
		at := frame.At(index)
		if !at.IsLive() {
			continue
		}
		steps = append(steps, at)
		// go func() { ... }()
		runsClosure := at.Instr().Op == summary.CallValue && at.Arg(0).Instr().Op == summary.Closure
		if runsClosure || at.Instr().IsCall() && at.Role() == library.None && m.isPassed(at, parameter) {
			for _, callee := range m.Callees(at).Frames {
				steps = append(steps, m.stepsGiven(parameter, callee)...)
			}
		}
	}
	return steps
}

func (m *Questions) isPassed(call, parameter code.Step) bool {
	return slices.ContainsFunc(call.Args(), func(arg code.Step) bool {
		if t := arg.Instr().Type; !t.Abstract() && !t.Is(summary.Object) && library.EventOf(t) == "" ||
			t.Is(summary.Context) {
			return false
		}
		_, ok := m.partOf(arg, parameter)
		return ok
	})
}

// partOf returns the fields that lead from a parameter to a value, if it can be nothing else.
func (m *Questions) partOf(value, parameter code.Step) (fields []string, ok bool) {
	origins := slices.DeleteFunc(m.LocalOrigins(value.Whole()), func(origin flow.Origin) bool {
		return slices.ContainsFunc(slices.Collect(origin.Route()), func(at code.Step) bool {
			return at.Instr().Op == summary.Assert && Assertion{at}.IsForTombstonePointer()
		})
	})
	if len(origins) != 1 || origins[0].Ref != parameter {
		return nil, false
	}
	return origins[0].Path.Fields(), true
}

// Panics reports whether its failure panics: it has no comma-ok form, or its pointer is used with no test.
func (a Assertion) Panics() bool {
	if a.Instr().Op != summary.Assert || a.Instr().Int == 0 {
		return a.Instr().Op == summary.Assert
	}
	var uses []code.Step
	for _, result := range code.Users(a.Step) {
		uses = append(uses, code.Users(result)...)
	}
	// pod, _ := obj.(*corev1.Pod); forget(pod.Name)
	return code.Every(uses, func(use code.Step) bool { return use.Instr().Op == summary.FieldAddr })
}

// Written returns the first type that it tests for, as the source has it.
func (a Assertion) Written() *summary.Type { return a.Instr().Types[0] }

// Asserted returns the first type that it tests for, with the type arguments put in.
func (a Assertion) Asserted() *summary.Type { return a.Frame.Instantiate(a.Instr().Types[0]) }

func (a Assertion) tests(accept func(*summary.Type) bool) bool {
	return slices.ContainsFunc(a.Instr().Types, func(t *summary.Type) bool { return accept(a.Frame.Instantiate(t)) })
}

// MayHoldFor reports whether it may succeed for an object of one of the kinds.
func (a Assertion) MayHoldFor(delivered kinds.Set) bool {
	return delivered.Open || a.tests(func(t *summary.Type) bool {
		isDelivered := slices.ContainsFunc(delivered.List, func(kind kinds.Kind) bool {
			return kind.GoType() == t.Named
		})
		return isDelivered || t.Abstract() || !t.Is(summary.Object)
	})
}

// HoldsForTombstone reports whether it succeeds for a tombstone, which is passed by value.
func (a Assertion) HoldsForTombstone() bool {
	return a.tests(func(t *summary.Type) bool {
		return t.Named == library.Tombstone && t.Class == summary.Struct || t.Class == summary.Interface &&
			len(t.Methods) == 0
	})
}

// IsForTombstonePointer reports whether it tests for nothing but a pointer to a tombstone, which no informer passes.
func (a Assertion) IsForTombstonePointer() bool {
	return !a.tests(func(t *summary.Type) bool { return t.Named != library.Tombstone || t.Class != summary.Pointer })
}

// IsCertainIn reports whether every run of a callback comes to it.
func (a Assertion) IsCertainIn(callback *code.Frame) bool { return len(a.GuardsFrom(callback)) == 0 }
