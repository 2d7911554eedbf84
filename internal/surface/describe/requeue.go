package describe

import (
	"slices"
	"strings"
	"time"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// requeues lists the results that ask for another reconcile. Errors, which all do, are left out.
func requeues(m *operator.Operator, c *controllers.Controller) (list []opmap.Requeue) {
	for _, tree := range c.Trees {
		for _, index := range tree.Top.Func.Returns() {
			exit := tree.Top.At(index)
			if len(exit.Args()) != 2 {
				continue
			}
			for _, field := range []string{"RequeueAfter", "Requeue"} {
				for _, value := range m.Code.Origins(exit.Arg(0).Select(flow.Field(field))) {
					if at, ok := assignment(value, field); ok {
						list = appendNew(list, opmap.Requeue{How: how(value, field), Pos: at.Pos()})
					}
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b opmap.Requeue) int { return a.Pos.Compare(b.Pos) })
	return list
}

// assignment returns the first place that puts the value in that field of a Result.
func assignment(value flow.Origin, field string) (flow.Ref, bool) {
	for at := range value.Route() {
		in := at.Instr()
		if in.Op == summary.Store {
			in = at.Arg(0).Instr()
		}
		if in.Owner == library.Result && (in.Name == field && at.Instr().Op == summary.Store || slices.Contains(in.Fields, field)) {
			return at, true
		}
	}
	return flow.Ref{}, false
}

func how(value flow.Origin, field string) string {
	switch {
	case field == "Requeue":
		return "rate-limited"
	case value.Op() != summary.Const:
		return "after a computed delay"
	}
	delay := time.Duration(value.Instr().Int).String()
	if strings.HasSuffix(delay, "m0s") {
		delay = strings.TrimSuffix(delay, "0s")
	}
	return "after " + strings.Replace(delay, "h0m", "h", 1)
}
