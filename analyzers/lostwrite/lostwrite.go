package lostwrite

import (
	_ "embed"
	"strings"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/adapter"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/changes"
)

//go:embed doc.go
var doc string

// Check is the check as opvet's own drivers run it.
var Check = &check.Check{Name: "lostwrite", Doc: doc, Severity: check.Error, Run: run}

// Analyzer is the check for any go/analysis driver.
var Analyzer = adapter.Analyzer(Check)

func run(pass *check.Pass) {
	questions := changes.About(pass.Operator)
	for _, change := range questions.History().Changes {
		for _, loss := range change.Losses {
			if isFault(pass, change, loss) {
				report(pass, change, loss)
			}
		}
	}
	for _, reread := range questions.History().Rereads {
		if kind := kinds.NameOf(reread.Kinds); !reread.ChangesAgain {
			pass.Report(reread.Get, kind, "Get overwrites the %s's desired %s, so Update sends back what is "+
				"already there; read into another variable", kind, reread.Field).
				Note(reread.Update, "this Update changes nothing").
				Via(reread.Update, nil).Via(reread.Get, nil)
		}
	}
	reportSent(pass, questions.StatusApplies(), "an apply to the %s itself ignores the status, so the status in this "+
		"configuration is lost; apply it to the status subresource")
	reportSent(pass, questions.StatusPatches(), "a patch to the %s itself ignores the status, so the status in this "+
		"patch is lost; send it to the status subresource")
}

func reportSent(pass *check.Pass, all []changes.StatusSent, message string) {
	for _, sent := range all {
		if !pass.No(sent.Saved) {
			continue
		}
		kind := kinds.NameOf(sent.Kinds)
		finding := pass.Report(sent.At, kind, message, kind).Note(sent.Set, "the status is set here").Via(sent.At, nil)
		if !sent.HasMore {
			offerStatus(finding, sent.At)
		}
	}
}

// isFault tells a change that was meant for the server from one that was meant for memory.
func isFault(pass *check.Pass, change *changes.Change, loss changes.Loss) bool {
	isForMemory := change.IsRead || change.IsDefault || change.IsMirrored
	switch {
	case loss.Cause != changes.WrongHalf && loss.Cause != changes.Overwritten && loss.Cause != changes.Unsaved:
		return false // for emptypatch
	case loss.Cause == changes.Unsaved && change.IsRollback():
		return false
	case loss.Empty.IsYes():
		return true
	case change.IsCarried:
		return false // to make two objects compare equal
	case loss.Cause == changes.Unsaved:
		isForMemory = change.IsMirrored
	}
	return (!isForMemory || !loss.Empty.IsNo()) && pass.No(change.Survives(loss))
}

func report(pass *check.Pass, change *changes.Change, loss changes.Loss) {
	kind := kinds.NameOf(loss.Kinds)
	finding := pass.Report(loss.At, kind, "%s", message(change.Field, loss, kind))
	if loss.Cause == changes.Unsaved {
		finding.Note(loss.Evidence, "the %s comes from here", kind)
	} else {
		finding.Note(change.At, "%s is changed here", change.Field).
			Note(loss.Evidence, "this write no longer has the change")
	}
	finding.Via(change.At, nil).Via(loss.At, nil)
	// A helper may have other callers, whose changes it does save.
	if change.Field.IsStatus() && loss.Empty.IsYes() && change.At.Frame.Within(loss.At.Frame) {
		offerStatus(finding, loss.At)
	}
}

func message(field changes.Field, loss changes.Loss, kind string) string {
	call, change := code.CallName(loss.At), "the change to the "+kind+"'s "+field.String()
	switch {
	case loss.Cause == changes.Unsaved:
		return change + " is never saved, so the API server keeps the old list; follow it with Update or Patch"
	case loss.Cause == changes.Overwritten && call == "Get":
		return "Get overwrites " + change + " before it is saved; make the change after the Get"
	case loss.Cause == changes.Overwritten && strings.HasPrefix(call, "CreateOr"):
		return call + " reads over " + change + " before it is saved; make the change in the mutate function"
	case loss.Cause == changes.Overwritten:
		return "the reply to " + call + " overwrites " + change + " before it is saved; make the change after this call"
	case field.IsStatus():
		return call + " ignores the status, so " + change + " is lost; save it with a status write before any other"
	}
	return "a status write ignores " + change + ", so it is lost; save it with Update or Patch before this call"
}

// offerStatus sends a write to the status subresource. Options have other types there, except for an apply's.
func offerStatus(finding *check.Finding, write code.Step) {
	for _, rewrite := range [][2]string{
		{"$c.Update($ctx, $obj)", "$c.Status().Update($ctx, $obj)"},
		{"$c.Patch($ctx, $obj, $patch)", "$c.Status().Patch($ctx, $obj, $patch)"},
		{"$c.Apply($ctx, $obj, $p.FieldOwner($o))", "$c.Status().Apply($ctx, $obj, $p.FieldOwner($o))"},
		{
			"$c.Apply($ctx, $obj, $p.FieldOwner($o), $p.ForceOwnership)",
			"$c.Status().Apply($ctx, $obj, $p.FieldOwner($o), $p.ForceOwnership)",
		},
	} {
		finding.Offer("Write to the status subresource",
			check.Rewrite{At: write.Pos(), Match: rewrite[0], Replace: rewrite[1]})
	}
}
