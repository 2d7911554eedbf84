package earlyread

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/startup"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "earlyread", Doc: doc, Severity: check.Error, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	if len(pass.Managers.All()) == 0 {
		return
	}
	ask := startup.About(pass.Operator)
	for read := range ask.RequestsIn(pass.Code.FromMain()) {
		if !requests.ReadsObject(read) {
			continue
		}
		manager := pass.Managers.ManagerOf(read)
		if manager == nil {
			continue
		}
		start := pass.Managers.StartAfter(read, manager)
		if !start.Valid() || ask.CopesWithoutCache(read) {
			continue
		}
		for _, kind := range pass.Requests.KindsOf(read).List {
			if !pass.Yes(ask.IsCached(read, kind)) {
				continue
			}
			pass.Report(read, kind.String(), "%s is read from the cache before the manager starts, which fails with "+
				"ErrCacheNotStarted; read it with mgr.GetAPIReader(), or in a runnable", kind.Name).
				Via(read, nil).
				Note(pass.Requests.Clients(read)[0].Ref, "the client reads from the manager's cache").
				Note(start, "the cache starts only here").
				Offer("Read through $mgr.GetAPIReader()", check.Rewrite{
					At:      read.Pos(),
					Match:   "$mgr.GetClient().Get($args...)",
					Replace: "$mgr.GetAPIReader().Get($args...)",
				})
		}
	}
}
