package check

import (
	"github.com/opvet/opvet/internal/summary"
)

// Finding is one fault. Check, Pos and Subject together identify it within a run.
type Finding struct {
	Check    string
	Pos      summary.Pos
	Message  string // one line
	Severity Severity
	// Func is the top-level function around Pos, as "Name" or "Type.Name"; empty outside functions.
	Func string
	// Subject names what the finding is about, such as a kind. Unlike Message it is never reworded,
	// and it holds no position, so baselines and fingerprints can rest on it.
	Subject string
	Related []Related
	// Callers are the calls that lead to Func. Repeats are the same finding by other calls: only a baseline
	// tells them apart.
	Callers []Caller
	Repeats []Finding
	Fix     *Fix
	// Offers and Wordings need the source, so package source turns them into Fix and Message.
	Offers, Wordings []Draft
	// Withdrawn is set by a binary that knows the fault to be harmless, as an imported package cannot.
	// Such a finding is never shown, and takes with it the same finding of other units.
	Withdrawn bool
}

// Related is one step of the path to the fault, or a piece of evidence.
type Related struct {
	Pos     summary.Pos
	Message string
}
