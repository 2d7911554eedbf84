package partialdiscovery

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
var Check = &check.Check{Name: "partialdiscovery", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxNamed is how many APIs a message lists.
const maxNamed = 3

type judge struct {
	*check.Pass
	ask *serving.Questions
}

func run(pass *check.Pass) {
	for _, call := range pass.Discovery.PreloadedLookups() {
		pass.Report(call, code.CallName(call), "the manager's mapper answers this from memory").Withdrawn = true
	}
	var sites []code.Site
	contexts := map[code.Site][]code.Step{}
	for _, call := range pass.Discovery.LocalProbes() {
		if contexts[call.Site()] == nil {
			sites = append(sites, call.Site())
		}
		contexts[call.Site()] = append(contexts[call.Site()], call)
	}
	j := judge{pass, serving.About(pass.Operator)}
	for _, site := range sites {
		if !j.reportAbsence(contexts[site]) {
			_ = slices.ContainsFunc(contexts[site], j.reportPartial)
		}
	}
}

// reportAbsence gives one finding for all the ways to a call on which its failure is taken for absence.
func (j judge) reportAbsence(contexts []code.Step) bool {
	var first code.Step
	var within *code.Frame
	var apis []string
	for _, call := range contexts {
		if frame := j.takesFailureForAbsence(call); frame != nil {
			if within == nil {
				first, within = call, frame
			}
			apis = append(apis, j.Discovery.ProbeAt(call).About.List()...)
		}
	}
	if within == nil {
		return false
	}
	remedy, name := "take only NotFound for absence, and return other errors", code.CallName(first)
	switch probe := j.Discovery.ProbeAt(first); {
	case probe.IsRead() && j.ask.NotServed(first).IsNoMatch():
		remedy = "take only NoMatch for absence, and return other errors"
	case probe.IsRead() && !j.ask.NotServed(first).IsError():
		remedy = "return the error"
	case !probe.IsRead() && !probe.IsForOneGroup():
		remedy = askForOne + ", " + remedy
	}
	slices.Sort(apis)
	j.Report(first, name, "%s takes any failure of %s for \"not served\", so a brief outage makes %s look absent; %s",
		code.FuncName(within), name, wanted(slices.Compact(apis)), remedy).Via(first, within)
	return true
}

// reportPartial reports a call over all groups whose partial result is refused, or taken for whole.
func (j judge) reportPartial(call code.Step) bool {
	name := code.CallName(call)
	if !discovery.IsOverAllGroups(call) {
		return false
	}
	if j.failsForAnyGroup(call) {
		j.Report(call, name, "any error of %s is fatal here, so one unrelated aggregated API that is down makes this fail; %s",
			name, askForOne)
		return true
	}
	frame, apis := j.overlooksFailedGroups(call)
	if frame != nil {
		j.Report(call, name, "%s accepts a partial result of %s, so %s looks absent while its discovery fails; "+
			"return an error when a wanted group is among the failures, or %s",
			code.FuncName(frame), name, wanted(apis), askForOne).Via(call, frame)
	}
	return frame != nil
}

const askForOne = "ask for the one group with ServerResourcesForGroupVersion"

func wanted(apis []string) string {
	switch {
	case len(apis) == 0:
		return "an API that is installed"
	case len(apis) > maxNamed:
		return strings.Join(apis[:maxNamed], ", ") + " or another API"
	}
	return strings.Join(apis, " or ")
}
