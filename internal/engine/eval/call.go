package eval

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// visit is the states that enter one frame.
type visit struct {
	frame  *flow.Frame
	states []*State
}

func (m *Machine) call(at flow.Ref, states []*State) []*State {
	switch role := at.Role(); {
	case m.query.Goroutines && (role == library.Spawn || at.Library().Runs == library.InGoroutine):
		return m.runAtOnce(at, states)
	case at.Instr().Mode == summary.Go && !m.query.Goroutines:
	case role == library.Retry, role == library.Poll:
		return m.retry(at, states)
	case role == library.CreateOrUpdate:
		return m.createOrUpdate(at, states)
	case role == library.None && at.Library().Runs == library.AtOnce:
		return m.runAtOnce(at, states)
	case role == library.None:
		return m.firstParty(at, states)
	}
	var next []*State
	for _, s := range states {
		next = append(next, m.skip(s, at, nil)...)
	}
	return next
}

func (m *Machine) firstParty(at flow.Ref, states []*State) []*State {
	var visits []visit
	var next []*State
	for _, s := range states {
		args := s.args(at)
		callees, bindings := m.resolve(at, args)
		if at.Instr().Op == summary.CallValue {
			args = args[1:]
		}
		if callees.Open || !slices.ContainsFunc(callees.Frames, func(f *flow.Frame) bool { return m.worthFollowing(s, f, args) }) {
			if callees.Cut {
				m.cut(at, m.flow.WhyCut(at))
			}
			next = append(next, m.skip(s, at, slices.Concat(callees.Frames, callees.Recursive))...)
			continue
		}
		for i, frame := range callees.Frames {
			entering := s
			if i < len(callees.Frames)-1 {
				entering = s.Fork()
			}
			m.pass(entering, frame, args, bindings)
			visits = addVisit(visits, frame, entering)
		}
	}
	return append(next, m.returned(at, m.runAll(visits))...)
}

func addVisit(visits []visit, frame *flow.Frame, s *State) []visit {
	at := slices.IndexFunc(visits, func(v visit) bool { return v.frame == frame })
	if at < 0 {
		at, visits = len(visits), append(visits, visit{frame: frame})
	}
	visits[at].states = append(visits[at].states, s)
	return visits
}

func (m *Machine) runAll(visits []visit) (outcomes []Outcome) {
	for _, v := range visits {
		layout, before := v.states[0].memory.layout, m.now(v.states[0])
		returned := m.activate(v.frame, v.frame.Func.Blocks[0].Start, v.states)
		if m.steps > sweepAfter && len(layout.roots)-before.places >= leastSwept {
			for _, outcome := range returned {
				outcome.sweep(before, outcome.Results)
			}
		}
		outcomes = append(outcomes, returned...)
	}
	return outcomes
}

// resolve narrows a call's callees by what the path knows of the function value or the receiver.
func (m *Machine) resolve(at flow.Ref, args []*Val) (callees flow.Callees, bindings []*Val) {
	op := at.Instr().Op
	if op == summary.CallValue {
		if frame, bindings := m.closure(at, args[0], flow.Called, at.Args()[1:]); frame != nil {
			return flow.Callees{Frames: []*flow.Frame{frame}}, bindings
		}
	}
	callees = m.flow.Callees(at)
	// for _, step := range []stepFunc{r.deploy, r.expose} { step(ctx) }
	if op == summary.CallValue && args[0].Op == Func {
		method := args[0].Ref.Frame.Func.Callee(args[0].Ref.Index)
		frames := slices.DeleteFunc(slices.Clone(callees.Frames), func(f *flow.Frame) bool { return f.Func != method })
		if len(frames) > 0 {
			return flow.Callees{Frames: frames}, nil
		}
	}
	if op == summary.Invoke && args[0].Op == Box && args[0].Type != nil {
		_, name := summary.SplitName(at.Instr().Name)
		if method := m.flow.Method(args[0].Type.Named, name); method != nil {
			if i := slices.IndexFunc(callees.Frames, func(f *flow.Frame) bool { return f.Func.Name == method.Func }); i >= 0 {
				return flow.Callees{Frames: callees.Frames[i : i+1]}, nil
			}
		}
	}
	return callees, nil
}

func (m *Machine) closure(at flow.Ref, function *Val, entry flow.Entry, args []flow.Ref) (*flow.Frame, []*Val) {
	if function.Op != Func || function.Ref.Instr().Op == summary.Bound || function.Ref.Frame.Func.Callee(function.Ref.Index) == nil {
		return nil, nil
	}
	bindings, _ := function.X.Items()
	return m.flow.EnterClosure(at, function.Ref, entry, args), bindings
}

