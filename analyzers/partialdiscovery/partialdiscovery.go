package partialdiscovery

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
var Check = &check.Check{Name: "partialdiscovery", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxContexts is how many ways to one call are judged.
const maxContexts = 8

// maxNamed is how many APIs a message lists.
const maxNamed = 3

func run(pass *check.Pass) {
	for _, call := range pass.Discovery.PreloadedLookups() {
		pass.Report(call, code.CallName(call), "the manager's mapper answers this from memory").Withdrawn = true
	}
	var sites []program.Site
	contexts := map[program.Site][]flow.Ref{}
	for _, call := range pass.Discovery.LocalProbes() {
		if contexts[call.Site()] == nil {
			sites = append(sites, call.Site())
		}
		if len(contexts[call.Site()]) < maxContexts {
			contexts[call.Site()] = append(contexts[call.Site()], call)
		}
	}
	for _, site := range sites {
		for i, call := range contexts[site] {
			if judge(pass, call, contexts[site][i+1:]) {
				break
			}
		}
	}
}

// judge reports whether it found a fault. others are further ways to the same call.
func judge(pass *check.Pass, call flow.Ref, others []flow.Ref) bool {
	name, probe := code.CallName(call), pass.Discovery.ProbeAt(call)
	if frame := serving.About(pass.Operator).TakesFailureForAbsence(probe); frame != nil {
		apis := probe.About.List()
		for _, other := range others {
			if probe := pass.Discovery.ProbeAt(other); serving.About(pass.Operator).TakesFailureForAbsence(probe) != nil {
				apis = append(apis, probe.About.List()...)
			}
		}
		slices.Sort(apis)
		pass.Report(call, name, "%s takes any failure of %s for \"not served\", so a brief outage makes %s look absent; %s",
			code.FuncName(frame), name, wanted(slices.Compact(apis)), remedy(call)).Via(call, frame)
		return true
	}
	if call.Role() != library.DiscoverAll {
		return false
	}
	if serving.About(pass.Operator).FailsForAnyGroup(call) {
		pass.Report(call, name, "any error of %s is fatal here, so one unrelated aggregated API that is down makes this fail; %s", name, askForOne)
		return true
	}
	frame, apis := serving.About(pass.Operator).OverlooksFailedGroups(call)
	if frame != nil {
		pass.Report(call, name, "%s accepts a partial result of %s, so %s looks absent while its discovery fails; return an error when a wanted group is among the failures, or %s",
			code.FuncName(frame), name, wanted(apis), askForOne).Via(call, frame)
	}
	return frame != nil
}

const askForOne = "ask for the one group with ServerResourcesForGroupVersion"

func remedy(call flow.Ref) string {
	if call.Role() == library.DiscoverOne || call.Role() == library.Request {
		return "take only NotFound for absence, and return other errors"
	}
	return askForOne + ", take only NotFound for absence, and return other errors"
}

func wanted(apis []string) string {
	switch {
	case len(apis) == 0:
		return "an API that is installed"
	case len(apis) > maxNamed:
		return strings.Join(apis[:maxNamed], ", ") + " or another API"
	}
	return strings.Join(apis, " or ")
}
