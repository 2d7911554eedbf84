package check

import "github.com/opvet/opvet/internal/summary"

// Coverage says how much of an operator opvet understood.
type Coverage struct {
	// Requests counts the places that make an API request, and Resolved those whose kind and client are known.
	Requests, Resolved int
	Unresolved         []Unresolved
}

// Unresolved is a place where checks could not decide.
type Unresolved struct {
	Pos summary.Pos
	// Checks are the names of those checks; none stands for all that look at the place.
	Checks []string
	// Reason completes "could not decide here, because".
	Reason string
}
