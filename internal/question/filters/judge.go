package filters

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
)

// verdict is one way in which a watch can take an event.
type verdict struct {
	*eval.State
	pass bool
	// at is the return statement, or the stock predicate, that was asked last.
	at code.Step
}

// The marks of a verdict.
const (
	// guessed is set when it rests on what a library function made of the object.
	guessed = 1 << iota
	// unknownPassed and unknownRejected are set when it rests on a predicate or handler that is not known.
	unknownPassed
	unknownRejected
	enqueued

	unknown = unknownPassed | unknownRejected
)

func (v verdict) has(marks uint32) bool { return v.Marks&marks != 0 }

// judge evaluates the predicates and handlers of watches.
type judge struct {
	*Questions
	start        *eval.State
	old, updated *eval.Val
	// opaque are the library calls that were given an object of the event.
	opaque map[code.Step]bool
}

// newJudge begins an evaluation. Of the query, it keeps the Branch and Return hooks.
func (m *Questions) newJudge(query eval.Query) *judge {
	j := &judge{
		Questions: m, opaque: map[code.Step]bool{},
		old: m.Machine.Pointer("old object", 0), updated: m.Machine.Pointer("new object", 0),
	}
	onBranch := query.Branch
	query.Exact, query.Smooth, query.Steps = true, true, progress.ContinuationSteps
	query.Enter = func(_ *eval.State, callee *code.Frame, _ []*eval.Val, _ bool) bool {
		answers := slices.ContainsFunc(callee.Caller.Type().Results(), func(t *summary.Type) bool {
			return !t.IsError()
		})
		reaches := m.Reaches(callee.Func)
		return answers && reaches&program.Requests == 0 || reaches&program.Requeues != 0
	}
	query.Call = j.call
	query.Branch = func(s *eval.State, at code.Step, cond *eval.Val, forced bool) {
		j.noteGuess(s, cond)
		if onBranch != nil {
			onBranch(s, at, cond, forced)
		}
	}
	j.start = m.Machine.Begin(query)
	return j
}

func (j *judge) call(s *eval.State, call *eval.Call) {
	isOfEvent := func(v *eval.Val) bool { return v == j.old || v == j.updated || v.Is(eval.Injected) }
	switch field, isStock := stockUpdate(call); {
	case isStock: // return predicate.GenerationChangedPredicate{}.Update(e) && ...
		event := call.Args[len(call.Args)-1]
		old, updated := s.Load(j.Machine.Select(event, oldSide)), s.Load(j.Machine.Select(event, newSide))
		call.Results = []*eval.Val{j.Machine.Equal(j.isUnchanged(field, old, updated), eval.Nil)}
	case call.Role == library.Enqueue:
		s.Marks |= enqueued
	case call.Role != library.None, library.ReadsOnlyIdentity(call.At.Instr().Name):
	case slices.ContainsFunc(call.Args, func(arg *eval.Val) bool { return arg.Mentions(isOfEvent) }):
		j.opaque[call.At] = true
		// c.tracker.OnChanged(obj)
		if len(call.At.Type().Results()) == 0 && len(call.Callees) == 0 && !call.Inert {
			s.Marks |= enqueued | guessed
		}
	}
}

// stockUpdate returns the field that a call compares, if it is the Update of a stock predicate.
func stockUpdate(call *eval.Call) (field string, ok bool) {
	owner, method := summary.SplitName(call.At.Instr().Name)
	if method != "Update" || len(call.Args) != 2 {
		return "", false
	}
	if receiver := call.Args[0]; receiver.Op == eval.Box && receiver.Type != nil {
		owner = receiver.Type.Named
	}
	return comparedField(owner)
}

func comparedField(predicate string) (field string, ok bool) {
	field, ok = library.StockPredicate(predicate)
	return field, ok && !controllers.IsFuncs(predicate)
}

// stockField returns the field that a predicate compares, if it is a stock one or leaves updates to one that it embeds.
func (j *judge) stockField(p *controllers.Predicate, event Event) (field string, ok bool) {
	if p.Form != controllers.OwnType {
		return p.Field, p.Form == controllers.Changed
	}
	method := j.Method(p.Origin.Type().Named, event.Type)
	if method == nil {
		return "", false
	}
	owner, _ := summary.SplitName(method.Func)
	return comparedField(owner)
}

func (j *judge) isUnchanged(field string, old, updated *eval.Val) *eval.Val {
	path := progress.PathOf(field)
	return j.Machine.Equal(j.Machine.Select(old, path...), j.Machine.Select(updated, path...))
}

// isLookedUp reports whether a value is what a table that is not known has for an injected key: final[status.Phase]
func isLookedUp(v *eval.Val) bool {
	isSearch := v.Op == eval.Addr || v.Op == eval.Term &&
		(v.Name == "has" || library.Lookup(v.Name).Role == library.FindCondition)
	return isSearch && v.Y != nil && v.Y.Is(eval.Injected) && !v.X.Is(eval.Injected) && v.X.Op != eval.List
}

func (j *judge) noteGuess(s *eval.State, cond *eval.Val) {
	if len(j.opaque) == 0 && !cond.Is(eval.Injected) {
		return
	}
	if cond.Mentions(func(v *eval.Val) bool {
		return v.Op == eval.Unknown && j.opaque[v.Ref] || isLookedUp(v)
	}) {
		s.Marks |= guessed
	}
}

// verdicts lists the ways in which a watch can take an event. It uses up the state.
func (j *judge) verdicts(s *eval.State, w *controllers.Watch, event Event) []verdict {
	s.Store(j.updated, event.New)
	s.Store(j.old, event.Old)
	s.Marks &^= enqueued
	if w.FromInformer {
		return j.handlers(s, w, event)
	}
	return j.predicate(verdict{State: s}, j.Controllers.Filter(w), event)
}