// pass binds a frame's parameters and free variables. A receiver that args leaves out is the frame's own.
func (m *Machine) pass(s *State, frame *flow.Frame, args, bindings []*Val) {
	function := frame.Func
	for i := range min(function.Params, len(args)) {
		parameter, value := function.Params-1-i, args[len(args)-1-i]
		if parameter == 0 && frame.Caller.Instr().Op == summary.Invoke {
			value = m.receiver(s, frame, value)
		}
		s.bind(frame.At(parameter), value)
	}
	if len(args) < function.Params && frame.Args[0].Valid() && frame.Args[0].Path.Empty() {
		s.bind(frame.At(0), s.Value(frame.Args[0].Ref).Unboxed())
	}
	for i, binding := range bindings {
		s.bind(frame.At(function.Params+i), binding)
	}
}

func (m *Machine) receiver(s *State, frame *flow.Frame, value *Val) *Val {
	switch {
	case !frame.Args[0].Path.Empty():
		return m.unknown(frame.At(0), "", 0)
	case value.Op == Box && value.Type.Class == summary.Pointer && frame.At(0).Instr().Type.Class != summary.Pointer:
		return s.Load(value)
	}
	return value.Unboxed()
}

func (m *Machine) worthFollowing(s *State, frame *flow.Frame, args []*Val) bool {
	if m.steps > m.limit/2 {
		m.outOfSteps()
		return false
	}
	usual := m.usuallyFollows(frame, args)
	if m.query.Enter != nil {
		return m.query.Enter(s, frame, args, usual)
	}
	return usual
}

// usuallyFollows goes by what a function does and what it is given, never by its size or depth.
func (m *Machine) usuallyFollows(frame *flow.Frame, args []*Val) bool {
	function := frame.Func
	if function.IsLiteral() || m.query.Follow != nil && m.query.Follow(function) {
		return true
	}
	// A long run no longer works out how manifests are rendered or specs are validated.
	isDetail := m.isLong() && !m.flow.MakesRequests(function) && !decidesOrRequeues(frame.Caller.Instr().Type)
	for i, arg := range args {
		parameter := function.Params - len(args) + i
		if parameter >= 0 && (m.isFollowed(frame.At(parameter), arg) || !isDetail && m.isChanged(frame.At(parameter), arg)) {
			return true
		}
	}
	switch {
	case isDetail, m.flow.MakesManyRequests(function):
		return false
	case m.flow.MakesRequests(function), m.flow.Reaches(function)&program.Clock != 0:
		return true
	}
	return !m.flow.Builds(function)
}

func decidesOrRequeues(results *summary.Type) bool {
	return slices.ContainsFunc(results.Results(), func(t *summary.Type) bool {
		return t.Class == summary.Bool || t.Named == library.Result || t.Named == library.Duration
	})
}

// isFollowed reports whether an argument is one that the run follows into any function.
func (m *Machine) isFollowed(parameter flow.Ref, arg *Val) bool {
	t, inner := parameter.Type(), arg.Unboxed()
	isTracked := arg.Is(Injected) || m.query.Tracks != nil && m.query.Tracks(inner)
	return isTracked || inner.Op == Func || t.Named == library.Result || t.IsError()
}

// isChanged reports whether an argument is an object, or a part of one, that the function may change.
func (m *Machine) isChanged(parameter flow.Ref, arg *Val) bool {
	t, inner := parameter.Type(), arg.Unboxed()
	isObject := t.Is(summary.Object) || arg.Op == Box && arg.Type.Is(summary.Object) || inner.Is(Shared)
	isPart := inner.Op == Addr || inner.Op == Part && t.Class == summary.Map
	return (isObject || isPart) && m.flow.MayWrite(parameter.Frame.Func, parameter.Index)
}

func (m *Machine) observe(s *State, call *Call) {
	if m.query.Call != nil {
		m.query.Call(s, call)
	}
}

// skip gives the effect of a call without entering it.
func (m *Machine) skip(s *State, at flow.Ref, callees []*flow.Frame) []*State {
	call := &Call{At: at, Call: at.Library(), Args: s.args(at), Callees: callees}
	for _, frame := range callees {
		call.Reaches |= m.flow.Reaches(frame.Func)
	}
	m.observe(s, call)
	switch {
	case s.ended:
		return nil
	case call.Results != nil:
		s.bind(at, m.results(call.Results))
	case call.Role == library.Request && call.Style != library.Lister && at.Instr().Mode != summary.Go:
		return m.request(s, call)
	default:
		value := m.library(s, call)
		if value == nil {
			if call.Role == library.None && !call.Inert {
				m.disturb(s, call)
			}
			value = m.opaque(call)
		}
		s.bind(at, value)
	}
	return []*State{s}
}

