package describe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// notes is a set of blind spots.
type notes map[opmap.Unresolved]bool

func (n notes) add(pos summary.Pos, format string, args ...any) {
	n[opmap.Unresolved{What: fmt.Sprintf(format, args...), Pos: pos}] = true
}

func (n notes) list() (list []opmap.Unresolved) {
	for note := range n {
		list = append(list, note)
	}
	slices.SortFunc(list, func(a, b opmap.Unresolved) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.What, b.What)) })
	return list
}

// blindSpots lists what is not known about a controller.
func blindSpots(m *operator.Operator, c *controllers.Controller) []opmap.Unresolved {
	n := notes{}
	if len(c.Trees) == 0 {
		n.add(place(c.SetUp), "the reconciler")
	}
	for _, at := range c.Escapes {
		n.add(place(at), "code that may add more watches")
	}
	for _, w := range c.Watches {
		if w.Kinds.Open {
			n.add(place(w.At), "the kind of a watch")
		}
		isUnknown := func(p *controllers.Predicate) bool { return m.Controllers.Functions(p, "Update").Open }
		if slices.ContainsFunc(m.Controllers.Filter(w).Leaves(), isUnknown) {
			n.add(place(w.At), "a predicate")
		}
	}
	for request := range code.Sites(c.Trees, library.Request, library.CreateOrUpdate) {
		if kindsOf(m, request).Open {
			n.add(place(request), "the kind in a call of %s", code.CallName(request))
		}
	}
	for _, tree := range c.Trees {
		n.calls(m, tree)
		m.Code.Machine.Run(m.Code.Machine.Begin(eval.Query{Smooth: true}), tree.Top)
		if m.Code.Machine.Cut {
			n.add(topPlace(tree), "paths past a recursion or the limit of %d steps", eval.MaxSteps)
		}
	}
	return n.list()
}

// calls notes where a walk could not go on.
func (n notes) calls(m *operator.Operator, tree *flow.Tree) {
	for _, call := range tree.Open {
		switch {
		case call.Frame.Func.Pkg.Dependency, isThirdParty(m, call.Arg(0)): // a framework's optional hooks
		case call.Instr().Op == summary.Invoke && isGeneratedAccess(m, call):
		case call.Instr().Op == summary.Invoke:
			n.add(place(call), "a call of method %s", code.CallName(call))
		default:
			n.add(place(call), "a call of a function value")
		}
	}
	n.limits(m, tree)
}

// isGeneratedAccess reports whether a method only leads to a generated client, lister or informer.
func isGeneratedAccess(m *operator.Operator, call flow.Ref) bool {
	owner, _ := summary.SplitName(call.Instr().Name)
	return m.Code.Decl(owner) == nil || library.IsInformerPart(call.Instr())
}

// isThirdParty reports whether a function value or receiver comes from third-party code, such as a context's cancel function.
func isThirdParty(m *operator.Operator, value flow.Ref) bool {
	origins := m.Code.Origins(value.Whole())
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin flow.Origin) bool {
		switch origin.Op() {
		case summary.Closure:
			return false
		case summary.Call, summary.FuncRef, summary.Bound, summary.Global, summary.Invoke:
			return m.Code.Home(origin.Instr().Name) != nil
		}
		return true
	})
}

func (n notes) limits(m *operator.Operator, tree *flow.Tree) {
	for _, call := range tree.Cut {
		switch {
		case call.Frame.Depth >= flow.MaxDepth:
			n.add(place(call), "calls beyond the depth limit of %d", flow.MaxDepth)
		case call.Instr().IsCall() && m.Code.Callees(call).Cut:
			n.add(place(call), "a recursive call")
		case len(tree.Frames) >= flow.MaxFrames:
			n.add(topPlace(tree), "calls beyond the limit of %d frames", flow.MaxFrames)
		default:
			n.add(place(call), "a function reached in over %d ways", flow.MaxContexts)
		}
	}
}

// looseEnds lists the blind spots that belong to no controller.
func looseEnds(m *operator.Operator) []opmap.Unresolved {
	n, placed := notes{}, map[summary.Pos]bool{}
	for _, c := range m.Controllers.All() {
		for _, w := range c.Watches {
			placed[place(w.At)] = true
		}
	}
	for _, w := range m.Controllers.Watches() {
		if pos := place(w.At); !placed[pos] && m.Code.IsBinary() {
			n.add(pos, "the controller of a watch")
		}
	}
	for _, tree := range m.Code.FromMain() {
		n.limits(m, tree)
	}
	return n.list()
}

func topPlace(tree *flow.Tree) summary.Pos {
	if tree.Top.Func.Pkg.Dependency && tree.Top.Caller.Valid() {
		return place(tree.Top.Caller)
	}
	return tree.Top.Func.Pos
}
