package finalizers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question"
	"github.com/opvet/opvet/internal/summary"
)

// Pass is what one reconcile may do under some assumption, if no other call fails.
type Pass struct {
	// Steps are in the order in which they were first met.
	Steps []*Step
	// Tests are the places that read the object's deletion timestamp.
	Tests []code.Step
	// otherTests read that of an object of another kind.
	otherTests []code.Step

	r      *Reconcile
	start  flow.Ref
	byRef  map[flow.Ref]*Step
	forced map[flow.Ref]bool
	// failed holds the frames that return the error of the first call.
	failed   map[*flow.Frame]bool
	outcomes []eval.Outcome
	cut      bool
}

// Action is what a Step does.
type Action uint8

// The actions.
const (
	// Add and Remove change the finalizers of the reconciled object in memory, and Save sends them.
	Add Action = iota + 1
	Remove
	Save
	Get
	Create
	Delete
	// Change updates or patches an object of another kind.
	Change
	// External is a call of unknown code that takes a context and is made for its effect.
	External
	Requeue
)

// Step is something that a pass does.
type Step struct {
	At     code.Step
	Action Action
	// After holds the steps that come before it on some path. A Remove undoes an Add.
	After map[*Step]bool
	// Released is set if on some path here a removal has been saved, and Removed if on each one has been made in
	// memory only.
	Released, Removed bool
	// Unsaved is set if on some path an Add has not been saved.
	Unsaved bool
}

// The marks of a path.
const (
	pendingAdd uint32 = 1 << iota
	pendingRemoval
	released
	held
)

// assumption is what a pass takes to be so.
type assumption struct {
	deleting bool
	// marks has held if the object has the finalizer. With either, it may have it or not.
	marks  uint32
	either bool
	// fails is the reason with which the first call fails, if it does.
	fails string
	// untilRemoval ends the run at the first removal, for a question that asks only if there is one.
	untilRemoval bool
	// untilHeld ends a path once an Add has been saved.
	untilHeld bool
	// enters names the functions to enter, beyond those that deal with finalizers and deletion.
	enters func(*program.Func) bool
}

// WhileDeleting follows a reconcile of an object that is being deleted.
func (r *Reconcile) WhileDeleting() *Pass {
	if r.deleting == nil {
		r.deleting = r.run(flow.Ref{}, assumption{deleting: true, either: true, enters: r.makesRequests})
	}
	return r.deleting
}

// WhileNew follows a reconcile of a live object that has no finalizer yet, as far as the goals.
func (r *Reconcile) WhileNew(goals ...code.Step) *Pass {
	onTheWay := map[*program.Func]bool{}
	for _, goal := range goals {
		for _, call := range goal.Chain(r.Top) {
			onTheWay[call.Frame.Func] = true
		}
	}
	return r.run(flow.Ref{}, assumption{enters: func(f *program.Func) bool { return onTheWay[f] }})
}

// WhileWorking is WhileNew through all that the reconcile does until the finalizer is saved.
func (r *Reconcile) WhileWorking() *Pass {
	if r.working == nil {
		r.working = r.run(flow.Ref{}, assumption{untilHeld: true, enters: r.makesRequests})
	}
	return r.working
}

// IfMissing follows a deletion on from a request that finds nothing.
func (r *Reconcile) IfMissing(get code.Step) *Pass { return r.deleteFrom(get, library.NotFound) }

// IfFails follows a deletion on from a call that meets a passing fault.
func (r *Reconcile) IfFails(call *Step) *Pass {
	assumed := assumption{deleting: true, marks: held, fails: library.Unavailable, enters: r.makesRequests}
	if call.Removed {
		assumed.marks = pendingRemoval // which a deferred patch may save
	}
	return r.run(call.At, assumed)
}

func (r *Reconcile) deleteFrom(start flow.Ref, fails string) *Pass {
	return r.run(start, assumption{deleting: true, marks: held, fails: fails, untilRemoval: true, enters: r.makesRequests})
}

func (r *Reconcile) makesRequests(f *program.Func) bool { return r.m.Reaches(f)&program.Requests != 0 }

