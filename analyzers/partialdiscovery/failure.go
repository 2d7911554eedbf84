package partialdiscovery

import (
	"slices"

	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/serving"
)

// absorber returns the innermost function that keeps a failure from its caller, if there is one.
func (j judge) absorber(call code.Step, failure serving.Reply) (*code.Frame, *serving.Reaction) {
	for _, frame := range serving.Callers(call) {
		r := j.ask.React(call, frame, failure)
		j.Undecided(r.Gap)
		switch {
		case !r.IsComplete(), r.Exits(), r.Recorded && !frame.Func.IsLiteral():
			return nil, nil
		case !r.PassesOn() && !r.Recorded:
			return frame, r
		}
	}
	return nil, nil
}

// takesFailureForAbsence returns the function that does the same when a probe fails as when the
// API is not served, and carries on. It returns nil if there is none.
func (j judge) takesFailureForAbsence(call code.Step) *code.Frame {
	for _, outage := range serving.Outages(call) {
		if frame, failed := j.absorber(call, outage); frame != nil && j.isAsIfAbsent(call, frame, failed) &&
			!j.stopsWork(call, frame, outage) {
			return frame
		}
	}
	return nil
}

func (j judge) isAsIfAbsent(call code.Step, frame *code.Frame, failed *serving.Reaction) bool {
	probe, absent := j.Discovery.ProbeAt(call), j.ask.NotServed(call)
	if failed.AsksAggregator || !j.ask.AsksIfServed(probe, frame) || probe.IsAwaited() {
		return false
	}
	if frame != call.Frame {
		// Code that takes an empty list for a failure has an answer for "not served" that was not seen.
		// So has code that asks for whichever versions the server has listed, and takes NotFound for a failure.
		asksByName := absent.IsError() && !probe.Asks.Empty()
		rejectsAbsence := !asksByName && j.ask.React(call, call.Frame, absent).Fails()
		if rejectsAbsence || failed.ReturnsNothing() {
			return false
		}
	}
	if !failed.Equals(j.ask.React(call, frame, absent)) || probe.IsForOneGroup() && j.assumesServed(call, frame, failed) {
		return false
	}
	// A call that leaves no trace either way is no question, but its answer may be in a variable.
	return !failed.Equals(j.ask.React(call, frame, serving.Served)) || serving.ChoosesValue(probe, frame)
}

// stopsWork reports whether the absorber or a caller of it fails, exits or requeues because of the failure.
func (j judge) stopsWork(call code.Step, absorber *code.Frame, failure serving.Reply) bool {
	frames := serving.Callers(call)
	return slices.ContainsFunc(frames[slices.Index(frames, absorber):], func(frame *code.Frame) bool {
		r := j.ask.React(call, frame, failure)
		return r.Fails() || r.RequeuesUnlike(j.ask.React(call, frame, serving.Served))
	})
}

// assumesServed reports whether a function that searches a group's resources gives up on a miss, but not on a failure.
func (j judge) assumesServed(call code.Step, within *code.Frame, failed *serving.Reaction) bool {
	missed := j.ask.React(call, within, serving.WithoutResources)
	return !missed.Equals(failed) && !missed.Equals(j.ask.React(call, within, serving.Served)) && !missed.MayReturnAs(failed)
}

// failsForAnyGroup reports whether the failure of a single group makes the code give up on all that a
// call over all groups has found.
func (j judge) failsForAnyGroup(call code.Step) bool {
	for _, frame := range serving.Callers(call) {
		r := j.ask.React(call, frame, serving.Partial)
		if !r.Fails() {
			return false
		}
		if !r.HandsOnData() && !r.Recorded && !serving.IsCallback(frame) {
			return !j.ask.React(call, frame, serving.Served).Fails()
		}
	}
	return false
}

// overlooksFailedGroups returns the function that searches a partial result as if it were whole,
// and the APIs that it may so take for absent. It returns nil if there is none.
func (j judge) overlooksFailedGroups(call code.Step) (*code.Frame, []string) {
	search := j.ask.ResourceSearch(call)
	if len(search.About.AddOns()) == 0 || search.IsAwaited() {
		return nil, nil
	}
	frame, failed := j.absorber(call, serving.Partial)
	if frame == nil || !failed.Equals(j.ask.React(call, frame, serving.Served)) {
		return nil, nil
	}
	apis := j.Discovery.Foreign(j.ask.SearchedFor(search, frame))
	// Where a miss is an error, so is the failure of a wanted group.
	if len(apis) == 0 || j.ask.HeedsFailedGroups(frame) || j.ask.React(call, serving.Searcher(search, frame), serving.Partial).MayFail() {
		return nil, nil
	}
	return frame, apis
}
