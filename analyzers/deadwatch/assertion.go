package deadwatch

import (
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/summary"
)

// callback is a predicate or handler function of one watch, with its assertions on the event's object.
type callback struct {
	watch *controllers.Watch
	frame *flow.Frame
	// event is the type of event that a predicate is asked about; empty for a handler.
	event      string
	assertions []flow.Ref
}

func callbacksOf(pass *check.Pass, w *controllers.Watch) (callbacks []callback) {
	add := func(event string, frames []*flow.Frame) {
		for _, frame := range frames {
			if parameter, ok := controllers.EventParameter(frame); ok {
				assertions := filters.About(pass.Operator).Assertions(parameter, func(fields []string) bool { return len(fields) <= 1 })
				callbacks = append(callbacks, callback{w, frame, event, assertions})
			}
		}
	}
	for _, leaf := range pass.Controllers.Filter(w).Leaves() {
		for _, event := range controllers.EventTypes {
			add(event, pass.Controllers.Functions(leaf, event).Frames)
		}
	}
	add("", pass.Controllers.HandlerFunctions(w))
	return callbacks
}

// mayHold reports whether an assertion may succeed for what the callback's watch delivers.
func (c callback) mayHold(assertion flow.Ref) bool {
	return c.watch.Kinds.Open || slices.ContainsFunc(assertion.Instr().Types, func(t *summary.Type) bool {
		t = assertion.Frame.Instantiate(t)
		return t.Abstract() || !t.Is(summary.Object) || slices.ContainsFunc(c.watch.Kinds.List, func(kind kinds.Kind) bool { return kind.GoType() == t.Named })
	})
}

func checkAssertions(pass *check.Pass, c *controllers.Controller) {
	var callbacks []callback
	for _, w := range c.Watches {
		if w.Role != controllers.Channel {
			callbacks = append(callbacks, callbacksOf(pass, w)...)
		}
	}
	for _, cb := range callbacks {
		kind, ok := cb.watch.Kinds.One()
		if !ok || len(cb.assertions) == 0 || slices.ContainsFunc(cb.assertions, cb.mayHold) {
			continue
		}
		assertion, effect := cb.assertions[0], "so its events are dropped"
		switch isCertain := len(assertion.GuardsFrom(cb.frame)) == 0; {
		case filters.Panics(assertion) && isCertain && isReached(pass, cb, kind):
			effect = "so it panics on the first event"
		case servesAnother(callbacks, cb), cb.event == "" && (!isCertain || !givesUp(assertion, cb.frame)), cb.event != "" && !drops(pass, cb, kind):
			continue
		}
		asserted := assertion.Frame.Instantiate(assertion.Instr().Types[0])
		pass.Report(assertion, asserted.Named, "this asserts %s, but the watch delivers %s %s objects, %s; assert the type that is watched",
			code.TypeName(asserted), kind.Form, kind.Name, effect).
			Note(cb.watch.At, "the watch is set up here").
			Via(assertion, cb.frame)
	}
}

// servesAnother reports whether the function is shared with a watch that it does suit.
func servesAnother(callbacks []callback, cb callback) bool {
	return slices.ContainsFunc(callbacks, func(other callback) bool {
		return other.frame.Func == cb.frame.Func && slices.ContainsFunc(other.assertions, other.mayHold)
	})
}

// isReached reports whether no other predicate may keep the watch's events from the callback.
func isReached(pass *check.Pass, cb callback, kind kinds.Kind) bool {
	if cb.event == "" {
		return filters.About(pass.Operator).Passes(cb.watch, eventOf(pass, "Create", kind)) || filters.About(pass.Operator).Passes(cb.watch, eventOf(pass, "Update", kind))
	}
	return len(pass.Controllers.Filter(cb.watch).Leaves()) == 1
}

func drops(pass *check.Pass, cb callback, kind kinds.Kind) bool {
	_, dropped := filters.About(pass.Operator).Drops(cb.watch, eventOf(pass, cb.event, kind))
	return dropped
}

// givesUp reports whether the handler returns nothing at once when the assertion fails.
func givesUp(assertion flow.Ref, handler *flow.Frame) bool {
	f := handler.Func
	if assertion.Frame != handler || assertion.Instr().Op != summary.Assert {
		return false
	}
	block := f.Blocks[assertion.Instr().Block]
	branch := handler.At(block.End - 1)
	if branch.Instr().Op != summary.If || branch.Arg(0).Instr().Op != summary.Extract || branch.Arg(0).Arg(0) != assertion {
		return false
	}
	failed := f.Blocks[block.Succs[1]]
	exit := handler.At(failed.End - 1)
	return exit.Instr().Op == summary.Return && !slices.ContainsFunc(exit.Args(), isSomething) &&
		!slices.ContainsFunc(f.Notable, func(index int) bool { return failed.Start <= index && index < failed.End && len(exit.Args()) == 0 })
}

// isSomething reports whether a value may be other than nil or an empty literal.
func isSomething(value flow.Ref) bool {
	if value.Instr().Op == summary.Convert && value.Arg(0).Instr().Op == summary.Alloc {
		return len(value.Frame.Func.Uses(value.Arg(0).Index)) > 1
	}
	return value.Instr().Op != summary.Zero
}