func (r *Reconcile) run(start flow.Ref, assumed assumption) *Pass {
	machine := r.m.Machine
	machine.Tidy()
	p := &Pass{r: r, start: start, byRef: map[flow.Ref]*Step{}, forced: map[flow.Ref]bool{}}
	p.failed = map[*flow.Frame]bool{}
	timestamp := eval.Nil
	if assumed.deleting {
		timestamp = machine.Pointer("deletion timestamp", 0)
	}
	s := machine.Begin(eval.Query{
		Smooth: true,
		Enter: func(_ *eval.State, callee *flow.Frame, args []*eval.Val, usual bool) bool {
			f := callee.Func
			takesEditor := slices.ContainsFunc(args, func(arg *eval.Val) bool { return arg.Op == eval.Func })
			return r.editors[f] || r.testers[f] || takesEditor || assumed.enters(f) || usual && !r.makesRequests(f)
		},
		Read: func(s *eval.State, at flow.Ref, address *eval.Val) {
			if isMetadata(at.Arg(0).Instr(), deletionField) && p.noteTest(at) {
				s.Store(address, timestamp)
			}
		},
		Change: func(s *eval.State, at flow.Ref, _, _ *eval.Val) {
			if at.Role() != library.ChangeFinalizer && isEdit(at.Frame.Func, at.Index) {
				p.edit(s, at)
			}
		},
		Call: func(s *eval.State, call *eval.Call) {
			if call.At == start && assumed.fails != "" {
				call.Fail = machine.Error(assumed.fails)
			} else if readsDeletion(call.At.Frame.Func, call.At.Index) && p.noteTest(call.At) {
				call.Results = []*eval.Val{timestamp}
			} else {
				p.call(s, call, assumed.either)
			}
		},
		Return: func(_ *eval.State, at flow.Ref, results []*eval.Val) {
			if slices.ContainsFunc(results, func(result *eval.Val) bool { return result.Is(eval.Injected) }) {
				p.failed[at.Frame] = true
			}
		},
		Branch: func(s *eval.State, at flow.Ref, _ *eval.Val, forced bool) {
			if assumed.untilRemoval && s.Marks&(pendingRemoval|released) != 0 {
				machine.Stop()
			}
			if assumed.untilHeld && s.Marks&(held|pendingAdd) == held {
				s.End()
			}
			always, seen := p.forced[at]
			p.forced[at] = forced && (always || !seen)
		},
	})
	if s.Marks = assumed.marks; start.Valid() {
		p.outcomes = machine.Resume(s, start, r.Top)
	} else {
		p.outcomes = machine.Run(s, r.Top)
	}
	p.cut = machine.Cut
	return p
}

// noteTest reports whether a read of a deletion timestamp may be that of the reconciled object.
func (p *Pass) noteTest(at flow.Ref) bool {
	isPrimary := p.r.mayBePrimary(p.r.m.kindsAt(at.Arg(0)))
	if isPrimary && !slices.Contains(p.Tests, at) {
		p.Tests = append(p.Tests, at)
	} else if !isPrimary && !slices.Contains(p.otherTests, at) {
		p.otherTests = append(p.otherTests, at)
	}
	return isPrimary
}

func (p *Pass) call(s *eval.State, call *eval.Call, either bool) {
	r, at := p.r, call.At
	switch {
	case call.Role == library.HasFinalizer, call.Role == library.ChangeFinalizer:
		if !either && r.mayBePrimary(r.m.kindsAt(at.Arg(0))) && at.Instr().Type.Class == summary.Bool {
			call.Results = []*eval.Val{eval.Nil}
			if (s.Marks&held != 0) != (call.Text == "add") {
				call.Results[0] = eval.True
			}
		}
		if call.Role == library.ChangeFinalizer {
			p.edit(s, at)
		}
	case call.Role == library.Request, call.Role == library.CreateOrUpdate:
		p.request(s, call)
	case call.Reaches&program.Writes != 0:
		p.save(s, at)
	case r.Controller.HasWorker() && r.m.Controllers.IsRequeue(r.Controller, at):
		p.step(s, at, Requeue)
	case call.Role == library.None && at.Instr().IsCall() && len(r.m.Callees(at).Frames) == 0:
		takes := func(trait summary.Traits) bool {
			return slices.ContainsFunc(at.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.Is(trait) })
		}
		if takes(summary.Context) && takes(summary.Object) && s.Marks&(pendingAdd|pendingRemoval) != 0 {
			p.save(s, at)
		} else if takes(summary.Context) && !takes(summary.Object) && isAction(at) {
			p.step(s, at, External)
		}
	}
}

// isAction reports whether a call is made for its effect: all that is taken from it is an error. One of a
// function value may be a mere hook.
func isAction(call flow.Ref) bool {
	results := call.Instr().Type.Results()
	if len(results) == 0 || !results[len(results)-1].IsError() || call.Instr().Op == summary.CallValue {
		return false
	}
	// A helper may return text that the call has written to a buffer.
	caller := call.Frame.Caller
	return !givesData(call) && (!caller.Valid() || !caller.Instr().IsCall() || !givesText(caller))
}

func givesData(call flow.Ref) bool {
	data, _ := code.Results(call)
	return slices.ContainsFunc(data, func(value flow.Ref) bool { return len(code.Users(value)) > 0 })
}

func givesText(call flow.Ref) bool {
	return slices.ContainsFunc(call.Instr().Type.Results(), func(t *summary.Type) bool { return t.Class == summary.String })
}

// IsSameCall reports whether two steps call the same function.
func (s *Step) IsSameCall(other *Step) bool { return s.At.Instr().Name == other.At.Instr().Name }

// IsOnSameClient reports whether two External steps call different methods of one type.
func (s *Step) IsOnSameClient(other *Step) bool {
	ours, theirs := s.At.Instr(), other.At.Instr()
	client := s.At.Arg(0).Instr().Type
	return ours.Name != theirs.Name && !client.Is(summary.Context) && client.Name == other.At.Arg(0).Instr().Type.Name
}

