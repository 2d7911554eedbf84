package serving

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/summary"
)

// Mapper is a mapper or discovery client that remembers its first answers, and is made only once.
type Mapper struct {
	Made code.Step
	// IsStatic is set for one that cannot be reset, and IsClient for a discovery client.
	IsStatic, IsClient bool
	// IsReset is set when the binary empties it somewhere.
	IsReset bool
	// Lookup is a call that asks it after start-up for something that can change, and Store keeps it for that.
	Lookup, Store code.Step
}

// LastingMappers lists a binary's static and memory-cached mappers that are still asked after start-up.
func (m *Questions) LastingMappers() (mappers []Mapper) {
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
		if at < 0 {
			continue
		}
		isReset := made.Role() == library.CachedMapper && slices.ContainsFunc(uses, resets)
		for u := uses[at]; u != nil; u = u.From {
			if u.At.Role() == library.CachedMapper && !u.Kept {
				made = u.At
				break
			}
		}
		isStatic := made.Role() == library.StaticMapper
		mappers = append(mappers, Mapper{
			Made: made, IsStatic: isStatic, IsClient: !isStatic && made.Library().Text == "", IsReset: isReset,
			Lookup: uses[at].At, Store: keeper(uses[at]),
		})
	}
	return mappers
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
