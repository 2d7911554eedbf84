// Package question holds the form of an answer. The packages below it hold what checks may ask.
package question

import "github.com/opvet/opvet/internal/operator/code"

// Answer is yes with a witness, no, or unknown with a reason and a place. The zero Answer is no.
type Answer struct {
	// At is the witness of a yes, if there is one, or the place that could not be decided.
	At code.Step
	// Reason is set when the answer is unknown. It completes "could not decide here, because".
	Reason string

	yes bool
}

// No is the answer no.
var No Answer

// Yes is the answer yes.
func Yes(witness code.Step) Answer { return Answer{At: witness, yes: true} }

// Unknown is the answer when something at a place could not be worked out.
func Unknown(at code.Step, reason string) Answer { return Answer{At: at, Reason: reason} }

// Whether is yes or no.
func Whether(holds bool) Answer { return Answer{yes: holds} }

// IsYes reports whether the answer is certainly yes.
func (a Answer) IsYes() bool { return a.yes }

// IsNo reports whether the answer is certainly no.
func (a Answer) IsNo() bool { return !a.yes && a.Reason == "" }

// IsUnknown reports whether the answer is neither yes nor no.
func (a Answer) IsUnknown() bool { return a.Reason != "" }
