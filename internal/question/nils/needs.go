package nils

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// need is a use that its function has done nothing to make safe.
type need struct {
	part parts.Part
	// field is zero while the part is a bare parameter.
	field summary.Field
	// route is the calls that lead to the use, and then the use.
	route []flow.Ref
	// isTied is as in Unset.
	isTied bool
	// callback, if set, is the function that must be passed for the parameter hook, if the route is to be taken.
	callback *program.Func
	hook     flow.Ref
}

// failsBefore reports whether a use of the same part has always run, and so would have failed, when another runs.
func (n need) failsBefore(later need) bool {
	first := n.route[0]
	isConditional := func(step flow.Ref) bool {
		// A loop that has ended is no condition.
		return slices.ContainsFunc(step.Guards(), func(g flow.Guard) bool { return !g.IsLoopTest() || len(step.Loops()) > 0 })
	}
	return n.part == later.part && first.Frame.Func.Dominates(first.Index, later.route[0].Index) &&
		!slices.ContainsFunc(n.route[1:], isConditional)
}

type needsKey struct {
	function *program.Func
	use      Use
}

// needsOf lists the uses in a function, and in what it calls, that nothing in it has made safe.
func (m *Questions) needsOf(function *program.Func, use Use) []need {
	key := needsKey{function, use}
	needs, known := m.needs[key]
	if known || function.Generated {
		return needs
	}
	m.needs[key] = nil // what a recursive call sees
	type fault struct {
		part parts.Part
		in   *program.Func
	}
	listed := map[fault]bool{}
	add := func(n need) {
		same := fault{n.part, n.route[len(n.route)-1].Frame.Func}
		isShadowed := slices.ContainsFunc(needs, func(earlier need) bool { return earlier.failsBefore(n) })
		if !listed[same] && !isShadowed && !m.stateOf(n, use).safe {
			n.isTied = n.isTied || use == Dereference && isTied(n.route[0], n.part)
			listed[same], needs = true, append(needs, n)
		}
	}
	for at := range parts.Instructions(m.Root(function)) {
		if n, ok := m.ownNeed(at, use); ok {
			add(n)
		} else if at.Instr().IsCall() || at.Instr().Op == summary.Closure {
			m.eachCalleeNeed(at, use, add)
		}
	}
	m.needs[key] = needs
	return needs
}

func (m *Questions) ownNeed(at flow.Ref, use Use) (need, bool) {
	switch in, call := at.Instr(), at.Library(); {
	case use == MapWrite && (in.Op == summary.MapUpdate || call.Role == library.MutateArg && call.Text == "merge"):
		n, ok := m.needOn(at.Arg(0), at)
		return n, ok && !takesInput(at, n.part)
	case use == Dereference && (in.Op == summary.FieldAddr || in.Op == summary.Load):
		if m.isOptional(at.Arg(0).Instr().Type) {
			return m.needOn(at.Arg(0), at)
		}
	case use == Owning && call.Role == library.SetOwner:
		field := summary.Field{Owner: library.ObjectMeta, Name: "Namespace"}
		return need{part: parts.Local(at.Subject()).InMetadata(field.Name), field: field, route: []flow.Ref{at}}, true
	}
	return need{}, false
}

// isOptional reports whether a type is one that the optional fields of objects have.
func (m *Questions) isOptional(t *summary.Type) bool {
	return t.Class == summary.Pointer && !t.Is(summary.Object|summary.ObjectList) &&
		(!t.Elem.Refers() || m.IsAPIType(t.Named))
}

// needOn makes the need for a value not to be nil, if it is a field of an object, or may stand for one.
func (m *Questions) needOn(value flow.Ref, route ...flow.Ref) (need, bool) {
	switch in := value.Instr(); {
	case in.Op == summary.FieldAddr:
		return need{}, false
	case in.Op == summary.Param, in.Op == summary.Phi && in.Type.Class == summary.Map,
		in.Op == summary.Call && (value.Role() == library.DeepCopy || value.Frame.Func.Callee(value.Index) != nil):
		return need{part: parts.Part{Root: value}, route: route}, true
	}
	field, ok := parts.FieldOf(value)
	if !ok || !m.IsAPIType(field.Owner) || field.Owner == library.Unstructured {
		return need{}, false
	}
	return need{part: parts.Local(value), field: field, route: route}, true
}