// opaque returns the results of a call about which nothing is known.
func (m *Machine) opaque(call *Call) *Val {
	tags := tagsOf(call.Args...) &^ Shared
	if call.Style == library.Lister || call.Role == library.StoreRead {
		tags = Shared
	}
	types := call.At.Instr().Type.Results()
	results := make([]*Val, len(types))
	for i, t := range types {
		switch {
		case t.IsError() && call.Fail != nil:
			results[i] = call.Fail
		case call.Fail != nil:
			results[i] = Nil
		case t.IsError():
			results[i] = m.errorOf(call, indexName(int64(i)), tags&Injected)
		default:
			results[i] = m.unknown(call.At, indexName(int64(i)), tags)
		}
	}
	return m.results(results)
}

// errorOf returns the error of a call that was not followed.
func (m *Machine) errorOf(call *Call, name string, tags Tags) *Val {
	always, byItself := len(call.Callees) > 0, len(call.Callees) == 0 && call.At.MayMakeError()
	for _, frame := range call.Callees {
		failing := m.flow.FailingOf(frame.Func)
		always, byItself = always && failing == flow.AlwaysFails, byItself || failing != flow.FailsWithCalls
	}
	switch {
	case always && !m.flow.Callees(call.At).Open:
		return m.unknown(call.At, name, tags|nonNil)
	case m.query.Smooth && !byItself && tags == 0, call.At.Instr().Op == summary.Call && len(call.Callees) == 1 && neverFails(call.Callees[0].Func):
		return Nil
	}
	return m.unknown(call.At, name, tags)
}

func neverFails(f *program.Func) bool {
	return !slices.ContainsFunc(f.Returns(), func(exit int) bool { return !f.IsAlwaysNil(f.Result(exit, len(f.Instrs[exit].Args)-1)) })
}

// disturb forgets what a call that was not followed may have changed.
func (m *Machine) disturb(s *State, call *Call) {
	args, callees := call.At.Args(), call.Callees
	remote := call.Reaches&program.Requests != 0 || len(callees) == 0 && mayBeRemote(call.At)
	for i, arg := range call.Args {
		t, target := args[i].Type(), arg.Unboxed()
		if arg.Op == Box && arg.Type != nil {
			t = arg.Type
		}
		if len(callees) > 0 && target.Op != Func && !slices.ContainsFunc(callees, func(f *flow.Frame) bool {
			return m.flow.MayWrite(f.Func, max(f.Func.Params-len(args)+i, 0))
		}) {
			continue
		}
		unknown := m.unknown(call.At, "after"+indexName(int64(i)), 0)
		switch {
		case slices.Contains(call.Spares, target):
		case target.Op == Func:
			m.disturbCaptured(s, target, unknown)
		case target == Nil, t.Is(summary.Context|summary.Error) && target.Op != Cell:
		case t.Is(summary.Object):
			if !remote {
				unknown = m.Set(unknown, s.Load(target, metadata, "ResourceVersion"), metadata, "ResourceVersion")
			}
			if len(callees) > 0 || remote || call.At.Instr().Op != summary.Call || len(call.At.Instr().Type.Results()) == 0 {
				s.Store(target, m.tagged(unknown, target))
			}
		case t.Class == summary.Pointer && (target.Op == Cell || target.Op == Addr || s.stored(target) != nil), t.Class == summary.Map && len(callees) > 0:
			s.Store(target, m.tagged(unknown, target))
		}
	}
}

// mayBeRemote reports whether code that is not known may talk to the API server.
func mayBeRemote(call flow.Ref) bool {
	return call.Instr().Op != summary.Call && slices.ContainsFunc(call.Instr().Type.Results(), (*summary.Type).IsError) ||
		slices.ContainsFunc(call.Args(), func(arg flow.Ref) bool { return arg.Instr().Type.Is(summary.Context) })
}

// tagged keeps the tags of an object on its forgotten content.
func (m *Machine) tagged(content, pointer *Val) *Val {
	if pointer.Is(Shared) {
		return m.make(Val{Op: Fetched, X: pointer, Y: content, Tags: Shared})
	}
	return content
}

func (m *Machine) disturbCaptured(s *State, closure, unknown *Val) {
	function := closure.Ref.Frame.Func.Callee(closure.Ref.Index)
	if function == nil || closure.Ref.Instr().Op != summary.Closure {
		return
	}
	bindings, _ := closure.X.Items()
	for i, variable := range bindings {
		if !function.IsOnlyRead(function.Params + i) {
			s.Store(variable, m.part(unknown, indexName(int64(i))))
		} else if held := function.Instrs[function.Params+i].Type.Elem; held.Is(summary.Object) && held.Class != summary.Struct && m.flow.MayWrite(function, function.Params+i) {
			if object := s.Load(variable).Unboxed(); object != Nil {
				s.Store(object, m.tagged(m.part(unknown, indexName(int64(i))), object))
			}
		}
	}
}
