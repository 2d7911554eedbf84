package flow

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// MaxDepth is the longest chain of calls that is followed.
const MaxDepth = 100

// Callees are the first-party functions that a call may run.
type Callees struct {
	Frames []*Frame
	// Open is set when it may also run something else.
	Open bool
	// Cut is set when MaxDepth left out a first-party function.
	Cut bool
	// Recursive are the frames, further out, that the call would run once more. It counts as Open.
	Recursive []*Frame
}

// target is a function with what it is bound to.
type target struct {
	function *program.Func
	literal  Ref
	receiver Value
	typeArgs []*summary.Type
}

// Callees resolves a call. Library calls have none.
func (fl *Flow) Callees(call Ref) Callees {
	if known, ok := fl.callees[call]; ok {
		return known
	}
	in, args := call.Instr(), call.Args()
	var targets []target
	var open bool
	switch function := call.Frame.Func.Callee(call.Index); {
	case function != nil:
		targets = []target{{function: function, typeArgs: call.Frame.instantiateAll(in.Types)}}
	case in.Op == summary.Call || call.Role() != library.None && call.Role() != library.CacheSync:
		return Callees{Open: true}
	case in.Op == summary.Invoke:
		fl.callees[call] = Callees{Open: true} // what a search that needs its own answer sees
		_, name := summary.SplitName(in.Name)
		targets, open = fl.methodTargets(args[0].Whole(), args[0].Instr().Type, name, 0)
		// Methods are matched by name. A gRPC server has those of its client, without the options.
		targets = slices.DeleteFunc(targets, func(to target) bool { return to.function.Params != len(args) })
		args = args[1:]
	default:
		fl.callees[call] = Callees{Open: true}
		targets, open = fl.funcTargets(args[0].Whole())
		args = args[1:]
	}
	entry := Called
	if in.Mode == summary.Go {
		entry = Spawned
	}
	callees := fl.enterAll(call, targets, entry, args)
	callees.Open = callees.Open || open
	fl.callees[call] = callees
	return callees
}

// Callbacks returns the frames in which third-party code, reached at the given instruction, runs a
// function value.
func (fl *Flow) Callbacks(at Ref, function Value, entry Entry) Callees {
	targets, open := fl.funcTargets(function)
	callees := fl.enterAll(at, targets, entry, nil)
	callees.Open = callees.Open || open
	return callees
}

// Methods returns the frames in which third-party code, reached at the given instruction, runs a
// method of a value whose concrete type is known.
func (fl *Flow) Methods(at Ref, receiver Origin, name string) Callees {
	targets, open := fl.concreteMethod(receiver, name, 0)
	callees := fl.enterAll(at, targets, Handed, nil)
	callees.Open = callees.Open || open
	return callees
}

// EnterClosure returns the frame in which a call runs the closure that literal made, or nil.
func (fl *Flow) EnterClosure(call, literal Ref, entry Entry, args []Ref) *Frame {
	return fl.enter(call, target{function: literal.Frame.Func.Callee(literal.Index), literal: literal}, entry, args)
}

func (fl *Flow) enterAll(call Ref, targets []target, entry Entry, args []Ref) Callees {
	callees := Callees{Open: len(targets) == 0}
	for _, to := range targets {
		switch frame := fl.enter(call, to, entry, args); {
		case frame == nil && underWay(call, to.function) != nil:
			callees.Open, callees.Recursive = true, append(callees.Recursive, underWay(call, to.function))
		case frame == nil:
			callees.Open, callees.Cut = true, true
		case !slices.Contains(callees.Frames, frame):
			callees.Frames = append(callees.Frames, frame)
		}
	}
	return callees
}

func (fl *Flow) enter(call Ref, to target, entry Entry, args []Ref) *Frame {
	key := frameKey{call, to.literal, to.receiver, to.function, entry}
	if frame, ok := fl.frames[key]; ok {
		return frame
	}
	if call.Frame.Depth >= MaxDepth || underWay(call, to.function) != nil {
		return nil
	}
	frame := &Frame{Func: to.function, Caller: call, Entry: entry, Depth: call.Frame.Depth + 1, Literal: to.literal, typeArgs: to.typeArgs}
	frame.Args = make([]Value, 0, to.function.Params)
	if to.receiver.Valid() {
		frame.Args = append(frame.Args, to.receiver)
	}
	for _, arg := range args {
		frame.Args = append(frame.Args, arg.Whole())
	}
	for len(frame.Args) < to.function.Params {
		frame.Args = append(frame.Args, Value{})
	}
	if to.literal.Valid() && to.typeArgs == nil {
		frame.typeArgs = to.literal.Frame.typeArgs
	}
	fl.frames[key] = frame
	return frame
}

