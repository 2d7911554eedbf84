// Package filters asks what the predicates and handlers of a watch do with an event.
package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Event is something that happens to an object.
type Event struct {
	// Type is "Create", "Update", "Delete" or "Generic".
	Type string
	Kind kinds.Kind
	// Old and New are the object's contents. Only an update has Old.
	Old, New *eval.Val
}

// Verdict is one way in which a predicate can take an event.
type Verdict struct {
	*eval.State
	Pass bool
	// Unsure is set when that rests on code that was given the object and could not be followed.
	Unsure bool
	// At is the return statement, or the stock predicate, that was asked last.
	At flow.Ref
}

// Update returns an update in which only the resourceVersion and the given parts change. A part is a
// field of the object, such as "Status", or of its metadata, such as "Labels".
func (m *Questions) Update(kind kinds.Kind, changed ...string) Event {
	machine := m.Machine
	old := machine.Symbol("object", 0)
	old = machine.Set(old, machine.Number(1), code.MetadataField, "Generation")
	old = machine.Set(old, machine.Number(1), code.MetadataField, "ResourceVersion")
	old = machine.Set(old, eval.Nil, code.MetadataField, "DeletionTimestamp")
	if library.HasNoGeneration(kind.Group, kind.Name) {
		old = machine.Set(old, eval.Nil, code.MetadataField, "Generation")
	}
	updated := machine.Set(old, machine.Number(2), code.MetadataField, "ResourceVersion")
	for _, part := range changed {
		switch {
		case part == "Generation":
			updated = machine.Set(updated, machine.Number(2), code.MetadataField, part)
		case library.IsMetadataField(part):
			updated = machine.Set(updated, machine.Pointer("new "+part, 0), code.MetadataField, part)
		default:
			updated = machine.Set(updated, machine.Symbol("new "+part, 0), part)
		}
	}
	return Event{"Update", kind, old, updated}
}

// Drops reports whether a watch certainly filters out an event, and if so where.
func (m *Questions) Drops(w *controllers.Watch, event Event) (at flow.Ref, drops bool) {
	verdicts := m.Judge(m.BeginJudging(eval.Query{}), m.Controllers.Filter(w), event)
	if len(verdicts) == 0 || m.Machine.Cut || slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Pass || v.Unsure }) {
		return flow.Ref{}, false
	}
	return verdicts[0].At, true
}

// Passes reports whether a watch lets an event through, at least for some objects and settings.
func (m *Questions) Passes(w *controllers.Watch, event Event) bool {
	verdicts := m.Judge(m.BeginJudging(eval.Query{}), m.Controllers.Filter(w), event)
	return slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Pass && !v.Unsure })
}

// unsure is the mark that judging takes for itself.
const unsure = 1 << 31

// BeginJudging returns the state in which to ask predicates. Of the query, it keeps the Branch and Return hooks.
func (m *Questions) BeginJudging(query eval.Query) *eval.State {
	old, updated := m.eventObjects()
	query.Exact, query.Smooth, query.Steps = true, true, progress.ContinuationSteps
	query.Enter = func(_ *eval.State, callee *flow.Frame, _ []*eval.Val, _ bool) bool {
		answers := slices.ContainsFunc(callee.Caller.Instr().Type.Results(), func(t *summary.Type) bool { return !t.IsError() && !library.IsLogger(t) })
		return answers && m.Reaches(callee.Func)&program.Requests == 0
	}
	query.Call = func(s *eval.State, call *eval.Call) {
		if call.Role == library.None && len(call.At.Frame.Func.Uses(call.At.Index)) > 0 && !library.IsLogger(call.At.Instr().Type) && slices.ContainsFunc(call.Args, func(arg *eval.Val) bool {
			return arg.Mentions(func(part *eval.Val) bool { return part == old || part == updated || part.Is(eval.Injected) })
		}) && !library.ReadsOnlyIdentity(call.At.Instr().Name) {
			s.Marks |= unsure
		}
	}
	return m.Machine.Begin(query)
}

func (m *Questions) eventObjects() (old, updated *eval.Val) {
	return m.Machine.Pointer("old object", 0), m.Machine.Pointer("new object", 0)
}

// maxVerdicts bounds the ways through one predicate that are told apart.
const maxVerdicts = 400

