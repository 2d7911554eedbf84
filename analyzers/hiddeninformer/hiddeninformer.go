package hiddeninformer

import (
	_ "embed"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/operator/usage"
	"github.com/opvet/opvet/internal/question/creation"
	"github.com/opvet/opvet/internal/question/startup"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{
	Name: "hiddeninformer", Doc: doc, Severity: check.Warning, OptIn: true, NeedsMain: true, Run: run,
}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	if len(pass.Managers.All()) == 0 {
		return
	}
	type informer struct {
		*managers.Manager
		kinds.Kind
	}
	seen := map[informer]bool{}
	for _, read := range pass.Usage.KindUses() {
		read.Manager = pass.Managers.CacheOf(read.At, read.Kind)
		isNew := read.Manager != nil && !seen[informer{read.Manager, read.Kind}]
		if !isNew || read.At != read.At.InProject() || isEarly(pass, read) {
			continue
		}
		seen[informer{read.Manager, read.Kind}] = true
		checkInformer(pass, read)
		checkLabels(pass, read)
	}
}

// isEarly reports whether the read is one for earlyread, whose remedy also removes the informer.
func isEarly(pass *check.Pass, read usage.Use) bool {
	return pass.Managers.StartAfter(read.At, read.Manager).Valid()
}

func checkInformer(pass *check.Pass, read usage.Use) {
	kind := read.Kind
	isLarge := kind.IsPlentiful() && kind.Form != kinds.Metadata && read.Manager.ScopeOf(kind).HoldsAll()
	if !isLarge || !pass.No(startup.About(pass.Operator).IsWatched(kind)) {
		return
	}
	pass.Report(read.At, kind.String(), "this cached read starts an informer that keeps every %s of the cluster "+
		"in memory; add the kind to the client's DisableFor, or limit the cache", kind.Name).
		Via(read.At, read.Top).
		Note(read.Manager.Made, "the manager's options neither exempt nor limit %s", kind.Name)
}

func checkLabels(pass *check.Pass, read usage.Use) {
	required, selector := read.Manager.RequiredLabels(read.Kind)
	// A program that also reads the kind live knows that the cache has only some.
	if len(required) == 0 || slices.ContainsFunc(pass.Usage.KindUses(), func(use usage.Use) bool {
		isRead := use.Kind == read.Kind && requests.ReadsObject(use.At)
		return isRead && pass.Managers.ReadSource(use.At, use.Kind) == requests.Live
	}) {
		return
	}
	for _, use := range pass.Usage.KindUses() {
		object, creates := requests.Creates(use.At)
		if !creates || use.Kind != read.Kind || pass.Managers.ManagerOf(use.At) != read.Manager {
			continue
		}
		labels, all := creation.About(pass.Operator).LabelsOf(object, use.Kind)
		missing := slices.IndexFunc(required, func(key string) bool { return !slices.Contains(labels, key) })
		if all && missing >= 0 {
			pass.Report(use.At, use.Kind.String()+" "+required[missing],
				"this %s is created without the label %q that the cache selects on, "+
					"so cached reads never find it; set the label", use.Kind.Name, required[missing]).
				Via(use.At, use.Top).
				Note(selector, "the cache's selector is made here").
				Note(read.At, "%s is read from the cache here", use.Kind.Name).Severity = check.Error
		}
	}
}
