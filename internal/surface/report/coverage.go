package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/check"
)

// Coverage says how much of the operator a run understood.
type Coverage struct {
	Requests int `json:"requests"`
	Resolved int `json:"resolved"`
	// Unresolved has one entry for each place.
	Unresolved []Step `json:"unresolved"`
}

// Cover locates the places where checks could not decide, and puts them in a stable order.
func (l Locator) Cover(coverage check.Coverage) Coverage {
	checks := map[Location]map[string][]string{} // by place and reason
	for _, u := range coverage.Unresolved {
		at := l.Locate(u.Pos)
		if checks[at] == nil {
			checks[at] = map[string][]string{}
		}
		checks[at][u.Reason] = append(checks[at][u.Reason], u.Checks...)
	}
	covered := Coverage{Requests: coverage.Requests, Resolved: coverage.Resolved}
	for at, reasons := range checks {
		var sentences []string
		for reason, names := range reasons {
			slices.Sort(names)
			who := cmp.Or(strings.Join(slices.Compact(names), ", "), "the checks")
			sentences = append(sentences, who+" could not decide here, because "+reason)
		}
		slices.Sort(sentences)
		covered.Unresolved = append(covered.Unresolved, Step{at, strings.Join(sentences, "; ")})
	}
	slices.SortFunc(covered.Unresolved, func(a, b Step) int { return a.compare(b.Location) })
	return covered
}
