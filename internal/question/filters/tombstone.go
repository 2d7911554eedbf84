package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

func opensTombstones(at code.Step) bool { return library.Has(at.Instr().Name, library.OpensTombstones) }

// GetsTombstones reports whether every filter before a delete handler is written to let some tombstones through.
func (m *Questions) GetsTombstones(handler controllers.DeleteHandler) bool {
	return !slices.ContainsFunc(handler.Filters, func(filter flow.Callees) bool {
		return filter.Open || !code.Every(filter.Frames, m.passesTombstones)
	})
}

func (m *Questions) passesTombstones(filter *code.Frame) bool {
	object := filter.At(filter.Func.Params - 1)
	if !slices.ContainsFunc(m.Assertions(object), Assertion.HoldsForTombstone) {
		return false
	}
	_, outcomes := m.effects(object, m.Machine.Boxed(m.Machine.Pointer("tombstone", 0), tombstoneType), nil)
	return slices.ContainsFunc(outcomes, func(o eval.Outcome) bool { return o.Results[0] != eval.Nil })
}

// IsScreened reports whether an assertion runs only if some function has approved of a delete handler's object.
func (m *Questions) IsScreened(object code.Step, assertion Assertion) bool {
	approvesAll := func(origin flow.Origin) bool { return opensTombstones(origin.Ref) }
	return slices.ContainsFunc(assertion.GuardsFrom(object.Frame), func(guard flow.Guard) bool {
		return slices.ContainsFunc(m.LocalSources(guard.Cond().Whole(), approvesAll), func(source flow.Origin) bool {
			return source.Ref == object
		})
	})
}

// Skip is work that a delete handler does for an object and leaves out for a tombstone.
type Skip struct {
	// Test is the assertion or the call that the tombstone fails.
	Test, Work code.Step
}

// SkipsTombstone asks whether a delete handler, given its parameter, leaves out work for a tombstone and does
// nothing with it instead.
func (m *Questions) SkipsTombstone(object code.Step) (Skip, question.Answer) {
	assertions := m.Assertions(object)
	steps := m.stepsGiven(object, object.Frame)
	if slices.ContainsFunc(assertions, Assertion.HoldsForTombstone) || slices.ContainsFunc(steps, opensTombstones) {
		return Skip{}, question.No
	}
	var skip Skip
	tombstone := m.Machine.Boxed(m.Machine.Pointer("tombstone", 0), tombstoneType)
	for _, assertion := range slices.Backward(assertions) {
		// The evaluator cannot tell that a tombstone lacks an interface's methods. Nil fails the same tests.
		if skip.Test = assertion.Step; assertion.tests((*summary.Type).Abstract) {
			tombstone = eval.Nil
		}
	}
	isHandedOn := false
	done, _ := m.effects(object, tombstone, func(call *eval.Call) {
		switch isGiven := slices.Contains(call.Args, tombstone); {
		case isGiven && library.Has(call.At.Instr().Name, library.RejectsTombstones):
			skip.Test, call.Fail = call.At, m.Machine.Error(library.OtherReason)
		case call.Role == library.Enqueue, isGiven && call.Role == library.None && !call.Inert:
			isHandedOn = true
		}
	})
	if isHandedOn || !skip.Test.Valid() {
		return Skip{}, question.No
	}
	if m.Machine.Cut {
		return Skip{}, question.Unknown(skip.Test, "the delete handler could not be followed to its end")
	}
	usual, _ := m.effects(object, m.Machine.Pointer("object", 0), nil)
	if slices.ContainsFunc(done, func(at code.Step) bool { return !slices.Contains(usual, at) }) {
		return Skip{}, question.No
	}
	for _, work := range slices.Backward(usual) {
		// The answer of a call that is only asked something leads to the effect, if there is one.
		if isAsked := len(code.Users(work)) > 0 && work.Role() == library.None; !isAsked &&
			!slices.Contains(done, work) {
			skip.Work = work
			return skip, question.Yes(skip.Test)
		}
	}
	return Skip{}, question.No
}

var tombstoneType = &summary.Type{Name: library.Tombstone, Named: library.Tombstone, Class: summary.Struct}
