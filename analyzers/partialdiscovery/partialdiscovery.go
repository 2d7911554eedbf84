package partialdiscovery

import (
	_ "embed"
	"strings"

	"github.com/opvet/opvet/internal/adapter"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/flow"
	"github.com/opvet/opvet/internal/library"
	"github.com/opvet/opvet/internal/model"
	"github.com/opvet/opvet/internal/program"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "partialdiscovery", Doc: doc, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// maxContexts is how many ways to one call are judged.
const maxContexts = 8

func run(pass *check.Pass) {
	judged := map[program.Site]int{}
	for _, call := range pass.LocalProbes() {
		if judged[call.Site()]++; judged[call.Site()] <= maxContexts && judge(pass, call) {
			judged[call.Site()] = maxContexts
		}
	}
}

// judge reports whether it found a fault.
func judge(pass *check.Pass, call flow.Ref) bool {
	name, probe := model.CallName(call), pass.ProbeAt(call)
	if frame := pass.TakesFailureForAbsence(probe); frame != nil {
		pass.Report(call, name, "%s takes any failure of %s for \"not served\", so a brief outage makes %s look absent; %s",
			model.FuncName(frame), name, wanted(probe.About.List()), remedy(call)).Via(call, frame)
		return true
	}
	if call.Role() != library.DiscoverAll {
		return false
	}
	if pass.FailsForAnyGroup(call) {
		pass.Report(call, name, "any error of %s is fatal here, so one unrelated aggregated API that is down makes this fail; %s", name, askForOne)
		return true
	}
	frame, apis := pass.OverlooksFailedGroups(call)
	if frame != nil {
		pass.Report(call, name, "%s accepts a partial result of %s, so %s looks absent while its discovery fails; return an error when a wanted group is among the failures, or %s",
			model.FuncName(frame), name, wanted(apis), askForOne).Via(call, frame)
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
	case len(apis) > 2:
		return "an API such as " + apis[0]
	}
	return strings.Join(apis, " or ")
}
