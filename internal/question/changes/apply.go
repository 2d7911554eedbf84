package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// StatusSent is a server-side apply or a hand-written patch that has a status, and goes to the object itself.
type StatusSent struct {
	At    code.Step
	Kinds kinds.Set
	// Set gives it its status.
	Set code.Step
	// HasMore is set when it also has a spec, labels or the like.
	HasMore bool
	// Saved is whether the status reaches the server all the same.
	Saved question.Answer
}

// StatusApplies lists such applies of the root package's functions.
func (m *Questions) StatusApplies() []StatusSent {
	return m.statusesSent(func(patch flow.Ref) (set flow.Ref, hasMore bool) {
		if patch.Library().Arg == 0 || !m.isApply(patch) {
			return set, false
		}
		return m.statusIn(patch.Subject())
	})
}

func (m *Questions) statusesSent(statusOf func(patch flow.Ref) (set flow.Ref, hasMore bool)) (found []StatusSent) {
	var toStatus []flow.Ref
	for at := range code.Sites(m.Local(program.Writes), library.Request) {
		if at.Library().Verb != "patch" {
			continue
		}
		set, hasMore := statusOf(at)
		switch {
		case !set.Valid():
		case at.Library().Status, m.Requests.Subresource(at) != "":
			toStatus = append(toStatus, set)
		default:
			found = append(found, StatusSent{
				At: at, Kinds: m.Requests.KindsOf(at), Set: set, HasMore: hasMore,
				Saved: m.saves(at, Field{library.StatusField}),
			})
		}
	}
	for i, sent := range found {
		if slices.ContainsFunc(toStatus, func(set flow.Ref) bool { return set.Site() == sent.Set.Site() }) {
			found[i].Saved = question.Yes(sent.Set)
		}
	}
	return found
}

// statusIn returns what gives an apply configuration, or an object that stands for one, its status.
func (m *Questions) statusIn(config flow.Ref) (set flow.Ref, hasMore bool) {
	if config.Type().Is(summary.Object) {
		isLiteral := func(o flow.Origin) bool { return o.Op() == summary.Composite }
		status := m.LocalOrigins(config.Select(flow.Field(library.StatusField)))
		if at := slices.IndexFunc(status, func(o flow.Origin) bool { return isLiteral(o) && !o.IsUnset() }); at >= 0 {
			set = status[at].Ref
		}
		return set, len(m.Origins(config.Select(flow.Field(library.SpecField)))) > 0
	}
	for _, call := range m.buildersOf(config, map[flow.Ref]bool{}) {
		switch code.CallName(call) {
		case "With" + library.StatusField:
			set = call
		case "WithName", "WithNamespace", "WithKind", "WithAPIVersion":
		default:
			hasMore = true
		}
	}
	return set, hasMore
}

// buildersOf lists the calls that fill an apply configuration. Each returns its receiver.
func (m *Questions) buildersOf(config flow.Ref, seen map[flow.Ref]bool) (calls []flow.Ref) {
	if seen[config] {
		return nil
	}
	seen[config] = true
	isBuilder := func(call flow.Ref) bool {
		in := call.Instr()
		return in.Op == summary.Call && len(in.Args) > 1 && in.Type.Name == call.Arg(0).Instr().Type.Name
	}
	if isBuilder(config) {
		calls = append(m.buildersOf(config.Arg(0), seen), config)
	}
	for _, use := range code.Users(config) {
		if isBuilder(use) && use.Arg(0) == config {
			calls = append(calls, m.buildersOf(use, seen)...)
		}
	}
	for _, origin := range m.LocalOrigins(config.Whole()) {
		for _, step := range append(slices.Collect(origin.Route()), origin.Ref) {
			if step.Instr().IsCall() {
				calls = append(calls, m.buildersOf(step, seen)...)
			}
		}
	}
	return calls
}
