package statuspredicate

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/filters"
	"github.com/opvet/opvet/internal/question/progress"
	"github.com/opvet/opvet/internal/summary"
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
			if !ok || kind.Form != kinds.Typed || len(w.Predicates) == 0 {
				continue
			}
			for _, event := range []string{"Update", "Create"} {
				test, found := statusTest(pass, w, filters.Event{Type: event, Kind: kind})
				write := statusWrite(pass, c, kind, test.Topic)
				if !found || !write.Valid() || isHeardElsewhere(pass, c, w, kind) {
					continue
				}
				pass.Report(test.At, kind.String(), "this test of Status.%s rejects the %s event of a %s that has no status yet, and only this controller gives it one, "+
					"so one that missed its first reconcile is never woken; let an empty status pass", test.Topic, strings.ToLower(event), kind.Name).
					Note(w.At, "the filter is on the watch of the primary kind").
					Note(write, "the controller writes the status")
				break
			}
		}
	}
}

// statusTest looks for an event that passes with some status and is rejected with none, all else being
// equal. It returns the first test of the status on the way; the note's topic is the field tested.
func statusTest(pass *check.Pass, w *controllers.Watch, event filters.Event) (test eval.Note, found bool) {
	machine, filter := pass.Code.Machine, pass.Controllers.Filter(w)
	status := machine.Symbol("status", eval.Injected)
	note := func(s *eval.State, at flow.Ref, cond *eval.Val) {
		if len(s.Notes()) > 0 || !cond.Is(eval.Injected) {
			return
		}
		cond.Mentions(func(part *eval.Val) bool {
			if part.Op == eval.Part && part.X == status {
				s.Remember(eval.Note{Topic: part.Name, At: at})
			}
			return len(s.Notes()) > 0
		})
	}
	start := filters.About(pass.Operator).BeginJudging(eval.Query{
		Branch: func(s *eval.State, at flow.Ref, cond *eval.Val, _ bool) { note(s, at, cond) },
		Return: func(s *eval.State, at flow.Ref, results []*eval.Val) {
			if len(results) == 1 && at.Arg(0).Instr().Type.Class == summary.Bool {
				note(s, at, results[0])
			}
		},
	})
	with := func(status *eval.Val) filters.Event {
		object := func(name string) *eval.Val {
			return machine.Set(machine.Set(progress.About(pass.Operator).Alive(name), machine.Pointer(name+" generation", 0), "ObjectMeta", "Generation"), status, "Status")
		}
		return filters.Event{Type: event.Type, Kind: event.Kind, Old: object("old"), New: object("new")}
	}
	for _, empty := range filters.About(pass.Operator).Judge(start, filter, with(eval.Nil)) {
		if empty.Pass || empty.Unsure {
			continue
		}
		for _, filled := range filters.About(pass.Operator).Judge(empty.State, filter, with(status)) {
			if filled.Pass && !filled.Unsure && len(filled.Notes()) > 0 {
				return filled.Notes()[0], true
			}
		}
	}
	return test, false
}

// statusWrite returns a write of the kind's status, if the controller also sets the field.
func statusWrite(pass *check.Pass, c *controllers.Controller, kind kinds.Kind, field string) flow.Ref {
	for at := range code.Sites(c.Trees, library.Request) {
		if field != "" && at.Library().Status && !at.Library().IsRead() && pass.Requests.KindsOf(at).Has(kind) {
			if pass.Controllers.Uses(c, func(site program.Site) bool { return sets(site, field) }) {
				return at
			}
			break
		}
	}
	return flow.Ref{}
}

// sets reports whether an instruction gives a field of that name a value, or hands its address on.
func sets(site program.Site, field string) bool {
	in := site.Instr()
	return slices.Contains(in.Fields, field) || in.Op == summary.FieldAddr && in.Name == field &&
		slices.ContainsFunc(site.Func.Uses(site.Index), func(use int) bool { return site.Func.Instrs[use].Op != summary.Load })
}

// isHeardElsewhere reports whether another watch on the kind lets the updates of a new object through.
func isHeardElsewhere(pass *check.Pass, c *controllers.Controller, w *controllers.Watch, kind kinds.Kind) bool {
	return slices.ContainsFunc(c.Primaries(), func(other *controllers.Watch) bool {
		return other != w && other.Kinds.Has(kind) && len(pass.Controllers.Filter(other).Leaves()) == 0
	})
}
