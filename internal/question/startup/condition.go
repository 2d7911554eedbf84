package startup

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/serving"
	"github.com/opvet/opvet/internal/summary"
)

// IsConditional reports whether more than the lack of errors decides if a step runs, once the frame top does.
func IsConditional(at code.Step, top *code.Frame) bool {
	return slices.ContainsFunc(at.GuardsFrom(top), func(guard flow.Guard) bool { return !guard.TestsError() })
}

// CopesWithoutCache reports whether the code around a read expects that the cache has not started,
// or does the same whatever the read gives.
func (q Questions) CopesWithoutCache(read code.Step) bool {
	return serving.ExpectsError(read, library.NotStarted) || serving.About(q.Operator).IsOnlyHint(read)
}

// IsSwitchedOff reports whether a step lies behind a field that this binary always sets the other way.
//
//	(&Reconciler{ReadOnly: true}).SetupWithManager(mgr)
func (q Questions) IsSwitchedOff(at code.Step) bool {
	return slices.ContainsFunc(at.GuardsFrom(nil), func(guard flow.Guard) bool {
		cond := guard.Cond()
		isField := cond.Instr().Op == summary.Load && cond.Arg(0).Instr().Op == summary.FieldAddr ||
			cond.Instr().Op == summary.FieldValue
		if !guard.Always || guard.Branch.Instr().Op != summary.If || !isField {
			return false
		}
		// The variable that a literal is stored in has no value of its own.
		isVariable := func(origin flow.Origin) bool { return origin.Op() == summary.Alloc }
		origins := slices.DeleteFunc(slices.Clone(q.Code.AllOrigins(cond.Whole())), isVariable)
		if guard.Taken == 0 {
			return code.Every(origins, isLeftOut)
		}
		return code.Every(origins, isSetInLiteral)
	})
}

// isLeftOut reports whether a reconciler's literal leaves a field out. Other structs may be filled from a file.
func isLeftOut(origin flow.Origin) bool {
	return origin.Op() == summary.Composite && origin.IsUnset() && origin.Type().Is(summary.Reconciler)
}

func isSetInLiteral(origin flow.Origin) bool {
	isLiteral := func(step flow.Ref) bool { return step.Instr().Op == summary.Composite }
	return origin.Op() == summary.Const && slices.ContainsFunc(slices.Collect(origin.Route()), isLiteral)
}