// Judge lists the ways in which a predicate can take an event. It uses up the state.
func (m *Questions) Judge(s *eval.State, p *controllers.Predicate, event Event) []Verdict {
	old, updated := m.eventObjects()
	if s.Store(updated, event.New); event.Old != nil {
		s.Store(old, event.Old)
	}
	verdicts := m.judge(Verdict{State: s}, p, event)
	for i := range verdicts {
		verdicts[i].Unsure = verdicts[i].Marks&unsure != 0
	}
	return verdicts
}

func (m *Questions) judge(v Verdict, p *controllers.Predicate, event Event) (verdicts []Verdict) {
	switch p.Form {
	case controllers.And, controllers.Or, controllers.Not:
		return m.judgeParts(v, p, event)
	case controllers.Changed:
		if v.At, v.Pass = placeOf(p.Origin), true; event.Type != "Update" {
			return []Verdict{v}
		}
		return m.split(v, m.Machine.Equal(m.Machine.Select(event.Old, code.MetadataField, p.Field), m.Machine.Select(event.New, code.MetadataField, p.Field)), false)
	}
	functions := m.Controllers.Functions(p, event.Type)
	if functions.Open {
		v.Marks |= unsure
		return m.split(v, m.Machine.Symbol("verdict of "+p.Origin.Pos().File+p.Origin.Instr().Name, 0), true)
	}
	if v.Pass = true; len(functions.Frames) == 0 {
		return []Verdict{v}
	}
	for _, frame := range functions.Frames {
		args := make([]*eval.Val, frame.Func.Params)
		args[len(args)-1] = m.eventValue(event, p.Form == controllers.ObjectTest)
		for _, outcome := range m.Machine.Run(v.Fork(), frame, args...) {
			verdicts = append(verdicts, m.split(Verdict{State: outcome.State, At: outcome.Return}, outcome.Results[0], true)...)
		}
	}
	return verdicts
}

// placeOf returns a place for a value; a constant has none of its own.
func placeOf(origin flow.Origin) flow.Ref {
	if origin.Instr().Line == 0 {
		for at := range origin.Route() {
			if at.Instr().Line > 0 {
				return at
			}
		}
	}
	return origin.Ref
}

func (m *Questions) judgeParts(v Verdict, p *controllers.Predicate, event Event) (decided []Verdict) {
	goesOn := p.Form != controllers.Or
	v.Pass = goesOn
	open := []Verdict{v}
	for _, part := range p.Parts {
		var next []Verdict
		for _, before := range open {
			for _, after := range m.judge(before, part, event) {
				if after.Pass == goesOn {
					next = append(next, after)
				} else {
					decided = append(decided, after)
				}
			}
		}
		if open = next; len(open) > maxVerdicts {
			m.Machine.Cut = true
			return nil
		}
	}
	decided = append(decided, open...)
	for i := range decided {
		decided[i].Pass = decided[i].Pass != (p.Form == controllers.Not)
	}
	return decided
}

// split gives a verdict for each truth that a condition can have. The one given passes.
func (m *Questions) split(v Verdict, cond *eval.Val, passing bool) []Verdict {
	holds, known := v.Truth(cond)
	if v.Pass = holds == passing; known {
		return []Verdict{v}
	}
	other := Verdict{State: v.Fork(), Pass: !v.Pass, At: v.At}
	v.Assume(cond, holds, v.At)
	other.Assume(cond, !holds, v.At)
	return []Verdict{v, other}
}

func (m *Questions) eventValue(event Event, objectOnly bool) *eval.Val {
	named := event.Kind.GoType()
	t := code.Memo(m.Code, named, func() *summary.Type {
		return &summary.Type{Name: "*" + named, Named: named, Class: summary.Pointer, Traits: summary.Object}
	})
	machine := m.Machine
	old, updated := m.eventObjects()
	switch old, updated = machine.Boxed(old, t), machine.Boxed(updated, t); {
	case objectOnly:
		return updated
	case event.Type == "Update":
		return machine.Set(machine.Set(eval.Nil, old, "ObjectOld"), updated, "ObjectNew")
	}
	return machine.Set(machine.Symbol("event", 0), updated, "Object")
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
			return manager != nil && manager.ResyncsSoon() && m.Passes(w, resync)
		})
	})
}
