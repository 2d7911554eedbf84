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
		n.add(c.SetUp.Pos(), "the reconciler")
	}
	for _, at := range c.Escapes {
		n.add(at.Pos(), "code that may add more watches")
	}
	for _, w := range c.Watches {
		if w.Kinds.Open {
			n.add(w.At.Pos(), "the kind of a watch")
		}
		if slices.ContainsFunc(m.Controllers.Filter(w).Leaves(), func(p *controllers.Predicate) bool { return m.Controllers.Functions(p, "Update").Open }) {
			n.add(w.At.Pos(), "a predicate")
		}
	}
	for request := range code.Sites(c.Trees, library.Request, library.CreateOrUpdate) {
		if kindsOf(m, request).Open {
			n.add(request.Pos(), "the kind in a call of %s", code.CallName(request))
		}
	}
	for _, tree := range c.Trees {
		n.calls(m, tree)
		m.Code.Machine.Run(m.Code.Machine.Begin(eval.Query{Smooth: true}), tree.Top)
		if m.Code.Machine.Cut {
			n.add(tree.Top.Func.Pos, "paths past a recursion or the limit of %d steps", eval.MaxSteps)
		}
	}
	return n.list()
}

// calls notes where a walk could not go on.
func (n notes) calls(m *operator.Operator, tree *flow.Tree) {
	for _, call := range tree.Open {
		switch {
		case isThirdParty(m, call.Arg(0)):
		case call.Instr().Op == summary.Invoke:
			n.add(call.Pos(), "a call of method %s", code.CallName(call))
		default:
			n.add(call.Pos(), "a call of a function value")
		}
	}
	n.limits(m, tree)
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
			n.add(call.Pos(), "calls beyond the depth limit of %d", flow.MaxDepth)
		case call.Instr().IsCall() && m.Code.Callees(call).Cut:
			n.add(call.Pos(), "a recursive call")
		case len(tree.Frames) >= flow.MaxFrames:
			n.add(tree.Top.Func.Pos, "calls beyond the limit of %d frames", flow.MaxFrames)
		default:
			n.add(call.Pos(), "a function reached in over %d ways", flow.MaxContexts)
		}
	}
}

// looseEnds lists the blind spots that belong to no controller.
func looseEnds(m *operator.Operator) []opmap.Unresolved {
	n, placed := notes{}, map[summary.Pos]bool{}
	for _, c := range m.Controllers.All() {
		for _, w := range c.Watches {
			placed[w.At.Pos()] = true
		}
	}
	for _, w := range m.Controllers.Watches() {
		if pos := w.At.Pos(); !placed[pos] && m.Code.IsBinary() {
			n.add(pos, "the controller of a watch")
		}
	}
	for _, tree := range m.Code.FromMain() {
		n.limits(m, tree)
	}
	return n.list()
}
