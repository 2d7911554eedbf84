package serving

import (
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// Decision is a branch that goes by the answer of a probe.
type Decision struct {
	// Test is the condition, and Store the first instruction on the way there that keeps the answer, if any.
	Test, Store code.Step
	// About are the APIs that the answer speaks of there.
	About discovery.APIs
	// InReconcile is set when a reconcile comes to the branch with an answer that was kept for it.
	InReconcile bool
	// GatesSetUp is set when the branch decides if a controller or a watch is set up.
	GatesSetUp bool

	use *flow.Use
}

// Decisions lists the branches, in reconciles and in the set-up of controllers, that go by a probe's answer.
func (m *Questions) Decisions(probe *discovery.Probe) (decisions []Decision) {
	for _, use := range probe.Uses {
		if !use.Decides() {
			continue
		}
		d := Decision{Test: use.At.Arg(0), InReconcile: m.isInReconcile(use), GatesSetUp: m.gatesSetUp(use), use: use}
		if d.InReconcile || d.GatesSetUp {
			d.Store, d.About = keeper(use), m.Discovery.Question(probe, use)
			decisions = append(decisions, d)
		}
	}
	return decisions
}

// AlsoHears reports whether another probe stores its answer in a field or global on the way to the branch.
func (d Decision) AlsoHears(other *discovery.Probe) bool {
	places := map[flow.Place]bool{}
	addPlaces(places, other.Uses)
	return passesThrough(d.use, places)
}

// IsAskedOnce reports whether a probe runs only at start-up, under sync.Once, or until its answer is remembered.
func (m *Questions) IsAskedOnce(probe *discovery.Probe) bool {
	return m.RunsOnce(probe.At) || m.isRemembered(probe)
}

func addPlaces(places map[flow.Place]bool, uses []*flow.Use) {
	for _, use := range uses {
		if use.Place != (flow.Place{}) {
			places[use.Place] = true
		}
	}
}

func passesThrough(use *flow.Use, places map[flow.Place]bool) bool {
	for ; use != nil; use = use.From {
		if places[use.Place] {
			return true
		}
	}
	return false
}

// keeper returns the first instruction on the way to a use that stores the value in a field or global.
func keeper(use *flow.Use) (store flow.Ref) {
	for ; use != nil; use = use.From {
		if use.Place != (flow.Place{}) {
			store = use.At
		}
	}
	return store
}

// isInReconcile reports whether a reconcile comes to the use, with a value that was kept for it.
func (m *Questions) isInReconcile(use *flow.Use) bool {
	return use.Kept && m.Controllers.InReconciles()[use.At.Chain(nil)[0].Frame.Func]
}

// gatesSetUp reports whether the branch decides if a controller or a watch is set up.
func (m *Questions) gatesSetUp(use *flow.Use) bool {
	type key struct{}
	gates := code.Memo(m.Code, key{}, func() map[program.Site]bool {
		gates := map[program.Site]bool{}
		for _, w := range m.Controllers.Watches() {
			for _, guard := range w.At.GuardsFrom(nil) {
				gates[guard.Branch.Site()] = true
			}
		}
		return gates
	})
	return gates[use.At.Site()] && !use.At.IsCheck()
}

// RestartsForCRDs reports whether the binary watches CRDs with code that may shut it down.
func (m *Questions) RestartsForCRDs() bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() bool {
		for at := range code.Sites(m.Controllers.Whole(), library.GetInformer, library.Request) {
			if at.Frame.Func.Pkg.Dependency {
				continue
			}
			if at.Role() == library.GetInformer && kinds.HasCRD(m.Kinds.Of(at.Subject().Whole())) || at.Library().Verb == "watch" && library.IsCRDClient(at.Instr().Name) {
				return true
			}
		}
		var handlers []*program.Func
		for _, c := range m.Controllers.All() {
			for _, w := range c.Watches {
				// A library watches CRDs for its own ends, such as to migrate them or to inject a certificate.
				if kinds.HasCRD(w.Kinds) && !w.At.Frame.Func.Pkg.Dependency {
					handlers = append(append(handlers, w.At.Frame.Func), code.Tops(c.Trees)...)
				}
			}
		}
		return code.AnyInstr(m.Reachable(handlers...), mayShutDown) ||
			code.AnyInstr(m.MayRun(), func(_ *program.Func, in *summary.Instr) bool { return library.IsCRDInformer(in.Name) })
	})
}

func mayShutDown(f *program.Func, in *summary.Instr) bool {
	switch {
	case in.Mode == summary.Defer:
		return false
	case in.Op == summary.CallValue:
		t := f.Instrs[in.Args[0]].Type
		return library.StopsProcess(t.Named) || len(in.Args) == 1 && len(in.Type.Results()) == 0
	}
	return in.Op == summary.Send || in.Op == summary.Builtin && in.Name == "close" || in.IsCall() && (library.StopsProcess(in.Name) || library.EndsProcess(in.Name))
}
