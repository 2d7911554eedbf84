package maporder

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/controllers"
	"github.com/opvet/opvet/internal/question/ordering"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "maporder", Doc: doc, Severity: check.Warning, OptIn: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := ordering.About(pass.Operator)
	for _, c := range pass.Controllers.Reconcilers() {
		for _, source := range questions.Sources(c) {
			judge(pass, questions, c, source)
		}
	}
}

func judge(pass *check.Pass, questions *ordering.Questions, c *controllers.Controller, source ordering.Source) {
	for _, arrival := range questions.Arrivals(c, source) {
		if arrival.IsFixedOnceCreated() {
			continue
		}
		if questions.KeepsOldOrder(source, arrival) || questions.IsTransition(c, source, arrival) {
			continue
		}
		write := questions.Rewrites(c, arrival)
		if !pass.Yes(write) {
			continue
		}
		from, remedy := "a map", "go through the keys in sorted order"
		if source.IsList {
			from, remedy = "a cached List", "sort the items first"
		}
		finding := pass.Report(source.At, from,
			"the %s's %s takes its order from %s, so it changes from one reconcile to the next and is written again; %s",
			arrival.Kind.Name, arrival.Path, from, remedy)
		finding.Note(arrival.At, "the order reaches the %s here", arrival.Kind.Name).Note(write.At, "it is written here")
		if arrival.InStatus() {
			finding.Severity = check.Note // nothing restarts
		}
		if source.HasOrderedKeys() {
			offerFix(finding, source)
		}
		return
	}
}

func offerFix(finding *check.Finding, source ordering.Source) {
	const sorted = "for _, $key := range ${slices}.Sorted(${maps}.Keys($map)) {\n"
	for _, rewrite := range [][2]string{
		{"for $key:name, $value:name := range $map { $body... }", sorted + "$value := $map[$key]\n$body...\n}"},
		{"for $key:name := range $map { $body... }", sorted + "$body...\n}"},
	} {
		finding.Offer("Go through the keys in sorted order",
			check.Rewrite{At: source.At.Pos(), Match: rewrite[0], Replace: rewrite[1], Since: "1.23"})
	}
}