// handlers judges an informer's handlers, which pass an event by adding to a queue.
func (j *judge) handlers(s *eval.State, w *controllers.Watch, event Event) (verdicts []verdict) {
	handlers := j.Controllers.InformerHandlers(w, event.Type)
	if handlers.Open {
		return j.unknown(verdict{State: s, at: w.At}, w)
	}
	if len(handlers.Frames) == 0 {
		return []verdict{{State: s, at: w.At}}
	}
	for _, frame := range handlers.Frames {
		args, objects := make([]*eval.Val, frame.Func.Params), informerParameters(frame)
		for i, parameter := range objects {
			if args[parameter.Index] = j.boxed(j.updated, event); i < len(objects)-1 {
				args[parameter.Index] = j.boxed(j.old, event)
			}
		}
		for _, o := range j.Machine.Run(s.Fork(), frame, args...) {
			verdicts = append(verdicts, verdict{o.State, o.Marks&enqueued != 0, o.Return})
		}
	}
	return verdicts
}

// informerParameters lists the parameters in which an informer passes objects, the old one first.
func informerParameters(handler *code.Frame) (parameters []code.Step) {
	for i := range handler.Func.Params {
		if at := handler.At(i); !handler.Args[i].Valid() && (at.Type().Abstract() || at.Type().Is(summary.Object)) {
			parameters = append(parameters, at)
		}
	}
	return parameters
}

func (j *judge) predicate(v verdict, p *controllers.Predicate, event Event) (verdicts []verdict) {
	switch field, isStock := j.stockField(p, event); {
	case p.Form == controllers.And, p.Form == controllers.Or, p.Form == controllers.Not:
		return j.parts(v, p, event)
	case isStock:
		if v.at, v.pass = placeOf(p.Origin), true; event.Type != "Update" {
			return []verdict{v}
		}
		return j.split(v, j.isUnchanged(field, event.Old, event.New), false)
	}
	functions := j.Controllers.Functions(p, event.Type)
	if functions.Open {
		v.at = placeOf(p.Origin)
		return j.unknown(v, p)
	}
	if v.pass = true; len(functions.Frames) == 0 || code.Every(functions.Frames, onlyPasses) {
		return []verdict{v}
	}
	for _, frame := range functions.Frames {
		args := make([]*eval.Val, frame.Func.Params)
		args[len(args)-1] = j.argument(event, p.Form == controllers.ObjectTest)
		for _, o := range j.Machine.Run(v.Fork(), frame, args...) {
			j.noteGuess(o.State, o.Results[0])
			verdicts = append(verdicts, j.split(verdict{State: o.State, at: o.Return}, o.Results[0], true)...)
		}
	}
	return verdicts
}

// onlyPasses reports whether a predicate is there for its effects, and always returns true.
func onlyPasses(predicate *code.Frame) bool {
	f := predicate.Func
	return code.Every(f.Returns(), func(exit int) bool { return f.Instrs[f.Result(exit, 0)].Op == summary.Const })
}

// unknown gives both verdicts of a predicate or a watch that is not known.
func (j *judge) unknown(v verdict, which any) []verdict {
	verdicts := j.split(v, j.Machine.Symbol(fmt.Sprintf("verdict of %p", which), 0), true)
	for _, v := range verdicts {
		if v.pass {
			v.Marks |= unknownPassed
		} else {
			v.Marks |= unknownRejected
		}
	}
	return verdicts
}

// placeOf returns a place for a value; a constant has none of its own.
func placeOf(origin flow.Origin) code.Step {
	if origin.Instr().Line == 0 {
		for at := range origin.Route() {
			if at.Instr().Line > 0 {
				return at
			}
		}
	}
	return origin.Ref
}

func (j *judge) parts(v verdict, p *controllers.Predicate, event Event) (decided []verdict) {
	goesOn := p.Form != controllers.Or
	v.pass = goesOn
	open := []verdict{v}
	for _, part := range p.Parts {
		var next []verdict
		for _, before := range open {
			for _, after := range j.predicate(before, part, event) {
				if after.pass == goesOn {
					next = append(next, after)
				} else {
					decided = append(decided, after)
				}
			}
		}
		open = next
	}
	decided = append(decided, open...)
	for i := range decided {
		decided[i].pass = decided[i].pass != (p.Form == controllers.Not)
	}
	return decided
}

// split gives a verdict for each truth that a condition can have. The one given passes.
func (j *judge) split(v verdict, cond *eval.Val, passing bool) []verdict {
	holds, known := v.Truth(cond)
	if v.pass = holds == passing; known {
		return []verdict{v}
	}
	other := verdict{v.Fork(), !v.pass, v.at}
	v.Assume(cond, holds, v.at)
	other.Assume(cond, !holds, v.at)
	return []verdict{v, other}
}

// argument returns what a predicate's function is given.
func (j *judge) argument(event Event, objectOnly bool) *eval.Val {
	machine, updated := j.Machine, j.boxed(j.updated, event)
	switch {
	case objectOnly:
		return updated
	case event.Type == "Update":
		return machine.Set(machine.Set(eval.Nil, j.boxed(j.old, event), oldSide), updated, newSide)
	}
	return machine.Set(machine.Symbol("event", 0), updated, "Object")
}

func (j *judge) boxed(object *eval.Val, event Event) *eval.Val {
	type key struct{ named string }
	named := event.Kind.GoType()
	return j.Machine.Boxed(object, code.Memo(j.Code, key{named}, func() *summary.Type {
		return &summary.Type{Name: "*" + named, Named: named, Class: summary.Pointer, Traits: summary.Object}
	}))
}
