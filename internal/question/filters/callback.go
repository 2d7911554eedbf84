package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// Callback is a predicate's or a handler's function of one watch.
type Callback struct {
	Watch *controllers.Watch
	// Object is the parameter that holds the event or its object.
	Object code.Step
	// Event is the type of event that the function decides on. It is empty for one that only maps it to requests.
	Event string
}

// CallbacksOf lists the first-party functions that a watch runs.
func (m *Questions) CallbacksOf(w *controllers.Watch) (callbacks []Callback) {
	add := func(event string, frames []*code.Frame) {
		for _, frame := range frames {
			if parameter, ok := controllers.EventParameter(frame); ok {
				callbacks = append(callbacks, Callback{w, parameter, event})
			}
		}
	}
	for _, event := range controllers.EventTypes {
		for _, leaf := range m.Controllers.Filter(w).Leaves() {
			add(event, m.Controllers.Functions(leaf, event).Frames)
		}
		for _, frame := range m.Controllers.InformerHandlers(w, event).Frames {
			for _, parameter := range informerParameters(frame) {
				callbacks = append(callbacks, Callback{w, parameter, event})
			}
		}
	}
	add("", m.Controllers.HandlerFunctions(w))
	return callbacks
}

// MayFollowOwners reports whether a watch may reconcile an object's owners: its handler is not the project's own
// code, or that looks at owner references.
func (m *Questions) MayFollowOwners(w *controllers.Watch) bool {
	var handlers []*program.Func
	for _, frame := range m.Controllers.HandlerFunctions(w) {
		handlers = append(handlers, frame.Func)
	}
	return len(handlers) == 0 || code.AnyInstr(m.Reachable(handlers...), func(_ *program.Func, in *summary.Instr) bool {
		return in.Type.Named == library.OwnerReference || in.Type.Elem != nil && in.Type.Elem.Named == library.OwnerReference
	})
}

// DoesNothing reports whether a handler, given an object of a kind, certainly returns no request and has no effect.
func (m *Questions) DoesNothing(handler Callback, kind kinds.Kind) bool {
	j, event := &judge{Questions: m}, m.AnyEvent("Update", kind)
	object := j.boxed(m.Machine.Pointer("object", 0), event)
	if library.EventOf(handler.Object.Type()) != "" {
		whole := m.Machine.Symbol("event", 0)
		for _, field := range []string{"Object", oldSide, newSide} {
			whole = m.Machine.Set(whole, object, field)
		}
		object = whole
	}
	effects, outcomes := m.effects(handler.Object, object, nil)
	return len(effects) == 0 && !m.Machine.Cut && code.Every(outcomes, func(o eval.Outcome) bool {
		return !slices.ContainsFunc(o.Results, func(result *eval.Val) bool { return result != eval.Nil })
	})
}

// effects runs a callback on an argument, and lists the steps that may have an effect beyond it.
func (m *Questions) effects(parameter code.Step, arg *eval.Val, onCall func(*eval.Call)) ([]code.Step, []eval.Outcome) {
	var steps []code.Step
	s := m.Machine.Begin(eval.Query{
		Smooth: true, Steps: progress.ContinuationSteps,
		Tracks: func(v *eval.Val) bool { return v == arg.Unboxed() },
		Call: func(_ *eval.State, call *eval.Call) {
			if onCall != nil {
				onCall(call)
			}
			isUnknown := call.Role == library.None && !call.Inert && !library.Has(call.At.Instr().Name, library.Lock)
			isWrite := call.Role == library.Request && !call.IsRead()
			if call.Fail == nil && (isUnknown || isWrite || call.Role == library.Enqueue) {
				steps = append(steps, call.At)
			}
		},
		Change: func(_ *eval.State, at code.Step, address, _ *eval.Val) {
			if !m.Machine.IsLocal(address) {
				steps = append(steps, at)
			}
		},
	})
	outcomes := m.Machine.Run(s, parameter.Frame, append(make([]*eval.Val, parameter.Index), arg)...)
	return steps, outcomes
}

// KindTests lists the comparisons of the Kind field of a callback's object with a name.
func (m *Questions) KindTests(callback Callback) (tests []code.Step) {
	steps := m.stepsGiven(callback.Object, callback.Object.Frame)
	if slices.ContainsFunc(steps, func(at code.Step) bool { return at.Role() == library.SetKind }) {
		return nil
	}
	isKind := func(origin flow.Origin) bool {
		fields := origin.Path.Fields()
		if len(fields) == 0 || fields[len(fields)-1] != "Kind" {
			return false
		}
		if origin.Ref == callback.Object { // widget.Kind
			return slices.Contains(fields, library.TypeField) && !slices.Contains(fields, library.SpecField)
		}
		// obj.GetObjectKind().GroupVersionKind().Kind
		if !origin.Instr().IsCall() || len(origin.Args()) != 1 || !library.Has(origin.Instr().Name, library.KindOf) {
			return false
		}
		way, ok := m.partOf(origin.Arg(0), callback.Object)
		return ok && !slices.Contains(way, library.SpecField)
	}
	for _, at := range steps {
		in := at.Instr()
		isComparison := in.Op == summary.Switch || in.Op == summary.BinOp && (in.Name == "==" || in.Name == "!=")
		if !isComparison || at.Arg(0).Type().Class != summary.String || !at.Frame.Func.Matters(at.Index) {
			continue
		}
		// A test for the empty Kind shows that the author knows.
		if slices.ContainsFunc(at.Args(), func(arg code.Step) bool { return arg.Instr().Op == summary.Zero }) {
			if code.Every(m.LocalOrigins(at.Arg(0).Whole()), isKind) {
				return nil
			}
			continue
		}
		readsKind := func(arg code.Step) bool { return code.Every(m.LocalOrigins(arg.Whole()), isKind) }
		if slices.ContainsFunc(at.Args(), readsKind) && !code.Every(at.Args(), readsKind) {
			tests = append(tests, at)
		}
	}
	return tests
}
