package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/summary"
)

// StaleAnswer is a branch on an answer that was obtained once, and can have changed since.
type StaleAnswer struct {
	Probe  *discovery.Probe
	Branch *flow.Use
	// APIs are those of the question that can be installed later.
	APIs []string
}

// StaleAnswers lists the branches that the test accepts and that rest on such an answer.
func (m *Questions) StaleAnswers(accept func(branch *flow.Use) bool) (stale []StaleAnswer) {
	var once, again []*discovery.Probe
	for _, probe := range m.Discovery.Probes() {
		if m.RunsOnce(probe.At) {
			once = append(once, probe)
		} else {
			again = append(again, probe)
		}
	}
	refreshed := map[flow.Place]bool{}
	for _, probe := range again {
		addPlaces(refreshed, probe.Uses)
	}
	for _, probe := range once {
		for _, use := range probe.Uses {
			if !use.Decides() || !accept(use) || passesThrough(use, refreshed) {
				continue
			}
			question := m.Discovery.Question(probe, use)
			apis := m.Discovery.Changeable(question)
			isAskedAgain := slices.ContainsFunc(again, func(other *discovery.Probe) bool {
				return other.About.Overlaps(question) || other.About.Empty() && other.At.Site() == probe.At.Site()
			})
			if len(apis) > 0 && !isAskedAgain && !m.restartsForCRDs() {
				stale = append(stale, StaleAnswer{probe, use, apis})
			}
		}
	}
	return stale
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

// Keeper returns the first instruction on the way to a use that stores the value in a field or global.
func Keeper(use *flow.Use) (store flow.Ref) {
	for ; use != nil; use = use.From {
		if use.Place != (flow.Place{}) {
			store = use.At
		}
	}
	return store
}

// IsInReconcile reports whether a reconcile comes to the use, with a value that was kept for it.
func (m *Questions) IsInReconcile(use *flow.Use) bool {
	return use.Kept && m.Controllers.InReconciles()[use.At.Chain(nil)[0].Frame.Func]
}

// GatesSetUp reports whether the branch decides if a controller or a watch is set up.
func (m *Questions) GatesSetUp(use *flow.Use) bool {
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

// restartsForCRDs reports whether the binary watches CRDs with code that may shut it down.
func (m *Questions) restartsForCRDs() bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() bool {
		for at := range code.Sites(m.Controllers.Whole(), library.GetInformer, library.Request) {
			if at.Role() == library.GetInformer && kinds.HasCRD(m.Kinds.Of(at.Subject().Whole())) || at.Library().Verb == "watch" && library.IsCRDClient(at.Instr().Name) {
				return true
			}
		}
		var handlers []*program.Func
		for _, c := range m.Controllers.All() {
			for _, w := range c.Watches {
				if kinds.HasCRD(w.Kinds) {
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

// StaleMapper is a mapper or discovery client that remembers its first answers for good.
type StaleMapper struct {
	Made flow.Ref
	// Lookup is a call that goes on asking it.
	Lookup *flow.Use
}

// StaleMappers lists a binary's static and memory-cached mappers that are neither reset nor replaced.
func (m *Questions) StaleMappers() (stale []StaleMapper) {
	var once []flow.Ref
	replaced := map[flow.Place]bool{}
	for made := range code.Sites(m.Controllers.Whole(), library.CachedMapper, library.StaticMapper) {
		switch {
		case !m.RunsOnce(made):
			addPlaces(replaced, m.mapperUses(made))
		// A deferred mapper reloads by itself unless a memory cache tells it that all is fresh.
		case made.Role() == library.StaticMapper || made.Library().Text == "":
			once = append(once, made)
		}
	}
	for _, made := range once {
		uses := m.mapperUses(made)
		at := slices.IndexFunc(uses, func(u *flow.Use) bool { return m.isLateLookup(u.At) && !passesThrough(u, replaced) })
		if at < 0 || made.Role() == library.CachedMapper && slices.ContainsFunc(uses, resets) || m.restartsForCRDs() {
			continue
		}
		for u := uses[at]; u != nil; u = u.From {
			if u.At.Role() == library.CachedMapper && !u.Kept {
				made = u.At
				break
			}
		}
		stale = append(stale, StaleMapper{made, uses[at]})
	}
	return stale
}

func (m *Questions) mapperUses(made flow.Ref) []*flow.Use {
	mapper, _ := code.Results(made)
	return m.Follow(flow.Spread{Limit: discovery.MaxAnswerUses, Shared: true, Passes: func(call flow.Ref) bool {
		return slices.ContainsFunc(call.Instr().Type.Results(), library.IsMapper)
	}}, mapper...)
}

func resets(use *flow.Use) bool {
	if use.At.Instr().Op == summary.Return {
		_, method := summary.SplitName(use.At.Frame.Func.Name)
		return library.ResetsMapper(method)
	}
	return use.At.Instr().IsCall() && library.ResetsMapper(code.CallName(use.At))
}

// isLateLookup reports whether the call is a probe that runs after start-up, for something that can change.
func (m *Questions) isLateLookup(call flow.Ref) bool {
	return call.Role() != library.None && slices.ContainsFunc(m.Discovery.Probes(), func(p *discovery.Probe) bool {
		return p.At.Site() == call.Site() && !m.RunsOnce(p.At) && (p.About.Empty() || len(m.Discovery.Changeable(p.About)) > 0)
	})
}
