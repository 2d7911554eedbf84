package unboundedwait

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/question/deadlines"
	"github.com/opvet/opvet/internal/summary"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "unboundedwait", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.Reconcilers() {
		for _, tree := range c.Trees {
			r := deadlines.About(pass.Operator).ReconcileOf(c, tree)
			for _, at := range tree.Sites {
				if at.Frame.Func.Own&program.Waits == 0 || !at.Frame.Blocks(tree.Top) || at.Instr().Mode == summary.Go {
					continue
				}
				if what, remedy := endlessWait(r, at); what != "" {
					finding := pass.Report(placeToBound(at, tree.Top), what, "Reconcile reaches this %s with no deadline, so it can hold a worker for ever; %s, or return RequeueAfter instead of waiting", what, remedy).
						Via(at, tree.Top).Note(at, "the %s", what).Note(c.SetUp, "the controller is set up here")
					stillEndless, _ := endlessWait(r.UnderManagerTimeout(), at)
					finding.Withdrawn = stillEndless == ""
				}
			}
		}
	}
}

// placeToBound returns the wait or, if it lies in another package's wrapper that takes no context, the call of that.
func placeToBound(wait flow.Ref, top *flow.Frame) flow.Ref {
	takesContext := func(f *program.Func) bool {
		return slices.ContainsFunc(f.Instrs[:f.Params], func(in summary.Instr) bool { return in.Type.Is(summary.Context) || in.Type.Class == summary.Chan })
	}
	for at := wait; at.Role() == library.CacheSync || at != wait; at = at.Frame.Caller {
		if at.Frame.Func.Pkg == top.Func.Pkg || takesContext(at.Frame.Func) {
			return at
		}
	}
	return wait
}

// endlessWait names the wait at an instruction, if nothing bounds it.
func endlessWait(r deadlines.Reconcile, at flow.Ref) (what, remedy string) {
	const timeout = "give it a context with a timeout"
	switch call := at.Library(); {
	case call.Role == library.Poll:
		if !call.Bound && (call.Text == "endless" || r.NeverEnds(at.Subject().Whole())) && !givesUp(r, at) {
			return "poll", timeout
		}
	case call.Role == library.CacheSync:
		if len(r.Code.Callees(at).Frames) == 0 && r.NeverEnds(at.Subject().Whole()) {
			return "wait for a cache to sync", timeout
		}
	case call.Role == library.Sleep, r.OnlyPauses(at):
		for step, distance := at, 0; step.Valid() && step.Frame.Within(r.Top) && distance < 2; step, distance = step.Frame.Caller, distance+1 {
			if slices.ContainsFunc(step.Loops(), func(loop program.Loop) bool { return !r.Bounds(step.Frame, loop) }) {
				return "sleep loop", "bound its attempts"
			}
		}
	}
	return "", ""
}

// givesUp reports whether a polled function may end the poll by the clock or by a count.
func givesUp(r deadlines.Reconcile, poll flow.Ref) bool {
	polled := r.Code.Callbacks(poll, eval.Retried(poll).Whole(), flow.Callback)
	return slices.ContainsFunc(polled.Frames, func(frame *flow.Frame) bool {
		return slices.ContainsFunc(frame.Func.Blocks, func(block summary.Block) bool {
			branch := frame.At(block.End - 1)
			return branch.Instr().Op == summary.If && r.IsLimit(branch.Arg(0))
		})
	})
}
