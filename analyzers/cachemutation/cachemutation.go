package cachemutation

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "cachemutation", Doc: doc, Severity: check.Warning, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

// A part is the status, the spec or one field of the metadata of an object from one source.
type part struct {
	source code.Step
	name   string
}

func run(pass *check.Pass) {
	reported := map[part]bool{}
	for _, mutation := range changes.About(pass.Operator).Mutations() {
		changed := part{mutation.Source, partOf(mutation.Field)}
		if reported[changed] || !pass.Yes(mutation.InCache) {
			continue
		}
		// Once a part is reported, a change to the whole object says nothing new.
		reported[changed], reported[part{source: mutation.Source}] = true, true
		kind := kinds.NameOf(mutation.Kinds)
		finding := pass.Report(mutation.At, kind, "this changes the %s in an informer's cache, for every reader and "+
			"without the API server; change a DeepCopy", kind).
			Note(mutation.Source, "the cache's own %s comes from here", kind).
			Via(mutation.At, nil)
		if mutation.At.Frame == mutation.Source.Frame {
			offerCopy(finding, mutation)
		}
	}
}

func partOf(field changes.Field) string {
	switch {
	case len(field) == 0:
		return ""
	case field.IsMetadata() && len(field) > 1:
		return field[1]
	}
	return field[0]
}

// offerCopy points the variable that a lister's Get has filled at a copy, just before a field of it is assigned.
func offerCopy(finding *check.Finding, mutation changes.Mutation) {
	read := check.Rewrite{At: mutation.Source.Pos(), Match: "$obj:name, $_ := $_.Get($_)"}
	for _, match := range []string{"$obj.$_ = $_", "$obj.$_.$_ = $_", "$obj.$_[$_] = $_", "$obj.$_.$_[$_] = $_"} {
		finding.Offer("Change a DeepCopy of $obj", read,
			check.Rewrite{At: mutation.At.Pos(), Match: match, Before: "$obj = $obj.DeepCopy()"})
	}
}
