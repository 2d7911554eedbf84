package duplicatecreate

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/question/repeats"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "duplicatecreate", Doc: doc, Severity: check.Warning, OptIn: true, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := repeats.About(pass.Operator)
	for _, c := range pass.Controllers.Reconcilers() {
		for _, create := range questions.Creates(c) {
			if name := questions.NewName(create); name.IsYes() {
				newName(pass, questions, create, name.At)
			} else {
				fixedName(pass, questions, create)
			}
		}
	}
}

func newName(pass *check.Pass, questions *repeats.Questions, create repeats.Create, name code.Step) {
	var evidence code.Step
	guard := "a List from the cache, which may not show the last one yet"
	for _, lookup := range questions.Lookups(create) {
		if source, isList := questions.Source(create, lookup); source == requests.Live {
			return
		} else if isList && source == requests.Cached {
			evidence = lookup
		}
	}
	if !evidence.Valid() {
		evidence, guard = questions.StatusGuard(create).At, "a status that is written afterwards, and may fail or be read stale"
	}
	if !evidence.Valid() || !pass.No(questions.Remembers(create)) {
		return
	}
	pass.Report(create.At, create.Kind.Name, "the %s gets a new name each time, and all that prevents a second one is %s; "+
		"derive the name from what it is for", create.Kind.Name, guard).
		Note(name, "the name comes from here").Note(evidence, "this is the only guard").Via(create.At, create.Top)
}

func fixedName(pass *check.Pass, questions *repeats.Questions, create repeats.Create) {
	if !questions.RunsEachTime(create) || len(questions.Lookups(create)) > 0 || !questions.HasFixedName(create) {
		return
	}
	if pass.Yes(questions.FailsIfExists(create)) {
		pass.Report(create.At, create.Kind.Name, "every reconcile creates the %s under the same name, so from the second "+
			"on it fails with AlreadyExists; look for it first, or use CreateOrUpdate", create.Kind.Name).
			Via(create.At, create.Top).Severity = check.Error
	}
}
