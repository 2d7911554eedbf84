package progress

import (
	"slices"
	"time"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
)

// BareDelay is a delay that is a number with no unit, and so counts nanoseconds.
type BareDelay struct {
	// At is the requeue, or the call that passes the number down to it.
	At code.Step
	// Number is 0 if it comes from Field of an API type.
	Number int64
	Field  string
	// InPlace is set when the requeue itself states the number.
	InPlace bool
}

// BareDelays lists such delays of a requeue.
func (r *Reconcile) BareDelays(requeue controllers.Requeue) (delays []BareDelay) {
	origins := r.LocalOrigins(requeue.After.Whole())
	// RequeueAfter: r.Interval
	if everywhere := r.Origins(requeue.After.Whole()); code.Every(everywhere, isBareNumber) {
		origins = everywhere
	}
	for _, origin := range origins {
		delay := BareDelay{At: requeue.At, Field: r.smallField(origin)}
		if isBareNumber(origin) {
			delay.Number, delay.InPlace = origin.Instr().Int, origin.Ref == requeue.After
			if requeue.At.Frame.Within(origin.Frame) && origin.Frame.Within(r.Top) {
				delay.At = requeue.At.Chain(origin.Frame)[0]
			}
		}
		if delay.Number > 0 || delay.Field != "" {
			delays = append(delays, delay)
		}
	}
	return delays
}

func isBareNumber(origin flow.Origin) bool {
	in := origin.Instr()
	hasUnit := in.Owner != ""
	return in.Op == summary.Const && !hasUnit && in.Int > 0 && in.Int < int64(time.Millisecond)
}

// smallField names the field of an API type that a value is read from, if it is too small to hold a
// useful number of nanoseconds: time.Duration(widget.Spec.IntervalSeconds)
func (r *Reconcile) smallField(origin flow.Origin) string {
	for at := range origin.Route() {
		in, held := at.Instr(), at.Type()
		if in.Op != summary.FieldAddr && in.Op != summary.FieldValue || !r.IsAPIType(in.Owner) {
			continue
		}
		for held.Class == summary.Pointer {
			held = held.Elem
		}
		if slices.Contains([]string{"int32", "uint32", "int"}, held.Name) {
			return in.Name
		}
	}
	return ""
}

// sharedRequeues lists the uses of package-level Results that have a delay: return later, nil
func (r *Reconcile) sharedRequeues() []controllers.Requeue {
	type key struct{ *Reconcile }
	return code.Memo(r.Code, key{r}, func() (requeues []controllers.Requeue) {
		for _, frame := range r.Tree.Frames {
			for index := range frame.Func.Instrs {
				at := frame.At(index)
				if in := at.Instr(); in.Op != summary.Load || !isResult(in.Type) ||
					at.Arg(0).Instr().Op != summary.Global {
					continue
				}
				delays := r.Origins(at.Select(flow.Field("RequeueAfter")))
				if len(delays) == 1 && delays[0].Op() == summary.Const && at.IsLive() && frame.Blocks(r.Top) {
					requeues = append(requeues, controllers.Requeue{At: at, After: delays[0].Ref})
				}
			}
		}
		return requeues
	})
}
