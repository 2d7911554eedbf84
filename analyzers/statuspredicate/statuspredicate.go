package statuspredicate

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/fields"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "statuspredicate", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, c := range pass.Controllers.All() {
		for _, w := range c.Primaries() {
			kind, ok := w.Kinds.One()
			if ok && kind.Form == kinds.Typed && filters.IsFiltered(w) && !isHeardElsewhere(c, w, kind) {
				judge(pass, c, w, kind)
			}
		}
	}
}

func judge(pass *check.Pass, c *controllers.Controller, w *controllers.Watch, kind kinds.Kind) {
	write := statusWrite(pass, c, kind)
	if !write.Valid() {
		return
	}
	for _, event := range []string{"Update", "Create"} {
		field, needs := filters.About(pass.Operator).NeedsStatus(w, kind, event)
		if pass.Yes(needs) && fields.Of(pass.Operator, c).Sets(field) && writesFirstStatus(pass, c, kind) {
			pass.Report(needs.At, kind.String(),
				"this test of Status.%s rejects the %s event of a %s that has no status yet, "+
					"and only this controller gives it one, so one that missed its first reconcile is never woken; "+
					"let an empty status pass", field, strings.ToLower(event), kind.Name).
				Note(w.At, "the filter is on the watch of the primary kind").
				Note(write, "the controller writes the status")
			return
		}
	}
}

func statusWrite(pass *check.Pass, c *controllers.Controller, kind kinds.Kind) code.Step {
	for _, tree := range c.Trees {
		r := progress.Of(pass.Operator, c, tree)
		for _, work := range r.Requests() {
			if work.MaySaveStatus() && r.KindsOf(work).Has(kind) {
				return work.At
			}
		}
	}
	return code.Step{}
}

// writesFirstStatus reports whether the reconcile of an object that has no status may write anything.
func writesFirstStatus(pass *check.Pass, c *controllers.Controller, kind kinds.Kind) bool {
	return slices.ContainsFunc(c.Trees, func(tree *code.Tree) bool {
		r := progress.Of(pass.Operator, c, tree)
		reads, isWrite := r.Reads(kind), func(work progress.Work) bool { return work.Writes }
		return len(reads) == 0 ||
			!r.IfFinds(reads[0], progress.Object{Empty: []string{"Status"}}, isWrite).Complete().IsYes()
	})
}

// isHeardElsewhere reports whether another watch on the kind lets the updates of a new object through.
func isHeardElsewhere(c *controllers.Controller, w *controllers.Watch, kind kinds.Kind) bool {
	return slices.ContainsFunc(c.Primaries(), func(other *controllers.Watch) bool {
		return other != w && other.Kinds.Has(kind) && !filters.IsFiltered(other)
	})
}
