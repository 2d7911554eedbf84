package emptypatch

import (
	_ "embed"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "emptypatch", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

const advice = "; take a DeepCopy before the change"

func run(pass *check.Pass) {
	history := changes.About(pass.Operator).History()
	for _, patch := range history.SelfPatches {
		kind := kinds.NameOf(patch.Kinds)
		finding := pass.Report(patch.At, kind,
			"the base of the patch is the %s itself, so the patch is empty and nothing is saved"+advice, kind).
			Note(patch.Base, "the base is taken here").Via(patch.At, nil)
		if patch.Base.Valid() {
			offerCopy(finding, patch)
		}
	}
	for _, change := range history.Changes {
		for _, loss := range change.Losses {
			kind := kinds.NameOf(loss.Kinds)
			if fault := faultOf(change, loss); fault != "" && pass.No(change.Survives(loss)) {
				pass.Report(loss.At, kind, "the base of the patch "+fault, kind, change.Field).
					Note(change.At, "%s is changed here", change.Field).
					Note(loss.Evidence, "the base is made here").
					Via(loss.At, nil)
			}
		}
	}
}

// faultOf returns the format for what is wrong with a base, or "" if the change may be left out on purpose.
func faultOf(change *changes.Change, loss changes.Loss) string {
	// Defaults for the spec and the labels are often kept out of a patch by a late copy.
	mustBeSaved := (change.Field.IsStatus() || change.Field.IsFinalizers()) && !change.IsRead && !change.IsCarried
	switch {
	case change.IsMirrored && loss.Empty.IsNo():
	case loss.Cause == changes.SharedBase:
		return "is a shallow copy that shares the %s's %s, so that change is not saved" + advice
	case loss.Cause == changes.LateBase && (mustBeSaved || !loss.Empty.IsNo()):
		return "is copied after the %s's %s is changed, so that change is not saved" + advice
	case loss.Cause == changes.FromBase:
		return "is where the %s's %s is taken from, so that change is not saved; use a DeepCopy of the object just read"
	}
	return ""
}

// offerCopy makes the base a copy. A DeepCopy of a client.Object would need an assertion.
func offerCopy(finding *check.Finding, patch changes.SelfPatch) {
	for _, match := range []string{"$merge(&$obj, $rest...)", "$merge($obj, $rest...)"} {
		finding.Offer("Take a DeepCopy of $obj as the base",
			check.Rewrite{At: patch.Base.Pos(), Match: match, Replace: "$merge($obj.DeepCopy(), $rest...)"})
	}
}
