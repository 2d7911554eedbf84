package driver

import (
	"cmp"
	"slices"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/requests"
	"github.com/opvet/opvet/internal/summary"
)

// request is a place that makes an API request.
type request struct {
	Pos summary.Pos
	// Unresolved says what is not known of it, in some calling context.
	Unresolved string
}

// unitCoverage is what one unit understood.
type unitCoverage struct {
	Requests   []request
	Unresolved []check.Unresolved
}

// coverageOf lists the requests that a binary may make, or those of a library's own functions, and
// the places that the model could not follow.
func coverageOf(o *operator.Operator) (coverage unitCoverage) {
	sites := o.Code.OwnRequests()
	if o.Code.IsBinary() {
		sites = code.Requests(o.Controllers.Whole())
	}
	for _, place := range o.Requests.Places(sites) {
		coverage.Requests = append(coverage.Requests, request{place.At.Pos(), place.Unresolved})
	}
	note := func(at code.Step, reason string) {
		if at = at.InProject(); at.Valid() {
			coverage.Unresolved = append(coverage.Unresolved, check.Unresolved{Pos: at.Pos(), Reason: reason})
		}
	}
	for _, tree := range slices.Concat(o.Code.FromMain(), o.Controllers.Reconciles()) {
		for _, call := range tree.Cut {
			note(call, o.Code.WhyCut(call))
		}
	}
	for _, call := range o.Requests.HandOvers() {
		note(call, requests.WhyUnread(call))
	}
	coverage.Unresolved = check.MergeUnresolved(coverage.Unresolved)
	return coverage
}

// combineCoverage adds up the units. A binary knows more of a package than the package's own unit
// does, so that counts only if no binary imports it.
func combineCoverage(program *load.Program, roots []*load.Package, answers []answer) (total check.Coverage) {
	inBinary := map[string]bool{}
	for _, root := range roots {
		if root.Name == "main" {
			for _, member := range members(program, root) {
				inBinary[member.Path] = true
			}
		}
	}
	reasons := map[summary.Pos]string{}
	for i, a := range answers {
		total.Unresolved = append(total.Unresolved, a.Undecided...)
		if roots[i].Name != "main" && inBinary[roots[i].Path] {
			continue
		}
		total.Unresolved = append(total.Unresolved, a.Coverage.Unresolved...)
		for _, r := range a.Coverage.Requests {
			reasons[r.Pos] = cmp.Or(reasons[r.Pos], r.Unresolved)
		}
	}
	for pos, reason := range reasons {
		if total.Requests++; reason == "" {
			total.Resolved++
		} else {
			total.Unresolved = append(total.Unresolved, check.Unresolved{Pos: pos, Reason: reason})
		}
	}
	total.Unresolved = check.MergeUnresolved(total.Unresolved)
	return total
}
