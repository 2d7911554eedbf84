package check

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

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

// MergeUnresolved sorts the places, and makes one of those that differ only in their checks.
func MergeUnresolved(places []Unresolved) (merged []Unresolved) {
	compare := func(a, b Unresolved) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Reason, b.Reason)) }
	for _, place := range slices.SortedStableFunc(slices.Values(places), compare) {
		if len(merged) == 0 || compare(merged[len(merged)-1], place) != 0 {
			merged = append(merged, place)
			continue
		}
		last := &merged[len(merged)-1]
		if last.Checks == nil || place.Checks == nil {
			last.Checks = nil
		} else {
			last.Checks = slices.Compact(slices.Sorted(slices.Values(slices.Concat(last.Checks, place.Checks))))
		}
	}
	return merged
}
