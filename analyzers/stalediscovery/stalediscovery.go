package stalediscovery

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/discovery"
	"github.com/opvet/opvet/internal/question/serving"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "stalediscovery", Doc: doc, Severity: check.Warning, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	ask := serving.About(pass.Operator)
	for _, mapper := range ask.LastingMappers() {
		if !mapper.IsReset && !ask.RestartsForCRDs() {
			reportMapper(pass, mapper)
		}
	}
	if answers := staleAnswers(pass, ask); len(answers) > 0 && !ask.RestartsForCRDs() {
		for _, answer := range answers {
			reportAnswer(pass, answer)
		}
	}
}

// staleAnswer is a call that is made once, with the first branch that still goes by it.
type staleAnswer struct {
	call     code.Step
	decision serving.Decision
	// apis are all that it is asked about and that can be installed later.
	apis []string
}

func staleAnswers(pass *check.Pass, ask *serving.Questions) (answers []*staleAnswer) {
	var once, again []*discovery.Probe
	for _, probe := range pass.Discovery.Probes() {
		if ask.IsAskedOnce(probe) {
			once = append(once, probe)
		} else {
			again = append(again, probe)
		}
	}
	bySite := map[code.Site]*staleAnswer{}
	for _, probe := range once {
		for _, decision := range ask.Decisions(probe) {
			apis := pass.Discovery.Changeable(decision.About)
			isConsulted := decision.InReconcile || pass.Settings.StaleDiscovery.Strict
			if !isConsulted || len(apis) == 0 || slices.ContainsFunc(again, refreshes(probe, decision)) {
				continue
			}
			answer := bySite[probe.At.Site()]
			if answer == nil {
				answer = &staleAnswer{call: probe.At, decision: decision}
				bySite[probe.At.Site()], answers = answer, append(answers, answer)
			}
			answer.apis = append(answer.apis, apis...)
		}
	}
	return answers
}

// refreshes returns a test of whether a repeated probe may renew what a decision rests on.
func refreshes(first *discovery.Probe, decision serving.Decision) func(*discovery.Probe) bool {
	return func(later *discovery.Probe) bool {
		// One map may hold the answers for several groups, of which only some are asked for again.
		if len(later.Asks.Groups) > 0 && !later.Asks.Open && len(decision.About.Groups) > 0 {
			return later.Asks.Overlaps(decision.About)
		}
		isSameQuestion := later.About.Overlaps(decision.About) || later.About.Empty() && later.At.Site() == first.At.Site()
		return isSameQuestion || decision.AlsoHears(later)
	}
}

func reportAnswer(pass *check.Pass, stale *staleAnswer) {
	consulted := "it decides here what is set up"
	if stale.decision.InReconcile {
		consulted = "a reconcile goes by it here"
	}
	slices.Sort(stale.apis)
	pass.Report(stale.call, code.CallName(stale.call), "whether %s is served is asked only once, so installing it later "+
		"has no effect until a restart; ask again in Reconcile, on a timer or when a CRD changes",
		strings.Join(slices.Compact(stale.apis), " or ")).
		Via(stale.call, nil).
		Note(stale.decision.Store, "the answer is kept here").
		Note(stale.decision.Test, "%s", consulted)
}

func reportMapper(pass *check.Pass, mapper serving.Mapper) {
	what, remedy := "cached mapper", "call Reset after a miss, or use the manager's mapper"
	switch {
	case mapper.IsStatic:
		what, remedy = "static mapper", "use the manager's mapper, or apiutil.NewDynamicRESTMapper"
	case mapper.IsClient:
		what, remedy = "cached discovery client", "call Invalidate after a miss, or use an uncached client"
	}
	pass.Report(mapper.Made, code.CallName(mapper.Made),
		"this %s is made once and never refreshed, so it finds no CRD that is installed later; %s", what, remedy).
		Via(mapper.Made, nil).
		Note(mapper.Store, "it is kept here").
		Note(mapper.Lookup, "and still asked here after start-up")
}