func (p *Pass) request(s *eval.State, call *eval.Call) {
	switch at := call.At; {
	case call.Verb == "get":
		p.step(s, at, Get)
	case call.IsRead(), call.Status:
	case call.Verb == "delete", call.Verb == "deletecollection":
		p.step(s, at, Delete)
	case call.Verb != "create" && p.r.mayBePrimary(p.r.m.Requests.KindsOf(at)):
		p.save(s, at)
	case call.Verb == "create", call.Role == library.CreateOrUpdate:
		p.step(s, at, Create)
	default:
		p.step(s, at, Change)
	}
}

func (p *Pass) edit(s *eval.State, at flow.Ref) {
	edited := p.r.m.kindsAt(at.Arg(0))
	if adds := p.r.m.changeBy(at).adds; adds && edited.Has(p.r.Kind) {
		p.step(s, at, Add)
		s.Marks |= pendingAdd | held
	} else if !adds && p.r.mayBePrimary(edited) {
		p.step(s, at, Remove)
		s.Marks = s.Marks&^(pendingAdd|held) | pendingRemoval
		for _, add := range p.Of(Add) {
			s.Erase(add)
		}
	}
	// CreateOrPatch sends what its function changes.
	for _, call := range at.Chain(p.r.Top) {
		if call.Role() == library.CreateOrUpdate && p.r.mayBePrimary(p.r.m.Requests.KindsOf(call)) {
			p.save(s, call)
		}
	}
}

func (p *Pass) save(s *eval.State, at flow.Ref) {
	if s.Marks&(pendingAdd|pendingRemoval) == 0 {
		return
	}
	p.step(s, at, Save)
	if s.Marks&pendingRemoval != 0 {
		s.Marks |= released
	}
	s.Marks &^= pendingAdd | pendingRemoval
}

func (p *Pass) step(s *eval.State, at flow.Ref, action Action) {
	// Past a limit, calls are not followed, and a path may be one that they rule out.
	if p.r.m.Machine.Cut {
		return
	}
	step := p.byRef[at]
	if step == nil {
		step = &Step{At: at, Action: action, After: map[*Step]bool{}, Removed: true}
		p.byRef[at], p.Steps = step, append(p.Steps, step)
	}
	step.Released = step.Released || s.Marks&released != 0
	step.Removed = step.Removed && s.Marks&pendingRemoval != 0
	step.Unsaved = step.Unsaved || s.Marks&pendingAdd != 0
	for _, trace := range s.Traces() {
		step.After[trace.(*Step)] = true
	}
	s.Leave(step)
}

// Of lists the steps that have one of the actions.
func (p *Pass) Of(actions ...Action) []*Step {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(step *Step) bool { return !slices.Contains(actions, step.Action) })
}

// Next returns the first step with the action that may follow another, or nil.
func (p *Pass) Next(after *Step, action Action) *Step {
	for _, step := range p.Steps {
		if step.Action == action && step.After[after] {
			return step
		}
	}
	return nil
}

// Last returns the last step with the action that may come before another, or nil.
func (p *Pass) Last(before *Step, action Action) *Step {
	for _, step := range slices.Backward(p.Steps) {
		if step.Action == action && before.After[step] {
			return step
		}
	}
	return nil
}

// Dropper returns the innermost call, on the way from a frame to the one that failed, whose error goes no further.
func (p *Pass) Dropper(from *code.Frame) code.Step {
	chain := p.start.Chain(from)
	for _, call := range slices.Backward(chain) {
		if !p.failed[call.Frame] {
			return call
		}
	}
	return chain[0]
}

// Does asks whether the pass may take a step with one of the actions.
func (p *Pass) Does(actions ...Action) question.Answer {
	if steps := p.Of(actions...); len(steps) > 0 {
		return question.Yes(steps[0].At)
	}
	if p.cut || len(p.outcomes) == 0 {
		return p.unknown()
	}
	return question.No
}

// AlwaysReleases asks whether every path saves the removal of the finalizer.
func (p *Pass) AlwaysReleases() question.Answer {
	return p.always(func(o eval.Outcome) bool { return o.Marks&released != 0 })
}

// EndsIdle asks whether every path ends with no error and asks for no other reconcile.
func (p *Pass) EndsIdle() question.Answer {
	return p.always(func(o eval.Outcome) bool {
		return len(p.Of(Requeue)) == 0 && !slices.ContainsFunc(o.Results, func(result *eval.Val) bool {
			zero, known := o.IsZero(result)
			return !zero || !known
		})
	})
}

func (p *Pass) always(test func(eval.Outcome) bool) question.Answer {
	switch {
	case slices.ContainsFunc(p.outcomes, func(o eval.Outcome) bool { return !test(o) }):
		return question.No
	case p.cut || len(p.outcomes) == 0:
		return p.unknown()
	}
	return question.Yes(p.outcomes[0].Return)
}

func (p *Pass) unknown() question.Answer {
	return question.Unknown(p.start, "the rest of the reconcile could not be followed to its end")
}
