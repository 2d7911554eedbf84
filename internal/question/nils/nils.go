// Package nils asks where code relies on a part of an object that nothing has set or tested: a map
// that it writes to, a pointer that it follows, or the namespace of an object that it gives an owner.
package nils

import (
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/parts"
	"github.com/opvet/opvet/internal/summary"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator

	needs    map[needsKey][]need
	mentions map[*program.Func]map[flow.Ref][]mention
	effects  map[effectKey]state
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions {
	type key struct{}
	return code.Memo(o.Code, key{}, func() *Questions {
		return &Questions{
			Code: o.Code, Operator: o, needs: map[needsKey][]need{},
			mentions: map[*program.Func]map[flow.Ref][]mention{}, effects: map[effectKey]state{},
		}
	})
}

// Use is a way to rely on a part of an object.
type Use uint8

// The uses.
const (
	MapWrite Use = iota
	Dereference
	// Owning gives an object an owner, for which the library compares the two namespaces.
	Owning
)

// Source is how the code came by an object.
type Source uint8

// The sources.
const (
	Read Source = iota + 1
	Listed
	Built
	// Delivered objects are given to a webhook or an event handler.
	Delivered
)

// Unset is a use of a part that may be unset.
type Unset struct {
	At code.Step
	// Calls lead from the function that came by the object to At.
	Calls []code.Step
	// From is where the code came by the object.
	From   code.Step
	Source Source
	// Kind is that of the object, if it is known.
	Kind kinds.Kind
	// Path leads from the object to the part, as in "Spec.Template.Labels".
	Path string

	field summary.Field
	// steps is Path with the embedded metadata.
	steps string
	// part is in the function that came by the object.
	part parts.Part
}

// need is a use that its function has done nothing to make safe.
type need struct {
	part parts.Part
	// field is zero while the part is a bare parameter.
	field summary.Field
	// route is the calls that lead to the use, and then the use.
	route []flow.Ref
}

// failsBefore reports whether a use of the same part has always run, and so would have failed, when another runs.
func (n need) failsBefore(later need) bool {
	first := n.route[0]
	isConditional := func(step flow.Ref) bool { return len(step.Guards()) > 0 }
	return n.part == later.part && first.Frame.Func.Dominates(first.Index, later.route[0].Index) &&
		!slices.ContainsFunc(n.route[1:], isConditional)
}

type needsKey struct {
	function *program.Func
	use      Use
}

// UnsetAt lists the uses of parts that may be unset, in the objects that the root package comes by.
func (m *Questions) UnsetAt(use Use) (found []Unset) {
	for _, function := range m.Program.Root.Funcs {
		for _, n := range m.needsOf(function, use) {
			if unset, ok := m.unsetOf(n, use); ok {
				found = append(found, unset)
			}
		}
	}
	return found
}

func (m *Questions) unsetOf(n need, use Use) (Unset, bool) {
	s := m.before(n.route[0], n.part, use)
	if s.input.Root.Valid() && m.isDelivered(s.input.Root) {
		s = m.delivered(s.input, n)
	} else if s.input.Root.Valid() && m.isReconciled(s.input.Root) {
		s = state{source: Read, from: s.input.Root, object: s.input.Root, path: s.input.Path}
	}
	if s.source == 0 || n.field == (summary.Field{}) {
		return Unset{}, false
	}
	last := len(n.route) - 1
	unset := Unset{At: n.route[last], Calls: n.route[:last], From: s.from, Source: s.source, field: n.field, part: n.part}
	if s.source == Listed {
		_, s.path, _ = strings.Cut(s.path, parts.Element)
	}
	unset.Path, unset.steps = parts.Spell(s.path), s.path
	if unset.Kind, _ = m.Kinds.Of(s.object.Whole()).One(); unset.Kind.Name == "" && s.from.Role() == library.Request {
		unset.Kind, _ = m.Requests.KindsOf(s.from).One()
	}
	return unset, true
}

// isDelivered reports whether a library passes an object from the cluster for the parameter.
func (m *Questions) isDelivered(input flow.Ref) bool {
	function, t := input.Frame.Func, input.Instr().Type
	if input.Instr().Op != summary.Param {
		return false
	}
	_, method := summary.SplitName(function.Name)
	isWebhook := library.IsWebhookMethod(method) && len(m.Calls(function)) == 0
	return library.Has(t.Named, library.Delivery) || isWebhook && isObject(t)
}

func isObject(t *summary.Type) bool {
	return t.Is(summary.Object) || library.Has(t.Named, library.AnyObject)
}

// isReconciled reports whether a framework passes the object that it has read for a reconcile for the parameter.
func (m *Questions) isReconciled(input flow.Ref) bool {
	if !input.Instr().Type.Is(summary.Object) {
		return false
	}
	return slices.ContainsFunc(m.Controllers.Reconcilers(), func(c *controllers.Controller) bool {
		return slices.ContainsFunc(c.Trees, func(tree *flow.Tree) bool {
			object, given := controllers.GivenObject(tree)
			return given && object.Site() == input.Site()
		})
	})
}

// delivered is the state of a part of a parameter that a library passes.
func (m *Questions) delivered(input parts.Part, n need) state {
	s := state{source: Delivered, from: input.Root, object: input.Root, path: input.Path}
	if library.Has(input.Root.Instr().Type.Named, library.Delivery) {
		_, inObject, _ := strings.Cut(strings.TrimPrefix(input.Path, "."), ".") // e.ObjectNew.Spec
		s.path = "." + inObject
	}
	// pod := obj.(*corev1.Pod), in any function on the way, tells the kind.
	for _, step := range n.route {
		for at := range parts.Instructions(step.Frame) {
			_, isTyped := m.Kinds.OfType(at.Type())
			if part := parts.Local(at); isTyped && part.Root.Instr().Op == summary.Param && part.Path+s.path == input.Path {
				s.object = at
				return s
			}
		}
	}
	return s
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
		if !listed[same] && !isShadowed && !m.before(n.route[0], n.part, use).safe {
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
		return m.needOn(at.Arg(0), at)
	case use == Dereference && (in.Op == summary.FieldAddr || in.Op == summary.Load):
		if m.isOptional(at.Arg(0).Instr().Type) {
			return m.needOn(at.Arg(0), at)
		}
	case use == Owning && call.Role == library.SetOwner:
		field := summary.Field{Owner: library.ObjectMeta, Name: "Namespace"}
		return need{parts.Local(at.Subject()).InMetadata(field.Name), field, []flow.Ref{at}}, true
	}
	return need{}, false
}

// isOptional reports whether a type is one that the optional fields of objects have.
func (m *Questions) isOptional(t *summary.Type) bool {
	return t.Class == summary.Pointer && !t.Is(summary.Object|summary.ObjectList) &&
		(!t.Elem.Refers() || m.IsAPIType(t.Named))
}

// needOn makes the need for a value not to be nil, if it is a field of an object or a parameter.
func (m *Questions) needOn(value flow.Ref, route ...flow.Ref) (need, bool) {
	if op := value.Instr().Op; op == summary.Param || op == summary.FieldAddr {
		return need{part: parts.Part{Root: value}, route: route}, op == summary.Param
	}
	field, ok := parts.FieldOf(value)
	if !ok || !m.IsAPIType(field.Owner) || field.Owner == library.Unstructured {
		return need{}, false
	}
	return need{parts.Local(value), field, route}, true
}

// eachCalleeNeed visits what the callees of a call need of its arguments.
func (m *Questions) eachCalleeNeed(call flow.Ref, use Use, visit func(need)) {
	if call.Instr().Op != summary.Closure && !slices.ContainsFunc(call.Args(), m.mayBePartOfObject) {
		return
	}
	callees := m.calleesOf(call)
	if len(callees) > 1 && !runsEach(call) {
		return // which of several runs may go with what the object holds
	}
	for _, callee := range callees {
		for _, n := range m.needsOf(callee, use) {
			if outer, ok := m.needOfCaller(call, callee, n, use); ok {
				visit(outer)
			}
		}
	}
}

// runsEach reports whether a call is of each function of a table in turn: for _, check := range checks { check(obj) }
func runsEach(call flow.Ref) bool {
	if call.Instr().Op != summary.CallValue || len(call.Loops()) == 0 {
		return false
	}
	function := call.Arg(0)
	op := function.Instr().Op
	return op == summary.Load && function.Arg(0).Instr().Op == summary.IndexAddr ||
		op == summary.Extract && function.Arg(0).Instr().Op == summary.Next
}

func (m *Questions) needOfCaller(call flow.Ref, callee *program.Func, n need, use Use) (need, bool) {
	input := m.before(n.route[0], n.part, use).input
	if !input.Root.Valid() {
		return need{}, false
	}
	arg, ok := parts.Operand(call, input.Root.Index, callee)
	if !ok {
		return need{}, false
	}
	route := append([]flow.Ref{call}, n.route...)
	if n.field != (summary.Field{}) {
		return need{parts.Local(arg).Join(input.Path), n.field, route}, true
	}
	outer, ok := m.needOn(arg, route...)
	return outer, ok && input.Path == ""
}

func (m *Questions) mayBePartOfObject(value flow.Ref) bool {
	t := value.Instr().Type
	if t.Class == summary.Slice {
		t = t.Elem
	}
	isScalarPointer := t.Class == summary.Pointer && !t.Elem.Refers()
	return isObject(t) || t.Class == summary.Map || isScalarPointer || t.Named != "" && m.IsAPIType(t.Named)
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
