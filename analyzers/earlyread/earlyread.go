package earlyread

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/model"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "earlyread", Doc: doc, NeedsMain: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	if len(pass.Managers()) == 0 {
		return
	}
	for read := range model.Sites(pass.FromMain(), library.Request, library.CreateOrUpdate) {
		if !model.ReadsObject(read) {
			continue
		}
		manager := pass.ManagerOf(read)
		if manager == nil {
			continue
		}
		start := pass.StartAfter(read, manager)
		if !start.Valid() || model.ExpectsError(read, library.NotStarted) || pass.IsOnlyHint(read) {
			continue
		}
		for _, kind := range pass.RequestKinds(read).List {
			if pass.ReadSource(read, kind) == model.Cached {
				pass.Report(read, kind.String(), "%s is read from the cache before the manager starts, which fails with ErrCacheNotStarted; "+
					"read it with mgr.GetAPIReader(), or in a runnable", kind.Name).
					Via(read, nil).
					Note(pass.Clients(read)[0].Ref, "the client reads from the manager's cache").
					Note(start, "the cache starts only here")
			}
		}
	}
}
