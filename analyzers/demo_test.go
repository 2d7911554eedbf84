package analyzers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

func TestDemoHoldsEachFoundingBugOnce(t *testing.T) {
	t.Parallel()
	places := map[string][]string{}
	for _, f := range analyse(t, driver.Request{Dir: testdata("demo"), Checks: analyzers.Checks()}) {
		t.Logf("%s:%d: %s (%s)", f.file, f.Pos.Line, f.Message, f.Check)
		places[f.Check] = append(places[f.Check], f.file+" "+f.Func)
	}
	assert.Equal(t, map[string][]string{
		"retryreuse":       {"internal/kube/kube.go SetPhase"},
		"notfoundrequeue":  {"internal/controller/site/controller.go Reconciler.theme"},
		"statuspredicate":  {"internal/controller/site/setup.go published"},
		"optionalkind":     {"cmd/main.go run"},
		"stalediscovery":   {"internal/cluster/cluster.go hasMonitoring"},
		"partialdiscovery": {"internal/cluster/cluster.go isOpenShift"},
		"unboundedwait":    {"internal/kube/kube.go DeleteAndWait"},
		"watchonly":        {"internal/images/images.go Refresh"},
	}, places)
}
