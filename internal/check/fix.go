package check

import "github.com/opvet/opvet/internal/summary"

// Fix is a change that is certainly right. Its edits are all in one file.
type Fix struct {
	Message string
	Edits   []Edit
}

// Edit replaces the text from Start up to End. Columns count bytes from 1.
type Edit struct {
	Start, End summary.Pos
	Text       string
}

// Rewrite says how the source is expected to read at a place, and what it should become.
//
// Match is a Go expression, a statement or a "Key: value" element, with holes:
//
//	$x          any expression or name; the same text wherever it recurs in one Draft
//	$x:name     an identifier other than _
//	$x:literal  a number or a string
//	$x...       any run of arguments, elements or statements
//	$_          anything, not remembered
//	${time}     the file's name for the package with that import path
//
// It matches the innermost such node around At, within At's statement, or else the only such node in it.
//
// Replace, Before and After quote the holes of all the Draft's rewrites, in parentheses where they need
// them. There, ${path} or ${alias path} adds a missing import, and a hole that nothing filled is a new
// variable. An expression that makes a call is never repeated: such a Draft does not fit.
type Rewrite struct {
	At    summary.Pos
	Match string
	// Replace takes the place of the match. If it is empty, the match stays.
	Replace string
	// Before and After are statements to put around the statement that holds the match.
	Before, After string
	// Since is the oldest go line of a go.mod that allows the new code, such as "1.23".
	Since string
}

// Draft is a fix or a message that holds only if the source fits all its rewrites.
type Draft struct {
	// Message may quote holes.
	Message  string
	Rewrites []Rewrite
}

// Offer proposes a fix. Of a finding's offers, the first that fits the source counts.
//
//	finding.Offer("Write $obj through Status()", check.Rewrite{
//		At: write.Pos(), Match: "$c.Update($ctx, $obj)", Replace: "$c.Status().Update($ctx, $obj)"})
func (f *Finding) Offer(message string, rewrites ...Rewrite) *Finding {
	f.Offers = append(f.Offers, Draft{message, rewrites})
	return f
}

// Reword proposes a message that quotes the source. The first that fits replaces the finding's own.
//
//	finding.Reword("the retry reads $fresh but writes $stale",
//		check.Rewrite{At: get.Pos(), Match: "$_($_, $_, $fresh, $_...)"},
//		check.Rewrite{At: write.Pos(), Match: "$_($_, $stale, $_...)"})
func (f *Finding) Reword(message string, matches ...Rewrite) *Finding {
	f.Wordings = append(f.Wordings, Draft{message, matches})
	return f
}
