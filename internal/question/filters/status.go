package filters

import (
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// NeedsStatus asks whether some event passes a watch with a status and is rejected with none, all else being
// equal. The witness is the first test of the status on the way, and field is what that tests.
func (m *Questions) NeedsStatus(
	w *controllers.Watch, kind kinds.Kind, eventType string,
) (field string, _ question.Answer) {
	machine := m.Machine
	status := machine.Symbol("status", eval.Injected)
	note := func(s *eval.State, at code.Step, cond *eval.Val) {
		if len(s.Notes()) > 0 || !cond.Is(eval.Injected) {
			return
		}
		cond.Mentions(func(part *eval.Val) bool {
			if part.Op == eval.Part && part.X == status {
				s.Remember(eval.Note{Topic: part.Name, At: at})
			}
			return len(s.Notes()) > 0
		})
	}
	j := m.newJudge(eval.Query{
		Branch: func(s *eval.State, at code.Step, cond *eval.Val, _ bool) { note(s, at, cond) },
		Return: func(s *eval.State, at code.Step, results []*eval.Val) {
			if len(results) == 1 && at.Arg(0).Type().Class == summary.Bool {
				note(s, at, results[0])
			}
		},
	})
	with := func(status *eval.Val) Event {
		object := func(name string) *eval.Val {
			content := progress.About(m.Operator).Content(name, progress.Object{})
			content = machine.Set(content, machine.Pointer(name+" generation", 0), progress.PathOf("Generation")...)
			return machine.Set(content, status, library.StatusField)
		}
		return Event{eventType, kind, object("old"), object("new")}
	}
	// A predicate that is not known, and must pass as well, cannot let an empty status through.
	const doubt = guessed | unknownRejected
	for _, empty := range j.verdicts(j.start, w, with(eval.Nil)) {
		if empty.pass || empty.has(doubt) {
			continue
		}
		for _, filled := range j.verdicts(empty.State, w, with(status)) {
			if filled.pass && !filled.has(doubt) && len(filled.Notes()) > 0 {
				return filled.Notes()[0].Topic, question.Yes(filled.Notes()[0].At)
			}
		}
	}
	if machine.Cut {
		return "", unfollowed(w)
	}
	return "", question.No
}
