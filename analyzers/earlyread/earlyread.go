package earlyread

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/serving"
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
	for read := range code.Sites(pass.Code.FromMain(), library.Request, library.CreateOrUpdate) {
		if !requests.ReadsObject(read) {
			continue
		}
		manager := pass.Managers.ManagerOf(read)
		if manager == nil {
			continue
		}
		start := pass.Managers.StartAfter(read, manager)
		if !start.Valid() || serving.ExpectsError(read, library.NotStarted) || serving.About(pass.Operator).IsOnlyHint(read) {
			continue
		}
		for _, kind := range pass.Requests.KindsOf(read).List {
			if pass.Managers.ReadSource(read, kind) == requests.Cached {
				pass.Report(read, kind.String(), "%s is read from the cache before the manager starts, which fails with ErrCacheNotStarted; "+
					"read it with mgr.GetAPIReader(), or in a runnable", kind.Name).
					Via(read, nil).
					Note(pass.Requests.Clients(read)[0].Ref, "the client reads from the manager's cache").
					Note(start, "the cache starts only here")
			}
		}
	}
}
