package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/question"
)

// IsIdle reports whether the reconcile certainly ends with no error and no requeue.
func (r *Reconcile) IsIdle(o eval.Outcome) bool { return isZero(o.State, o.Err()) && !r.mayRequeue(o) }

func (r *Reconcile) mayRequeue(o eval.Outcome) bool {
	for i, result := range o.Results {
		if !o.Return.Arg(i).Type().IsError() && !isZero(o.State, r.withoutPriority(result)) {
			return true
		}
	}
	return o.Marks&enqueued != 0
}

func (r *Reconcile) certainlyRequeues(o eval.Outcome) bool {
	return o.Marks&enqueued != 0 || r.asksForRequeue(o.State, o.Return, o.Results)
}

// withoutPriority leaves out of a Result the field that only ranks a requeue.
func (r *Reconcile) withoutPriority(result *eval.Val) *eval.Val {
	if result.Op != eval.With {
		return result
	}
	return r.Machine.Set(result, eval.Nil, "Priority")
}

func isZero(s *eval.State, v *eval.Val) bool {
	zero, known := s.IsZero(v)
	return zero && known
}

// MayEndIdle asks whether some path ends with no error and no requeue. The witness is its return.
func (c *Continuation) MayEndIdle() question.Answer {
	if at := slices.IndexFunc(c.Outcomes, c.r.IsIdle); at >= 0 {
		return question.Yes(c.Outcomes[at].Return)
	}
	return c.noIfComplete()
}

// MayStop reports whether some path is not known to end with an error or a delay.
func (c *Continuation) MayStop() bool {
	return slices.ContainsFunc(c.Outcomes, func(o eval.Outcome) bool {
		hasDelay := slices.ContainsFunc(o.Results, func(result *eval.Val) bool {
			return o.IsSet(c.r.Machine.Select(result, "RequeueAfter"))
		})
		return !o.IsSet(o.Err()) && !hasDelay && o.Marks&enqueued == 0
	})
}

// noIfComplete is the answer when no path that was followed has what is asked for.
func (c *Continuation) noIfComplete() question.Answer {
	if complete := c.Complete(); complete.IsUnknown() {
		return complete
	}
	return question.No
}

// EndsIdle asks whether every path does.
func (c *Continuation) EndsIdle() question.Answer {
	return c.idleUnless(func(o eval.Outcome) bool { return !c.r.IsIdle(o) })
}

// NeverRetries asks whether every path does on which nothing else goes wrong.
func (c *Continuation) NeverRetries() question.Answer {
	return c.idleUnless(func(o eval.Outcome) bool { return c.r.mayRequeue(o) || o.Err().Is(eval.Injected) })
}

func (c *Continuation) idleUnless(retries func(eval.Outcome) bool) question.Answer {
	if slices.ContainsFunc(c.Outcomes, retries) {
		return question.No
	}
	if complete := c.Complete(); !complete.IsYes() {
		return complete
	}
	return c.MayEndIdle()
}
