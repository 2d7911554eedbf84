package serving

import (
	"fmt"
	"maps"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Reply is what a probe is assumed to give.
type Reply struct {
	reason  string
	hasData bool
	// isBare is set when the data lists no resource.
	isBare bool
}

// The replies, apart from NotServed.
var (
	Served = Reply{hasData: true}
	// WithoutResources is a group version that is served, but lacks what is looked for.
	WithoutResources = Reply{hasData: true, isBare: true}
	Outage           = Reply{reason: library.Unavailable}
	// Partial is the result of a call over all groups when one of them fails.
	Partial = Reply{reason: library.GroupsFailed, hasData: true}
)

// Outages lists the ways in which a probe can fail without an answer.
func Outages(call code.Step) []Reply {
	if call.Role() == library.MapKind {
		return []Reply{Outage, {reason: library.GroupsFailed}}
	}
	return []Reply{Outage}
}

// IsError reports whether the reply is an error.
func (r Reply) IsError() bool { return r.reason != "" }

// IsNoMatch reports whether the reply is that of a mapper which does not know a kind.
func (r Reply) IsNoMatch() bool { return r.reason == library.NoMatch }

// NotServed returns the reply of a cluster that lacks what a probe asks for.
func (m *Questions) NotServed(call code.Step) Reply {
	return Reply{reason: m.Discovery.AbsenceError(call)}
}

// Reaction is what a function does with a reply.
type Reaction struct {
	// Recorded is set when the error is stored or sent anywhere.
	Recorded bool
	// AsksAggregator is set when it goes on to look for the APIService, which tells a failing API from an absent one.
	AsksAggregator bool
	// Gap is unknown if not all paths were followed.
	Gap question.Answer

	outcomes []eval.Outcome
	// effects holds its results, stores and requests, as far as they are constant.
	effects map[string]bool
	cut     bool
}

// React follows the code from a probe until top returns.
func (m *Questions) React(call code.Step, top *code.Frame, assumed Reply) *Reaction {
	type key struct {
		call    code.Step
		top     *code.Frame
		assumed Reply
	}
	return code.Memo(m.Code, key{call, top, assumed}, func() *Reaction { return m.react(call, top, assumed) })
}

func (m *Questions) react(call flow.Ref, top *flow.Frame, assumed Reply) *Reaction {
	r := &Reaction{effects: map[string]bool{}}
	start := m.Machine.Begin(eval.Query{
		Smooth: true,
		// Only the functions that the reply can reach tell one reaction from another.
		Enter: func(_ *eval.State, callee *flow.Frame, args []*eval.Val, usual bool) bool {
			return usual && (slices.ContainsFunc(args, isInjected) || !m.MakesManyRequests(callee.Func))
		},
		Call: func(s *eval.State, c *eval.Call) {
			switch {
			case c.At != call:
				r.called(s, c)
				r.AsksAggregator = r.AsksAggregator || c.Role == library.Request && m.Requests.KindsOf(c.At).Has(apiService)
			case c.Role != library.Request:
				if c.Results = m.replyOf(call, assumed); assumed.isBare {
					s.Store(m.Machine.Pointer(discovered, 0), eval.Nil)
				}
			case assumed.reason != "":
				c.Fail = m.Machine.Error(assumed.reason)
			case !assumed.hasData: // an empty list
				if c.Results = m.replyOf(call, assumed); c.Style == library.RuntimeClient {
					s.Store(c.Object(), eval.Nil)
				}
			}
		},
		Change: func(_ *eval.State, at flow.Ref, address, value *eval.Val) {
			if !isScratch(at, address) {
				r.note("store "+address.Name, value)
			}
		},
	})
	r.outcomes = m.Machine.Resume(start, call, top)
	r.cut = m.Machine.Cut
	if gap, ok := m.Machine.Unfinished(); ok {
		r.Gap = question.Unknown(gap.At, gap.Reason)
	}
	for _, outcome := range r.outcomes {
		r.effects["return "+constants(outcome.Results)] = true
	}
	return r
}

var apiService = kinds.Kind{Name: "APIService"}

// isScratch reports whether a change is to a local variable, or to the arguments of a variadic call.
func isScratch(change flow.Ref, address *eval.Val) bool {
	if owner, _ := address.Owner(); owner.Op != eval.Cell || owner.Name != "" || change.Instr().Op != summary.Store {
		return false
	}
	op := change.Arg(0).Instr().Op
	return op == summary.Alloc || op == summary.IndexAddr
}

const discovered = "discovered"

func (m *Questions) replyOf(call flow.Ref, assumed Reply) (results []*eval.Val) {
	for _, t := range call.Instr().Type.Results() {
		result := eval.Nil
		switch {
		case t.IsError() && assumed.reason != "":
			result = m.Machine.Error(assumed.reason)
		case t.IsError() || !assumed.hasData:
		case t.Class == summary.Slice:
			result = m.Machine.ListOf(m.Machine.Pointer(discovered, 0))
		default:
			result = m.Machine.Pointer(discovered, 0)
		}
		results = append(results, result)
	}
	return results
}

func (r *Reaction) called(s *eval.State, c *eval.Call) {
	in := c.At.Instr()
	switch {
	case c.Role == library.Request, c.Reaches != 0, in.Op == summary.Send, library.Holds(in.Name), c.Role == library.Sleep, c.Role == library.SetCondition,
		c.Role == library.Owns, c.Role == library.Watches, c.Role == library.Watch, c.Role == library.Complete, c.Role == library.IndexField:
		r.note(in.Name, c.Args...)
	case isAssertion(c):
		s.End()
	}
}

// isAssertion reports whether the call gives an error to a library's Must, CheckErr or the like.
func isAssertion(c *eval.Call) bool {
	in := c.At.Instr()
	return c.Role == library.None && in.Op == summary.Call && c.At.Frame.Func.Callee(c.At.Index) == nil &&
		len(c.Args) == 1 && c.Args[0].Op == eval.Err && len(in.Type.Results()) == 0
}

func (r *Reaction) note(effect string, values ...*eval.Val) {
	r.effects[effect+" "+constants(values)] = true
	r.Recorded = r.Recorded || slices.ContainsFunc(values, isInjected)
}

func isInjected(v *eval.Val) bool { return v.Is(eval.Injected) }

func constants(values []*eval.Val) (text string) {
	for _, value := range values {
		switch value = value.Unboxed(); value.Op {
		case eval.Zero, eval.Const:
			text += fmt.Sprintf("%q%d,", value.Name, value.Int)
		case eval.With:
			text += value.Name + "{" + constants([]*eval.Val{value.Y, value.X}) + "},"
		default:
			text += "?,"
		}
	}
	return text
}

func (r *Reaction) all(test func(eval.Outcome) bool) bool {
	return !slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool { return !test(o) })
}

