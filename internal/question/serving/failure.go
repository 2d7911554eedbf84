// Package serving asks what a program makes of the answers of discovery.
package serving

import (
	"fmt"
	"maps"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// maxProbeLevels is how many callers of a probe are asked what they make of its failure.
const maxProbeLevels = 6

// reply is what a discovery call is assumed to give.
type reply struct {
	reason  string
	hasData bool
	// isBare is set when the data lists no resource.
	isBare bool
}

var (
	served  = reply{hasData: true}
	outage  = reply{reason: library.Unavailable}
	partial = reply{reason: library.GroupsFailed, hasData: true}
	bare    = reply{hasData: true, isBare: true}
)

func notServed(call flow.Ref) reply {
	switch call.Role() {
	case library.DiscoverOne, library.Request:
		// A helper that answers with a truth value has turned NotFound into false already.
		if call.Instr().Type.Results()[0].Class == summary.Bool {
			return reply{}
		}
		return reply{reason: library.NotFound}
	case library.MapKind:
		return reply{reason: library.NoMatch}
	}
	return reply{}
}

// reaction is what a function does with a reply.
type reaction struct {
	outcomes []eval.Outcome
	// effects holds its results, stores and requests, as far as they are constant.
	effects map[string]bool
	// recorded is set when the error is stored or sent anywhere.
	recorded, cut bool
}

// react evaluates from a discovery call until top returns.
func (m *Questions) react(call flow.Ref, top *flow.Frame, assumed reply) *reaction {
	r := &reaction{effects: map[string]bool{}}
	start := m.Machine.Begin(eval.Query{
		Smooth: true,
		Call: func(s *eval.State, c *eval.Call) {
			switch {
			case c.At != call:
				r.called(s, c)
			case c.Role != library.Request:
				if c.Results = m.replyOf(call, assumed); assumed.isBare {
					s.Store(m.Machine.Pointer(discovered, 0), eval.Nil)
				}
			case assumed.reason != "":
				c.Fail = m.Machine.Error(assumed.reason)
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
	for _, outcome := range r.outcomes {
		r.effects["return "+constants(outcome.Results)] = true
	}
	return r
}

// isScratch reports whether a change is to a local variable, or to the arguments of a variadic call.
func isScratch(change flow.Ref, address *eval.Val) bool {
	if owner, _ := address.Owner(); owner.Op != eval.Cell || owner.Name != "" || change.Instr().Op != summary.Store {
		return false
	}
	op := change.Arg(0).Instr().Op
	return op == summary.Alloc || op == summary.IndexAddr
}

const discovered = "discovered"

func (m *Questions) replyOf(call flow.Ref, assumed reply) (results []*eval.Val) {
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

func (r *reaction) called(s *eval.State, c *eval.Call) {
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

func (r *reaction) note(effect string, values ...*eval.Val) {
	r.effects[effect+" "+constants(values)] = true
	r.recorded = r.recorded || slices.ContainsFunc(values, isInjected)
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

func (r *reaction) all(test func(eval.Outcome) bool) bool {
	return !slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool { return !test(o) })
}

func fails(o eval.Outcome) bool { return o.IsSet(o.Err()) }

// passesOn reports whether the caller can learn of the failure.
func (r *reaction) passesOn() bool {
	return r.all(fails) || slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool { return slices.ContainsFunc(o.Results, isInjected) })
}

func (r *reaction) equals(other *reaction) bool {
	return !r.cut && !other.cut && maps.Equal(r.effects, other.effects)
}

// callers lists the frames that wait for a call, the innermost first.
func callers(call flow.Ref) (frames []*flow.Frame) {
	for frame := call.Frame; frame != nil && len(frames) < maxProbeLevels; frame = frame.Caller.Frame {
		if frames = append(frames, frame); frame.Entry > flow.Callback {
			break
		}
	}
	return frames
}

// absorber returns the innermost function that keeps a failure from its caller, if there is one.
func (m *Questions) absorber(call flow.Ref, failure reply) (*flow.Frame, *reaction) {
	for _, frame := range callers(call) {
		switch r := m.react(call, frame, failure); {
		case r.cut, r.recorded && !frame.Func.IsLiteral(), len(r.outcomes) == 0:
			return nil, nil
		case !r.passesOn() && !r.recorded:
			return frame, r
		}
	}
	return nil, nil
}

// stopsWork reports whether the absorber or a caller of it fails, exits or requeues because of the failure.
func (m *Questions) stopsWork(call flow.Ref, absorber *flow.Frame, failure reply) bool {
	frames := callers(call)
	return slices.ContainsFunc(frames[slices.Index(frames, absorber):], func(frame *flow.Frame) bool {
		r := m.react(call, frame, failure)
		if r.cut {
			return false
		}
		return r.all(fails) || r.all(asksAgain) && slices.ContainsFunc(m.react(call, frame, served).outcomes, func(usual eval.Outcome) bool {
			return r.all(func(o eval.Outcome) bool { return o.Return != usual.Return })
		})
	})
}

func asksAgain(o eval.Outcome) bool {
	return len(o.Results) > 0 && o.Return.Arg(0).Instr().Type.Named == library.Result && o.Results[0].Op == eval.With
}

// returnsNothing reports whether the function was to fetch or build something, and gives nil instead.
func returnsNothing(o eval.Outcome) bool {
	if len(o.Results) == 0 || o.Results[0] != eval.Nil {
		return false
	}
	class := o.Return.Arg(0).Instr().Type.Class
	return class == summary.Pointer || class == summary.Signature
}

// TakesFailureForAbsence returns the function that does the same when the probe fails as when the
// API is not served, and carries on. It returns nil if there is none.
func (m *Questions) TakesFailureForAbsence(probe *discovery.Probe) *flow.Frame {
	call := probe.At
	frame, failed := m.absorber(call, outage)
	if frame == nil || !m.asksIfServed(probe, frame) || probe.IsAwaited() {
		return nil
	}
	// Code that takes an empty list for a failure has an answer for "not served" that was not seen.
	if absent := notServed(call); absent.reason == "" && m.react(call, call.Frame, absent).all(fails) && frame != call.Frame {
		return nil
	}
	if frame != call.Frame && failed.all(returnsNothing) {
		return nil
	}
	if !failed.equals(m.react(call, frame, notServed(call))) || m.stopsWork(call, frame, outage) || m.assumesServed(call, frame, failed) {
		return nil
	}
	// A call that leaves no trace either way is no question, but its answer may be in a variable.
	if failed.equals(m.react(call, frame, served)) && !choosesValue(probe, frame) {
		return nil
	}
	return frame
}

// assumesServed reports whether a function that searches a group's resources gives up on a miss, but not on a failure.
func (m *Questions) assumesServed(call flow.Ref, within *flow.Frame, failed *reaction) bool {
	if call.Role() != library.DiscoverOne {
		return false
	}
	missed := m.react(call, within, bare)
	return !missed.equals(failed) && !missed.equals(m.react(call, within, served)) &&
		!slices.ContainsFunc(missed.outcomes, func(miss eval.Outcome) bool {
			return slices.ContainsFunc(failed.outcomes, func(o eval.Outcome) bool { return constants(o.Results) == constants(miss.Results) })
		})
}

// asksIfServed tells a probe from a call that is made for its data, or to see if the server is up.
func (m *Questions) asksIfServed(p *discovery.Probe, within *flow.Frame) bool {
	data, _ := code.Results(p.At)
	switch role := p.At.Role(); {
	case slices.Equal(p.Asks.Groups, []string{""}):
		return false
	case role != library.DiscoverAll && role != library.DiscoverGroups:
		if discovery.IsOnlyCounted(data) || !p.Asks.Empty() && !p.Asks.Open {
			return true
		}
	}
	return slices.ContainsFunc(p.Uses, func(u *flow.Use) bool {
		if !u.Against.Valid() || u.Kept || !u.At.Frame.Within(within) {
			return false
		}
		isVerdict := u.At.Frame == within && u.At.Instr().Op == summary.Return && u.At.Arg(0).Instr().Type.Class == summary.Bool
		return isVerdict || !m.Discovery.APIsNamed(u.Against).Empty()
	})
}

// choosesValue reports whether the function turns the answer into a truth value of its own, and goes by that.
func choosesValue(p *discovery.Probe, within *flow.Frame) bool {
	return slices.ContainsFunc(p.Uses, func(u *flow.Use) bool {
		return u.At.Frame == within && (u.At.Instr().Op == summary.Phi && u.At.Instr().Type.Class == summary.Bool || u.Place != flow.Place{})
	})
}

// FailsForAnyGroup reports whether the failure of a single group makes the code give up on all that a
// call over all groups has found.
func (m *Questions) FailsForAnyGroup(call flow.Ref) bool {
	for _, frame := range callers(call) {
		r := m.react(call, frame, partial)
		if r.cut || !r.all(fails) {
			return false
		}
		handsOnData := slices.ContainsFunc(r.outcomes, func(o eval.Outcome) bool {
			return slices.ContainsFunc(o.Results[:len(o.Results)-1], func(v *eval.Val) bool { return v.Op != eval.Zero && v.Op != eval.Const && v.Op != eval.With })
		})
		if !handsOnData && !r.recorded && frame.Entry != flow.Callback {
			return !m.react(call, frame, served).all(fails)
		}
	}
	return false
}

// OverlooksFailedGroups returns the function that searches a partial result as if it were whole,
// and the APIs that it may so take for absent. It returns nil if there is none.
func (m *Questions) OverlooksFailedGroups(call flow.Ref) (*flow.Frame, []string) {
	data, _ := code.Results(call)
	// A group that fails stays in the list of groups; only its resources are missing.
	resources := slices.DeleteFunc(data, func(v flow.Ref) bool { return !library.ListsResources(v.Instr().Type) })
	probe := m.Discovery.ProbeOf(call, discovery.APIs{}, resources)
	if len(probe.About.AddOns()) == 0 || probe.IsAwaited() {
		return nil, nil
	}
	frame, failed := m.absorber(call, partial)
	if frame == nil || !failed.equals(m.react(call, frame, served)) {
		return nil, nil
	}
	wanted := m.searchedFor(probe, frame).AddOns()
	if len(wanted) == 0 || m.heedsFailedGroups(frame.Func) {
		return nil, nil
	}
	// Where a miss is an error, so is the failure of a wanted group.
	searcher := frame
	for _, use := range probe.Uses {
		if use.IsComparison() && searcher.Within(use.At.Frame) {
			searcher = use.At.Frame
			break
		}
	}
	if slices.ContainsFunc(m.react(call, searcher, partial).outcomes, fails) {
		return nil, nil
	}
	return frame, wanted
}

// searchedFor returns the APIs that are looked for in the lists of resources, or in a set that a function
// makes of them. What else its callers compare its result with, they filter by.
func (m *Questions) searchedFor(probe *discovery.Probe, within *flow.Frame) (apis discovery.APIs) {
	handsOnLists := slices.ContainsFunc(probe.Uses, func(u *flow.Use) bool {
		return u.At.Frame == within && u.At.Instr().Op == summary.Return && library.ListsResources(u.From.At.Instr().Type)
	})
	for _, use := range probe.Uses {
		if !use.IsComparison() {
			continue
		}
		named := m.Discovery.APIsNamed(use.Against)
		isFixedKey := use.At.Instr().Op == summary.Lookup && use.Against.Ref == use.At.Arg(1) && !named.Open
		if handsOnLists || isFixedKey || use.At.Frame.Within(within) {
			apis.Merge(named)
		}
	}
	return apis
}

// heedsFailedGroups reports whether the function does more with the list of failed groups than log it.
func (m *Questions) heedsFailedGroups(f *program.Func) bool {
	var lists []flow.Ref
	for function := range m.Reachable(f) {
		for i := range function.Instrs {
			if library.ListsFailedGroups(&function.Instrs[i]) {
				lists = append(lists, m.Root(function).At(i))
			}
		}
	}
	return slices.ContainsFunc(lists, func(list flow.Ref) bool {
		return slices.ContainsFunc(m.Follow(flow.Spread{Limit: discovery.MaxAnswerUses, Choices: true, Passes: discovery.PassesAnswer}, list), func(u *flow.Use) bool {
			switch in := u.At.Instr(); in.Op {
			case summary.Return, summary.MapUpdate:
				return true
			case summary.Store:
				return u.Holder.Instr().Op != summary.IndexAddr && (u.Holder.Instr().Op != summary.Alloc || u.At.Arg(1).Instr().Type.Class == summary.Bool)
			case summary.Phi:
				return in.Type.Class == summary.Bool || in.Type.IsError()
			}
			return u.Place != flow.Place{} || u.Decides() && u.At.IsCheck()
		})
	})
}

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
func (m *Questions) IsOnlyHint(read flow.Ref) bool {
	f := read.Frame.Func
	if read.Role() != library.Request || read.Library().Verb != "get" || read.Subject().Instr().Op != summary.Box {
		return false
	}
	object := read.Subject().Arg(0)
	asksIfMissing := slices.ContainsFunc(f.Uses(read.Index), func(use int) bool { return f.Library(use).Role == library.TestError })
	if object.Instr().Op != summary.Alloc || !asksIfMissing || len(f.Uses(read.Subject().Index)) > 1 ||
		slices.ContainsFunc(f.Uses(object.Index), func(use int) bool { return use != read.Subject().Index && !f.Precedes(use, read.Index) }) {
		return false
	}
	found := m.react(read, read.Frame, served)
	return code.Every([]reply{outage, notServed(read)}, func(assumed reply) bool {
		r := m.react(read, read.Frame, assumed)
		return !r.recorded && !r.passesOn() && r.equals(found)
	})
}
