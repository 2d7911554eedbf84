package stalediscovery

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/question/serving"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "stalediscovery", Doc: doc, Severity: check.Warning, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	for _, stale := range serving.About(pass.Operator).StaleMappers() {
		reportMapper(pass, stale)
	}
	answers := serving.About(pass.Operator).StaleAnswers(func(branch *flow.Use) bool {
		return serving.About(pass.Operator).IsInReconcile(branch) || pass.Settings.StaleDiscovery.Strict && serving.About(pass.Operator).GatesSetUp(branch)
	})
	apis := map[program.Site][]string{}
	for _, stale := range answers {
		site := stale.Probe.At.Site()
		apis[site] = append(apis[site], stale.APIs...)
	}
	for _, stale := range answers {
		if site := stale.Probe.At.Site(); apis[site] != nil {
			reportAnswer(pass, stale, apis[site])
			delete(apis, site)
		}
	}
}

func reportAnswer(pass *check.Pass, stale serving.StaleAnswer, apis []string) {
	slices.Sort(apis)
	call, consulted := stale.Probe.At, "it decides here what is set up"
	if serving.About(pass.Operator).IsInReconcile(stale.Branch) {
		consulted = "a reconcile goes by it here"
	}
	pass.Report(call, code.CallName(call),
		"whether %s is served is asked only once, so installing it later has no effect until a restart; ask again in Reconcile, on a timer or when a CRD changes",
		strings.Join(slices.Compact(apis), " or ")).
		Via(call, nil).
		Note(serving.Keeper(stale.Branch), "the answer is kept here").
		Note(stale.Branch.At.Arg(0), "%s", consulted)
}

func reportMapper(pass *check.Pass, stale serving.StaleMapper) {
	what, remedy := "cached discovery client", "call Invalidate after a miss, or use an uncached client"
	switch {
	case stale.Made.Role() == library.StaticMapper:
		what, remedy = "static mapper", "use the manager's mapper, or apiutil.NewDynamicRESTMapper"
	case stale.Made.Library().Text != "":
		what, remedy = "cached mapper", "call Reset after a miss, or use the manager's mapper"
	}
	pass.Report(stale.Made, code.CallName(stale.Made),
		"this %s is made once and never refreshed, so it finds no CRD that is installed later; %s", what, remedy).
		Via(stale.Made, nil).
		Note(serving.Keeper(stale.Lookup), "it is kept here").
		Note(stale.Lookup.At, "and still asked here after start-up")
}