func fails(o eval.Outcome) bool { return o.IsSet(o.Err()) }

// IsComplete reports whether every path was followed.
func (r *Reaction) IsComplete() bool { return !r.cut }

// Exits reports whether the process ends.
func (r *Reaction) Exits() bool { return len(r.outcomes) == 0 }

// Fails reports whether the function certainly returns an error, or never returns.
func (r *Reaction) Fails() bool { return !r.cut && r.all(fails) }

// MayFail reports whether some path returns an error.
func (r *Reaction) MayFail() bool { return slices.ContainsFunc(r.outcomes, fails) }

// PassesOn reports whether the caller can learn of the failure.
func (r *Reaction) PassesOn() bool {
	return r.all(fails) || slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool {
		return slices.ContainsFunc(o.Results, isInjected)
	})
}

// Equals reports whether two reactions certainly have the same results and effects.
func (r *Reaction) Equals(other *Reaction) bool {
	return !r.cut && !other.cut && maps.Equal(r.effects, other.effects)
}

// MayReturnAs reports whether two reactions can give the same results.
func (r *Reaction) MayReturnAs(other *Reaction) bool {
	return slices.ContainsFunc(r.outcomes, func(a eval.Outcome) bool {
		return slices.ContainsFunc(other.outcomes, func(b eval.Outcome) bool { return constants(a.Results) == constants(b.Results) })
	})
}

// RequeuesUnlike reports whether the function asks for a requeue, and leaves out a return that it takes in the usual reaction.
func (r *Reaction) RequeuesUnlike(usual *Reaction) bool {
	requeues := func(o eval.Outcome) bool {
		return len(o.Results) > 0 && o.Return.Arg(0).Instr().Type.Named == library.Result && o.Results[0].Op == eval.With
	}
	return !r.cut && r.all(requeues) && slices.ContainsFunc(usual.outcomes, func(other eval.Outcome) bool {
		return r.all(func(o eval.Outcome) bool { return o.Return != other.Return })
	})
}

// ReturnsNothing reports whether the function was to fetch or build something, and gives nil instead.
func (r *Reaction) ReturnsNothing() bool {
	return r.all(func(o eval.Outcome) bool {
		if len(o.Results) == 0 || o.Results[0] != eval.Nil {
			return false
		}
		class := o.Return.Arg(0).Instr().Type.Class
		return class == summary.Pointer || class == summary.Signature
	})
}

// HandsOnData reports whether a failing function may return what it has found beside its error.
func (r *Reaction) HandsOnData() bool {
	isData := func(v *eval.Val) bool { return v.Op != eval.Zero && v.Op != eval.Const && v.Op != eval.With }
	return slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool {
		return slices.ContainsFunc(o.Results[:len(o.Results)-1], isData)
	})
}

// Callers lists the frames that wait for a call, the innermost first.
func Callers(call code.Step) (frames []*code.Frame) {
	for frame := call.Frame; frame != nil; frame = frame.Caller.Frame {
		if frames = append(frames, frame); frame.Entry > flow.Callback {
			break
		}
	}
	return frames
}

// IsCallback reports whether a library runs the frame, and so gets its results.
func IsCallback(frame *code.Frame) bool { return frame.Entry == flow.Callback }

// ExpectsError reports whether a function on the way to an instruction, or one that it calls
// directly, knows the error type of that reason.
func ExpectsError(at flow.Ref, reason string) bool {
	isIt := func(t *summary.Type) bool { return library.Detail(t.Named, library.ErrorType) == reason }
	names := func(in summary.Instr) bool { return isIt(in.Type) || slices.ContainsFunc(in.Types, isIt) }
	return slices.ContainsFunc(at.Chain(nil), func(call flow.Ref) bool {
		f := call.Frame.Func
		return slices.ContainsFunc(f.Instrs, names) || slices.ContainsFunc(f.Notable, func(index int) bool {
			callee := f.Callee(index)
			return callee != nil && f.Instrs[index].Type.Class == summary.Bool && slices.ContainsFunc(callee.Instrs, names)
		})
	})
}

// IsOnlyHint reports whether a Get only asks if an object exists, and its function has the same
// results and effects whether it does, does not, or the Get fails.
func (m *Questions) IsOnlyHint(read code.Step) bool {
	isGet := read.Library().Verb == "get"
	if !isGet || !m.Discovery.IgnoresContent(read) || !m.Discovery.ReasonsTested(read)[library.NotFound] {
		return false
	}
	found := m.React(read, read.Frame, Served)
	return code.Every([]Reply{Outage, {reason: library.NotFound}}, func(assumed Reply) bool {
		r := m.React(read, read.Frame, assumed)
		return !r.Recorded && !r.PassesOn() && r.Equals(found)
	})
}
