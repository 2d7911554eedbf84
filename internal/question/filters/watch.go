package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// IsFiltered reports whether a watch has code that may keep an event from the queue.
func IsFiltered(w *controllers.Watch) bool { return len(w.Predicates) > 0 || w.FromInformer }

// SoleOption returns the option that gives a watch on one fixed kind all its predicates, if there is one.
func SoleOption(w *controllers.Watch) code.Step {
	if len(w.Predicates) != 1 || !w.Object.Valid() || w.Object.Instr().Op != summary.Box ||
		w.Object.Arg(0).Type().Abstract() {
		return code.Step{}
	}
	for _, use := range code.Users(w.Predicates[0].Ref) {
		if use.Role() == library.WithPredicates && use.Frame == w.At.Frame {
			return use
		}
	}
	return code.Step{}
}

func (m *Questions) verdicts(w *controllers.Watch, event Event) []verdict {
	j := m.newJudge(eval.Query{})
	return j.verdicts(j.start, w, event)
}

func unfollowed(w *controllers.Watch) question.Answer {
	return question.Unknown(w.At, "the filter of this watch could not be followed")
}

// Drops asks whether a watch filters out an event, whatever its object and the settings. The witness is the
// place that rejects it. A predicate that is not known changes the answer only if it can let the event through.
func (m *Questions) Drops(w *controllers.Watch, event Event) question.Answer {
	verdicts := m.verdicts(w, event)
	passes := func(v verdict) bool { return v.pass }
	switch {
	case slices.ContainsFunc(verdicts, func(v verdict) bool { return v.pass && !v.has(unknownPassed) }):
		return question.No
	case m.Machine.Cut, len(verdicts) == 0, slices.ContainsFunc(verdicts, passes):
		return unfollowed(w)
	}
	known := slices.IndexFunc(verdicts, func(v verdict) bool { return !v.has(unknownRejected) })
	return question.Yes(verdicts[max(known, 0)].at)
}

// Passes asks whether a watch lets an event through, at least for some objects and settings.
func (m *Questions) Passes(w *controllers.Watch, event Event) question.Answer {
	verdicts := m.verdicts(w, event)
	switch {
	case slices.ContainsFunc(verdicts, func(v verdict) bool { return v.pass && !v.has(unknown|guessed) }):
		return question.Yes(w.At)
	case m.Machine.Cut, slices.ContainsFunc(verdicts, func(v verdict) bool { return v.pass }):
		return unfollowed(w)
	}
	return question.No
}

// PassesChange asks whether a watch passes an update of one field as readily as a change of the spec.
// A filter that only selects objects does; one that lets the update through for a few marked objects does not.
func (m *Questions) PassesChange(w *controllers.Watch, kind kinds.Kind, field []string) question.Answer {
	refusals := func(event Event) int {
		return len(slices.DeleteFunc(m.verdicts(w, event), func(v verdict) bool { return v.pass }))
	}
	event := m.Update(kind)
	event.Old = m.Machine.Set(event.Old, m.Machine.Number(1), field...)
	event.New = m.Machine.Set(event.New, m.Machine.Number(2), field...)
	if passes := m.Passes(w, event); !passes.IsYes() {
		return passes
	}
	return question.Whether(refusals(event) <= refusals(m.Update(kind, library.SpecField)))
}

// RejectsCreates asks whether a watch is written to reject every create, whatever it is given.
func (m *Questions) RejectsCreates(w *controllers.Watch, kind kinds.Kind) question.Answer {
	if w.FromInformer {
		if handlers := m.Controllers.InformerHandlers(w, "Create"); handlers.Open || len(handlers.Frames) > 0 {
			return question.No
		}
		return question.Yes(w.At)
	}
	for _, leaf := range m.Controllers.Filter(w).Leaves() {
		if code.Every(m.Controllers.Functions(leaf, "Create").Frames, m.onlyRejects) {
			return m.Drops(w, m.AnyEvent("Create", kind))
		}
	}
	return question.No
}

func (m *Questions) onlyRejects(predicate *code.Frame) bool {
	// A predicate may do the work itself, or hand it to a queue of its own.
	acts := m.Reaches(predicate.Func)&(program.Requeues|program.Requests) != 0
	return !acts && code.Every(predicate.Func.Returns(), func(exit int) bool {
		return len(m.Origins(predicate.At(exit).Arg(0).Whole())) == 0
	})
}

// IsResynced reports whether the manager's SyncPeriod soon brings back each of a controller's objects.
// Only a binary can tell.
func (m *Questions) IsResynced(c *controllers.Controller) bool {
	type key struct{ *controllers.Controller }
	return code.Memo(m.Code, key{c}, func() bool {
		kind, known := c.Primary()
		if !known || !m.IsBinary() {
			return false
		}
		resync := m.Update(kind)
		resync.New = resync.Old
		return slices.ContainsFunc(c.Primaries(), func(w *controllers.Watch) bool {
			manager := m.Controllers.WatchManager(c, w)
			return manager != nil && manager.ResyncsSoon(kind) && !m.Passes(w, resync).IsNo()
		})
	})
}
