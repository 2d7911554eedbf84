package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Handover is a pass that saves a status and ends, leaving the rest to the pass that finds this status.
type Handover struct {
	// Saved is the status write, and Next a step that only the next pass takes.
	Saved, Next code.Step
}

// wrote marks a path that has written something other than its status.
const wrote = 1

// HandsOver asks whether a pass over a new object, from one of the primary's Reads on, can end idle
// with a status that makes the next pass go further. Paths with a write that wakes accepts are left out.
func (r *Reconcile) HandsOver(read code.Step, wakes func(Work) bool) (Handover, question.Answer) {
	statuses := []*eval.Val{eval.Nil}
	for i := 0; i < len(statuses); i++ {
		handover, answer, requeued := r.handsOverFrom(read, statuses[i], wakes)
		if !answer.IsNo() {
			return handover, answer
		}
		statuses = code.Unique(append(statuses, requeued...))
	}
	return Handover{}, question.No
}

// handsOverFrom is HandsOver for one pass. It also lists the phases with which that pass asks for the next.
func (r *Reconcile) handsOverFrom(
	read code.Step, status *eval.Val, wakes func(Work) bool,
) (_ Handover, _ question.Answer, requeued []*eval.Val) {
	const topic = "saved"
	content := r.Machine.Set(r.Content("object", Object{}), status, library.StatusField)
	first := r.ifFinds(read, content, nil, eval.Query{Call: func(s *eval.State, call *eval.Call) {
		for _, work := range r.workOf(call) {
			switch isOwnStatus := (work.Status || work.Helper) && work.At == call.At && r.IsOnPrimary(work); {
			case !work.Writes:
			case isOwnStatus:
				s.Remember(eval.Note{Topic: topic, At: call.At, Value: s.Load(call.Object(), library.StatusField)})
			case work.Status || wakes(work):
				s.End()
			default:
				s.Marks |= wrote
			}
		}
	}}, nil)
	for _, o := range first.Outcomes {
		saved, ok := o.Note(nil, topic)
		if ok && r.certainlyRequeues(o) && isPhase(saved.Value) {
			requeued = append(requeued, saved.Value)
		}
		if !ok || !r.IsIdle(o) || saved.Value == status {
			continue
		}
		left := r.Machine.Set(content, r.withConditionsListed(saved.Value), library.StatusField)
		if next := r.advance(read, left, first, o); next.Valid() {
			if complete := first.Complete(); !complete.IsYes() {
				return Handover{}, complete, nil
			}
			return Handover{saved.At, next}, question.Yes(saved.At), nil
		}
	}
	return Handover{}, question.No, requeued
}

// isPhase reports whether a status is one text and nothing else.
func isPhase(status *eval.Val) bool {
	return status.Op == eval.With && status.X == eval.Nil && status.Y.Op == eval.Const && status.Y.Name != ""
}

// advance returns a step that every pass takes which finds what the first one left, and that the first cannot take.
func (r *Reconcile) advance(
	read code.Step, content *eval.Val, first *Continuation, ended eval.Outcome,
) (next code.Step) {
	reach := func(s *eval.State, at code.Step) {
		s.End()
		if !next.Valid() {
			next = at
		}
	}
	second := r.ifFinds(read, content, ended.Facts(), eval.Query{
		// After a first pass that made something, other writes may only keep that up to date.
		Call: func(s *eval.State, call *eval.Call) {
			r.findCondition(s, call)
			isNew := func(work Work) bool { return work.Writes && !work.Status && !first.Does(work) }
			if at := slices.IndexFunc(r.workOf(call), isNew); at >= 0 && ended.Marks&wrote == 0 {
				reach(s, r.workOf(call)[at].At)
			}
		},
		// w.Status.Phase = "Ready"
		Change: func(s *eval.State, at code.Step, address, value *eval.Val) {
			edit, ok := editOf(at, address, value)
			if !ok || edit.Part != library.StatusField || value.Op != eval.Const || first.Makes(edit) {
				return
			}
			if old := s.Load(address); old.Op == eval.Const && old != value && value.Name != "" {
				reach(s, at)
			}
		},
	}, nil)
	if second.cut || slices.ContainsFunc(second.Outcomes, r.IsIdle) {
		return code.Step{}
	}
	return next
}

// withConditionsListed returns a status with a plain list in place of conditions that were set in an empty one.
func (r *Reconcile) withConditionsListed(status *eval.Val) *eval.Val {
	names, _ := status.Parts()
	for _, name := range names {
		var conditions []*eval.Val
		list := r.Machine.Select(status, name)
		for ; list.Op == eval.Term && library.Lookup(list.Name).Role == library.SetCondition; list = list.X {
			conditions = append(conditions, list.Y)
		}
		if list == eval.Nil && len(conditions) > 0 {
			status = r.Machine.Set(status, r.Machine.ListOf(conditions...), name)
		}
	}
	return status
}

// findCondition answers a search for a condition that such a list has.
func (r *Reconcile) findCondition(s *eval.State, call *eval.Call) {
	if call.Role != library.FindCondition || call.At.Type().Class != summary.Pointer {
		return
	}
	conditions, _ := call.Args[0].Items()
	for _, condition := range conditions {
		if r.Machine.Select(condition, "Type") == call.Args[1] && call.Results == nil {
			call.Results = []*eval.Val{r.Machine.Pointer("condition "+call.Args[1].Name, 0)}
			s.Store(call.Results[0], condition)
		}
	}
}
