package progress

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// AnswersNoRealError reports whether an instruction runs only after an error that a sound operator
// does not meet: one from setting an owner, or from a cache, which fails only when a Get finds nothing.
func (m *Questions) AnswersNoRealError(at flow.Ref, top *flow.Frame) bool {
	guards := slices.DeleteFunc(at.GuardsFrom(top), func(g flow.Guard) bool { return !g.Always })
	isFound := func(read flow.Origin) bool {
		return slices.ContainsFunc(guards, func(g flow.Guard) bool {
			test, holds := unnegated(g)
			return !holds && isNotFoundTest(test) &&
				slices.ContainsFunc(m.errorOrigins(test.Arg(0)), func(origin flow.Origin) bool { return origin.Ref == read.Ref })
		})
	}
	return slices.ContainsFunc(guards, func(g flow.Guard) bool {
		if test, holds := unnegated(g); holds && isNotFoundTest(test) {
			return code.Every(m.errorOrigins(test.Arg(0)), func(origin flow.Origin) bool { return m.mayBeCached(origin.Ref, "list") })
		}
		if !g.TestsError() || (g.Cond().Instr().Name == "!=") != (g.Taken == 0) {
			return false
		}
		return code.Every(m.errorOrigins(g.Cond().Arg(0)), func(origin flow.Origin) bool {
			return origin.Role() == library.SetOwner || m.mayBeCached(origin.Ref, "get") && isFound(origin)
		})
	})
}

func (m *Questions) errorOrigins(err flow.Ref) []flow.Origin {
	return slices.DeleteFunc(slices.Clone(m.LocalOrigins(err.Whole())), flow.Origin.IsUnset)
}

func isNotFoundTest(cond flow.Ref) bool {
	return cond.Role() == library.TestError && cond.Library().Text == library.NotFound
}

func (m *Questions) mayBeCached(at flow.Ref, verb string) bool {
	if at.Role() != library.Request || !requests.ReadsObject(at) || at.Library().Verb != verb {
		return false
	}
	kind, _ := m.Requests.KindsOf(at).One()
	return m.Managers.ReadSource(at, kind) != requests.Live
}

// unnegated returns a guard's condition without its negations, and whether that holds.
func unnegated(g flow.Guard) (cond flow.Ref, holds bool) {
	cond, holds = g.Cond(), g.Taken == 0
	for cond.Instr().Op == summary.UnOp && cond.Instr().Name == "!" {
		cond, holds = cond.Arg(0), !holds
	}
	return cond, holds
}
