package deadwatch

import (
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/filters"
)

// callback is a predicate's or a handler's function, with its assertions on the event's object.
type callback struct {
	filters.Callback
	assertions []filters.Assertion
}

// suitsWatch reports whether one of the assertions may succeed for what the watch delivers.
func (c callback) suitsWatch() bool {
	return slices.ContainsFunc(c.assertions, func(a filters.Assertion) bool { return a.MayHoldFor(c.Watch.Kinds) })
}

func checkCallbacks(pass *check.Pass, c *controllers.Controller) {
	events := filters.About(pass.Operator)
	var callbacks []callback
	for _, w := range c.Watches {
		if w.Role == controllers.Channel {
			continue
		}
		for _, cb := range events.CallbacksOf(w) {
			callbacks = append(callbacks, callback{cb, events.Assertions(cb.Object)})
		}
	}
	for _, cb := range callbacks {
		kind, ok := cb.Watch.Kinds.One()
		if !ok {
			continue
		}
		if len(cb.assertions) > 0 && !cb.suitsWatch() {
			checkAssertion(pass, cb, kind, callbacks)
		}
		if kind.Form == kinds.Typed {
			checkKindTests(pass, cb, kind)
		}
	}
}

func checkAssertion(pass *check.Pass, cb callback, kind kinds.Kind, all []callback) {
	events, frame := filters.About(pass.Operator), cb.Object.Frame
	servesAnother := slices.ContainsFunc(all, func(other callback) bool {
		return other.Object.Frame.Func == frame.Func && other.suitsWatch()
	})
	assertion, effect := cb.assertions[0], "so its events are dropped"
	switch {
	case assertion.Panics() && assertion.IsCertainIn(frame) && isReached(pass, cb, kind):
		effect = "so it panics on the first event"
	// The builder needs a primary kind, also if only the events of the others are wanted.
	case servesAnother && (cb.Event == "" || cb.Watch.Primary || !dropsEverything(events, cb.Watch, kind)),
		cb.Event == "" && !events.DoesNothing(cb.Callback, kind),
		cb.Event != "" && !events.Drops(cb.Watch, events.AnyEvent(cb.Event, kind)).IsYes():
		return
	}
	pass.Report(assertion.Step, assertion.Asserted().Named,
		"this asserts %s, but the watch delivers %s %s objects, %s; "+
			"assert the type that is watched", code.TypeName(assertion.Asserted()), kind.Form, kind.Name, effect).
		Note(cb.Watch.At, "the watch is set up here").
		Via(assertion.Step, frame)
}

func dropsEverything(events *filters.Questions, w *controllers.Watch, kind kinds.Kind) bool {
	return code.Every(controllers.EventTypes, func(event string) bool {
		return events.Drops(w, events.AnyEvent(event, kind)).IsYes()
	})
}

// isReached reports whether no other predicate may keep the watch's events from the callback.
func isReached(pass *check.Pass, cb callback, kind kinds.Kind) bool {
	if cb.Event != "" {
		return len(pass.Controllers.Filter(cb.Watch).Leaves()) <= 1
	}
	events := filters.About(pass.Operator)
	return slices.ContainsFunc([]string{"Create", "Update"}, func(event string) bool {
		return events.Passes(cb.Watch, events.AnyEvent(event, kind)).IsYes()
	})
}

func checkKindTests(pass *check.Pass, cb callback, kind kinds.Kind) {
	for _, test := range filters.About(pass.Operator).KindTests(cb.Callback) {
		finding := pass.Report(test, "Kind", "this tests the Kind of a typed %s, which an event leaves empty, so it "+
			"never matches; assert the Go type instead", kind.Name).
			Note(cb.Watch.At, "the watch is set up here").
			Via(test, cb.Object.Frame)
		finding.Severity = check.Warning
	}
}
