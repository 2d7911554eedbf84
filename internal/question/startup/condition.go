package startup

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/serving"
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