// eachCalleeNeed visits what the callees of a call need of its arguments.
func (m *Questions) eachCalleeNeed(call flow.Ref, use Use, visit func(need)) {
	if call.Instr().Op != summary.Closure && !slices.ContainsFunc(call.Args(), m.mayBePartOfObject) {
		return
	}
	callees := m.calleesOf(call)
	isHook := call.Instr().Op == summary.CallValue && call.Arg(0).Instr().Op == summary.Param
	if len(callees) > 1 && !isHook && !runsEach(call) {
		return // which of several runs may go with what the object holds
	}
	for _, callee := range callees {
		for _, n := range m.needsOf(callee, use) {
			outer, ok := m.needOfCaller(call, callee, n, use)
			if isHook {
				outer.callback, outer.hook = callee, call.Arg(0)
			}
			if ok && (isHook || len(callees) == 1 || !m.mayBeSetByAnother(call, outer, use)) {
				visit(outer)
			}
		}
	}
}

// mayBeSetByAnother reports whether any of the functions of a table may set what one of them needs.
func (m *Questions) mayBeSetByAnother(call flow.Ref, n need, use Use) bool {
	return slices.ContainsFunc(m.mentionsOf(n.part.Root), func(mn mention) bool {
		_, holds := mn.part.Holds(n.part)
		return holds && mn.at == call && m.maySet(mn, n.part, reliance{use, n.field})
	})
}

// runsEach reports whether a call is of each function of a table in turn: for _, check := range checks { check(obj) }
func runsEach(call flow.Ref) bool {
	if call.Instr().Op == summary.Call || len(call.Loops()) == 0 {
		return false
	}
	function := call.Arg(0)
	op := function.Instr().Op
	return op == summary.Load && function.Arg(0).Instr().Op == summary.IndexAddr ||
		op == summary.Extract && function.Arg(0).Instr().Op == summary.Next
}

func (m *Questions) needOfCaller(call flow.Ref, callee *program.Func, n need, use Use) (need, bool) {
	s := m.stateOf(n, use)
	if !s.input.Root.Valid() {
		return need{}, false
	}
	arg, ok := parts.Operand(call, s.input.Root.Index, callee)
	if !ok || !n.passCallback(call, callee) {
		return need{}, false
	}
	n.route = append([]flow.Ref{call}, n.route...)
	if field := cmp.Or(s.field, n.field); field != (summary.Field{}) && s.input.Path != "" {
		n.part, n.field = parts.Local(arg).Join(s.input.Path), field
		return n, true
	}
	outer, ok := m.needOn(arg)
	n.part, n.field = outer.part, outer.field
	return n, ok && s.input.Path == ""
}

// passCallback reports whether a call may pass the callback that a need lies in, if there is one. It moves the hook
// to the caller if that only passes a parameter on.
//
//	patch(widget, func(w *v1.Widget) { ... })
func (n *need) passCallback(call flow.Ref, callee *program.Func) bool {
	if n.callback == nil {
		return true
	}
	arg, ok := parts.Operand(call, n.hook.Index, callee)
	for ok && arg.Instr().Op == summary.Convert {
		arg = arg.Arg(0)
	}
	if !ok || arg.Instr().Op == summary.Param {
		n.hook = arg
		return ok
	}
	passes := !arg.Instr().IsCall() && arg.Frame.Func.Callee(arg.Index) == n.callback
	n.callback = nil
	return passes
}

func (m *Questions) mayBePartOfObject(value flow.Ref) bool {
	t := value.Instr().Type
	if t.Class == summary.Slice {
		t = t.Elem
	}
	isScalarPointer := t.Class == summary.Pointer && !t.Elem.Refers()
	return isObject(t) || t.Class == summary.Map || isScalarPointer || t.Named != "" && m.IsAPIType(t.Named) ||
		m.mayHoldObject(t)
}

// calleesOf lists the functions that a call runs, or the function of a literal; none if that is not known.
func (m *Questions) calleesOf(call flow.Ref) (functions []*program.Func) {
	if function := call.Frame.Func.Callee(call.Index); function != nil {
		return []*program.Func{function}
	}
	if !call.Instr().IsCall() || m.Callees(call).Open {
		return nil
	}
	for _, frame := range m.Callees(call).Frames {
		functions = append(functions, frame.Func)
	}
	return code.Unique(functions)
}
