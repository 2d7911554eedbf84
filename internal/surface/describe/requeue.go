package describe

import (
	"slices"
	"strings"
	"time"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// requeues lists the places that ask for another run. Returned errors, which as a rule all do, are left out.
func requeues(m *operator.Operator, c *controllers.Controller) (list []opmap.Requeue) {
	for _, requeue := range m.Controllers.Requeues(c) {
		if isNeverAsked(m, requeue.At) {
			continue
		}
		switch {
		case requeue.After.Valid():
			list = appendNew(list, delays(m, requeue.At, requeue.After)...)
		case requeue.Queued && requeue.At.Library().Text != library.RateLimited:
			list = appendNew(list, opmap.Requeue{How: "at once", Pos: place(requeue.At)})
		}
		if isRateLimited(m, requeue) {
			list = appendNew(list, opmap.Requeue{How: "rate-limited", Pos: place(requeue.At)})
		}
	}
	for _, tree := range c.Trees {
		list = appendNew(list, requeueErrors(m, tree)...)
	}
	slices.SortStableFunc(list, func(a, b opmap.Requeue) int { return a.Pos.Compare(b.Pos) })
	return list
}

func isRateLimited(m *operator.Operator, requeue controllers.Requeue) bool {
	// Result{Requeue: true, RequeueAfter: time.Minute} comes after the minute.
	hasDelay := requeue.After.Valid() && requeue.After.Instr().Op == summary.Const
	return requeue.At.Library().Text == library.RateLimited ||
		requeue.Now.Valid() && !hasDelay && m.Code.IsSet(requeue.Now.Whole())
}

// isNeverAsked reports whether a wrapper requeues here only for a flag that the run never sets: if result.Requeue {
func isNeverAsked(m *operator.Operator, at flow.Ref) bool {
	return slices.ContainsFunc(at.Guards(), func(g flow.Guard) bool {
		isIf := g.Always && g.Taken == 0 && g.Branch.Instr().Op == summary.If
		return isIf && variableOf(g.Cond()) == "Requeue" && len(m.Code.Origins(g.Cond().Whole())) == 0
	})
}

// requeueErrors lists the errors that a run returns only to be run again.
func requeueErrors(m *operator.Operator, tree *flow.Tree) (list []opmap.Requeue) {
	for _, frame := range tree.Frames {
		for index := range frame.Func.Instrs {
			switch at := frame.At(index); {
			case at.Role() != library.NewError || !library.Has(at.Instr().Name, library.RequeueError):
			case len(at.Args()) == 0:
				list = append(list, opmap.Requeue{How: "at once", Pos: place(at)})
			default:
				list = append(list, delays(m, at, at.Arg(0))...)
			}
		}
	}
	return list
}

// delays describes each value that a requeue's delay may have.
func delays(m *operator.Operator, at, delay flow.Ref) (list []opmap.Requeue) {
	if name := variableOf(delay); name != "" {
		return []opmap.Requeue{{How: "after " + name, Pos: place(at)}}
	}
	for _, origin := range m.Code.AllOrigins(delay.Whole()) {
		fields := origin.Path.Fields()
		isCopy := len(fields) > 0 && fields[len(fields)-1] == delayField
		requeue := opmap.Requeue{How: "after a computed delay", Pos: place(statedAt(origin, at))}
		switch {
		case origin.Op() == summary.Zero, origin.IsUnset() && isCopy && !isFilledByLibrary(origin):
			continue
		case origin.Op() == summary.Const:
			requeue.How = "after " + duration(time.Duration(origin.Instr().Int))
		}
		list = append(list, requeue)
	}
	return list
}

// isFilledByLibrary reports whether a variable's address is handed out: errors.As(err, &later)
func isFilledByLibrary(variable flow.Origin) bool {
	return variable.Op() == summary.Alloc &&
		slices.ContainsFunc(code.Users(variable.Ref), func(use flow.Ref) bool { return use.Instr().Op == summary.Box })
}

// delayField holds the delay in a Result, and in the structs that frameworks use in its place.
const delayField = "RequeueAfter"

// variableOf names the field or package-level variable that a delay is read from, which a flag may well set.
func variableOf(delay flow.Ref) string {
	in := delay.Instr()
	if in.Op == summary.Load {
		in = delay.Arg(0).Instr()
	}
	switch in.Op {
	case summary.Global:
		return lastName(in.Name)
	case summary.FieldAddr, summary.FieldValue:
		if in.Name != delayField && in.Name != "Duration" {
			return in.Name
		}
	}
	return ""
}

// statedAt returns the first place that puts a delay in a result, on its way to the requeue.
func statedAt(delay flow.Origin, requeue flow.Ref) flow.Ref {
	for at := range delay.Route() {
		in := at.Instr()
		if in.Op == summary.Store && at.Arg(0).Instr().Name == delayField || slices.Contains(in.Fields, delayField) {
			return at
		}
	}
	return requeue
}

func timers(c *controllers.Controller) (list []opmap.Requeue) {
	for _, timer := range c.Timers {
		how := "periodically"
		if timer.Period > 0 {
			how = "every " + duration(timer.Period)
		}
		list = appendNew(list, opmap.Requeue{How: how, Pos: place(timer.At)})
	}
	for _, w := range c.Watches {
		if w.Once {
			list = appendNew(list, opmap.Requeue{How: "once, at the start", Pos: place(w.At)})
		}
	}
	return list
}

func duration(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	return strings.Replace(text, "h0m", "h", 1)
}
