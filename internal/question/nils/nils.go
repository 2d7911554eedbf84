// Package nils asks where code relies on a part of an object that nothing has set or tested: a map
// that it writes to, a pointer that it follows, or the namespace of an object that it gives an owner.
package nils

import (
	"cmp"
	"iter"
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

	vacancies map[vacancyKey]*vacancy
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions {
	type key struct{}
	return code.Memo(o.Code, key{}, func() *Questions {
		return &Questions{
			Code: o.Code, Operator: o, needs: map[needsKey][]need{},
			mentions: map[*program.Func]map[flow.Ref][]mention{}, effects: map[effectKey]state{},
			vacancies: map[vacancyKey]*vacancy{},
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
	// IsTied is set if the use depends on something else in the object, which may go with the part.
	IsTied bool

	field summary.Field
	// steps is Path with the embedded metadata.
	steps string
	// part is in the function that came by the object.
	part parts.Part
}

// UnsetAt lists the uses of parts that may be unset, in the objects that the root package comes by. A binary
// lists those of all its packages, since it may see a default or a test that they cannot.
func (m *Questions) UnsetAt(use Use) (found []Unset) {
	packages := []*program.Package{m.Program.Root}
	if m.IsBinary() && use != Owning {
		packages = m.Packages
	}
	for _, pkg := range packages {
		for _, function := range pkg.Funcs {
			for _, n := range m.needsOf(function, use) {
				if unset, ok := m.unsetOf(n, use); ok {
					found = append(found, unset)
				}
			}
		}
	}
	return withoutRepeats(found)
}

// Judged visits the uses that are not harmless. In a binary it goes on to those that are, wherever the object
// comes from, and says so.
func (m *Questions) Judged(uses []Unset, isHarmless func(Unset) bool) iter.Seq2[Unset, bool] {
	return func(yield func(Unset, bool) bool) {
		var harmless []Unset
		harmful := map[code.Site]bool{}
		for _, use := range uses {
			if isHarmless(use) {
				harmless = append(harmless, use)
			} else if harmful[use.At.Site()] = true; !yield(use, false) {
				return
			}
		}
		for _, use := range harmless {
			if m.IsBinary() && m.dealsIn(use.Kind) && !harmful[use.At.Site()] && !yield(use, true) {
				return
			}
		}
	}
}

func (m *Questions) unsetOf(n need, use Use) (Unset, bool) {
	s := m.stateOf(n, use)
	n.field = cmp.Or(s.field, n.field)
	if s.input.Root.Valid() && m.isDelivered(s.input.Root) {
		s = m.delivered(s.input, n)
	} else if s.input.Root.Valid() && m.isReconciled(s.input.Root) {
		s = state{source: Read, from: s.input.Root, object: s.input.Root, path: s.input.Path}
	} else if s.input.Root.Valid() && n.field != (summary.Field{}) {
		s = m.dispatched(s.input, n, use)
	}
	if s.source == 0 || n.field == (summary.Field{}) {
		return Unset{}, false
	}
	if slices.ContainsFunc(n.route, func(step flow.Ref) bool { return m.isTestedElsewhere(step, n.field) }) {
		return Unset{}, false
	}
	last := len(n.route) - 1
	unset := Unset{At: n.route[last], Calls: n.route[:last], From: s.from, Source: s.source, field: n.field, part: n.part}
	if unset.IsTied = n.isTied; s.source == Listed {
		_, s.path, _ = strings.Cut(s.path, parts.Element)
	}
	unset.Path, unset.steps = parts.Spell(s.path), s.path
	if unset.Kind, _ = m.Kinds.Of(s.object.Whole()).One(); unset.Kind.Name == "" && s.from.Role() == library.Request {
		unset.Kind, _ = m.Requests.KindsOf(s.from).One()
	}
	// One of a table of functions may be for another kind: gadget := obj.(*v1.Gadget)
	asserted, isTyped := m.Kinds.OfType(objectAround(unset.At.Arg(0)).Type())
	isOther := isTyped && s.field == (summary.Field{}) && unset.Kind.Name != "" && !asserted.Is(unset.Kind)
	return unset, use != Dereference || !isOther
}

// objectAround returns the object that a value is selected from, as far as the value's own function shows.
func objectAround(value flow.Ref) flow.Ref {
	for {
		op := value.Instr().Op
		if value.Type().Is(summary.Object) || op != summary.Load && op != summary.FieldAddr && op != summary.FieldValue {
			return value
		}
		value = value.Arg(0)
	}
}

func (m *Questions) stateOf(n need, use Use) state {
	return m.before(n.route[0], n.part, reliance{use, n.field})
}

// isDelivered reports whether a library passes an object from the cluster for the parameter.
func (m *Questions) isDelivered(input flow.Ref) bool {
	function, t := input.Frame.Func, input.Instr().Type
	if input.Instr().Op != summary.Param {
		return false
	}
	_, method := summary.SplitName(function.Name)
	isWebhook := library.IsWebhookMethod(method) && len(m.Calls(function)) == 0
	return library.Has(t.Named, library.Delivery) || isWebhook && isObject(t) ||
		(isObject(t) || t.Abstract()) && m.isHandler(function)
}

// isHandler reports whether a function is made a map function, an indexer, a predicate or an informer's handler.
func (m *Questions) isHandler(function *program.Func) bool {
	var isHanded func(value flow.Ref) bool
	isHanded = func(value flow.Ref) bool {
		return slices.ContainsFunc(code.Users(value), func(use flow.Ref) bool {
			switch use.Role() {
			case library.MapHandler, library.PredicateFunc, library.IndexField:
				return true
			}
			return use.Instr().Owner == library.InformerFuncs || use.Instr().Op == summary.Convert && isHanded(use)
		})
	}
	return slices.ContainsFunc(m.Mentions(function), func(site code.Site) bool { return isHanded(m.RootRef(site)) })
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
