package describe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// shown is what the map tells of a function.
const shown = program.Requests | program.SharedReads | program.SetUp | program.Requeues

// notes is a set of blind spots.
type notes map[opmap.Unresolved]bool

func (n notes) add(pos summary.Pos, format string, args ...any) {
	n[opmap.Unresolved{What: fmt.Sprintf(format, args...), Pos: pos}] = true
}

func (n notes) list() (list []opmap.Unresolved) {
	for note := range n {
		list = append(list, note)
	}
	slices.SortFunc(list, func(a, b opmap.Unresolved) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.What, b.What))
	})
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
		n.wrappers(m, request)
	}
	for _, call := range m.Requests.HandOvers() {
		if m.Controllers.RunBy(c)[call.Frame.Func] {
			n.handOver(call, c.Trees)
		}
	}
	for _, tree := range c.Trees {
		n.calls(m, tree)
		m.Code.Machine.Run(m.Code.Machine.Begin(eval.Query{Smooth: true}), tree.Top)
		if gap, ok := m.Code.Machine.Unfinished(); ok && gap.At.Valid() && gap.At.Instr().IsCall() {
			n.add(place(gap.At), "%s", gap.Reason)
		} else if ok {
			n.add(topPlace(tree), "%s", gap.Reason)
		}
	}
	return n.list()
}

// wrappers notes the writes that a client of the project's own makes beside the request that it is asked for.
func (n notes) wrappers(m *operator.Operator, request flow.Ref) {
	if request.Role() != library.Request || request.Instr().Op != summary.Invoke {
		return
	}
	name := code.CallName(request)
	if len(m.Code.Implementations(request.Arg(0).Instr().Type, name)) == 0 {
		return
	}
	for _, client := range m.Code.Concrete(request.Arg(0).Whole()) {
		for _, method := range m.Code.Methods(request, client, name).Frames {
			for extra := range code.Requests([]*flow.Tree{m.Code.Walk(method, program.Writes)}) {
				if call := extra.Library(); !call.IsRead() && call.Verb != request.Library().Verb {
					n.add(place(extra), "the kinds for which the client's %s also makes a %s", name, code.CallName(extra))
				}
			}
		}
	}
}

// handOver notes a call that gives a client to code that is not followed, which may make any request.
func (n notes) handOver(call flow.Ref, trees []*flow.Tree) {
	for _, tree := range trees {
		if at := slices.IndexFunc(tree.Frames, func(f *flow.Frame) bool { return f.Func == call.Frame.Func }); at >= 0 {
			call = tree.Frames[at].At(call.Index)
		}
	}
	if call.Frame.Caller.Valid() || !call.Frame.Func.Pkg.Dependency {
		n.add(place(call), "what %s does with the client that it is given", code.CallName(call))
	}
}

// calls notes where a walk could not go on.
func (n notes) calls(m *operator.Operator, tree *flow.Tree) {
	for _, call := range tree.Open {
		switch {
		case isThirdParty(m, call.Arg(0)):
		case call.Instr().Op == summary.Invoke:
			if mayRunProject(m, call) && mayShowMore(m, call) {
				n.add(place(call), "a call of method %s", code.CallName(call))
			}
		case !call.Frame.Func.Pkg.Dependency: // a framework's hooks are optional
			n.add(place(call), "a call of a function value")
		}
	}
	n.limits(m, tree)
}

// mayRunProject reports whether an interface's method may be hand-written code of the project, and not
// that of a framework or of a generated client, lister or informer.
func mayRunProject(m *operator.Operator, call flow.Ref) bool {
	owner, name := summary.SplitName(call.Instr().Name)
	if m.Code.Decl(owner) == nil || library.IsInformerPart(call.Instr()) {
		return false
	}
	isOwn := func(method program.Implementation) bool { return !method.Func.Pkg.Dependency }
	return !m.Code.Home(owner).Dependency ||
		slices.ContainsFunc(m.Code.Implementations(call.Arg(0).Instr().Type, name), isOwn)
}

// mayShowMore reports whether a method that was not resolved may add something to the map.
func mayShowMore(m *operator.Operator, call flow.Ref) bool {
	name := code.CallName(call)
	// if optional, ok := job.(Stopper); ok { optional.Stop() }
	lacksMethod := func(receiver flow.Origin) bool {
		return receiver.IsConcrete() && m.Code.Decl(receiver.Type().Named) != nil &&
			m.Code.Method(receiver.Type().Named, name) == nil
	}
	isIdle := func(method program.Implementation) bool { return m.Code.Reaches(method.Func)&shown == 0 }
	return !code.Every(m.Code.Concrete(call.Arg(0).Whole()), lacksMethod) &&
		!code.Every(m.Code.Implementations(call.Arg(0).Instr().Type, name), isIdle)
}

// isThirdParty reports whether a function value or receiver comes from third-party code, such as a
// context's cancel function.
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

// limits notes the calls that a walk left out, as far as they lead to something that the map shows.
func (n notes) limits(m *operator.Operator, tree *flow.Tree) {
	var crowded []flow.Ref
	for _, call := range tree.Cut {
		matters := func(callee *flow.Frame) bool { return m.Code.Reaches(callee.Func)&shown != 0 }
		switch {
		case call.Frame.Depth >= flow.MaxDepth:
			n.add(place(call), "calls beyond the depth limit of %d", flow.MaxDepth)
		case len(tree.Frames) >= flow.MaxFrames:
			n.add(topPlace(tree), "calls beyond the limit of %d frames", flow.MaxFrames)
		case !call.Instr().IsCall() || slices.ContainsFunc(m.Code.Callees(call).Frames, matters):
			crowded = append(crowded, call)
		}
	}
	// They come in dozens, and all have been followed from other callers.
	if len(crowded) > 0 {
		n.add(place(crowded[0]), "further calls of functions that are reached in over %d ways", flow.MaxContexts)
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
	for _, call := range m.Requests.HandOvers() {
		inController := func(c *controllers.Controller) bool { return m.Controllers.RunBy(c)[call.Frame.Func] }
		if m.Code.IsBinary() && !slices.ContainsFunc(m.Controllers.All(), inController) {
			n.handOver(call, m.Code.FromMain())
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