// underWay returns the frame in which the same call is already running the function, or nil.
func underWay(call Ref, function *program.Func) *Frame {
	for outer := call.Frame; outer.Caller.Valid(); outer = outer.Caller.Frame {
		if outer.Func == function && outer.Caller.Site() == call.Site() {
			return outer
		}
	}
	return nil
}

func (f *Frame) instantiateAll(types []*summary.Type) []*summary.Type {
	var instances []*summary.Type
	for _, t := range types {
		instances = append(instances, f.Instantiate(t))
	}
	return instances
}

func (fl *Flow) funcTargets(function Value) (targets []target, open bool) {
	for _, origin := range fl.Origins(function) {
		in, callee := origin.Instr(), origin.Frame.Func.Callee(origin.Index)
		switch {
		case in.Op == summary.Bound && callee == nil && origin.Arg(0).Instr().Type.Abstract():
			_, name := summary.SplitName(in.Name)
			methods, more := fl.methodTargets(origin.Arg(0).Whole(), origin.Arg(0).Instr().Type, name, 0)
			targets, open = append(targets, methods...), open || more
		case callee == nil || in.Op == summary.Call:
			open = true
		case in.Op == summary.Bound:
			receiver := origin.Arg(0)
			targets = append(targets, target{function: callee, receiver: receiver.Whole(), typeArgs: receiver.Frame.instantiateAll(receiver.Type().Args)})
		default:
			targets = append(targets, target{function: callee, literal: origin.Ref, typeArgs: origin.Frame.instantiateAll(in.Types)})
		}
	}
	return distinct(targets), open
}

func (fl *Flow) methodTargets(receiver Value, iface *summary.Type, name string, depth int) (targets []target, open bool) {
	if iface != nil && len(fl.Implementations(iface, name)) == 0 {
		return nil, true
	}
	origins := fl.Concrete(receiver)
	unknown := len(origins) == 0
	for _, origin := range origins {
		if !origin.IsConcrete() {
			unknown = true
			continue
		}
		methods, more := fl.concreteMethod(origin, name, depth)
		targets, open = append(targets, methods...), open || more
	}
	if !unknown {
		return distinct(targets), open
	}
	// Whatever implements a first-party interface is first-party too, as a rule.
	if iface == nil || iface.Named != "" && fl.Home(iface.Named) == nil || iface.Is(summary.Object) {
		return distinct(targets), true
	}
	for _, implementation := range fl.Implementations(iface, name) {
		// A guess must not send a decorator round all the others, nor into whatever else a dependency has.
		if implementation.Func.Pkg.Dependency && receiver.Frame.Func.Pkg != implementation.Func.Pkg || receiver.Frame.isInside(implementation.Func) {
			open = open || implementation.Func.Pkg.Dependency
			continue
		}
		if !slices.ContainsFunc(targets, func(t target) bool { return t.function == implementation.Func }) {
			targets = append(targets, target{function: implementation.Func, receiver: receiver.Through(implementation.Method.Through)})
		}
	}
	return distinct(targets), open
}

func (f *Frame) isInside(function *program.Func) bool {
	for f != nil && f.Func != function {
		f = f.Caller.Frame
	}
	return f != nil
}

// IsConcrete reports whether the origin's static type is the value's dynamic type.
func (o Origin) IsConcrete() bool { return o.Path.Empty() && !o.Type().Abstract() }

func (fl *Flow) concreteMethod(receiver Origin, name string, depth int) ([]target, bool) {
	t := receiver.Type()
	method := fl.Method(t.Named, name)
	if method == nil {
		return nil, true
	}
	inner := receiver.Through(method.Through)
	if method.Abstract && depth < maxNesting/4 {
		return fl.methodTargets(inner, nil, name, depth+1)
	}
	function := fl.Func(method.Func)
	if function == nil {
		return nil, true
	}
	return []target{{function: function, receiver: inner, typeArgs: receiver.Frame.instantiateAll(t.Args)}}, false
}

// maxBindings is how many differently bound copies of one function a call is followed into.
const maxBindings = 4

func distinct(targets []target) []target {
	var kept []target
	for _, candidate := range targets {
		copies, seen := 0, false
		for _, other := range kept {
			if other.function == candidate.function {
				copies++
				seen = seen || other.literal == candidate.literal && other.receiver == candidate.receiver
			}
		}
		if !seen && copies < maxBindings {
			kept = append(kept, candidate)
		}
	}
	return kept
}
