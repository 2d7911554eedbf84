// Package baseline records the findings that a project has accepted, so that only new ones fail.
package baseline

import (
	"fmt"
	"slices"

	"github.com/opvet/opvet/internal/surface/report"
)

// Baseline counts the accepted findings of each identity.
type Baseline map[report.Identity]int

// New accepts all the findings.
func New(findings []report.Finding) Baseline {
	b := Baseline{}
	for _, f := range findings {
		b[storable(f.Identity)]++
	}
	return b
}

// Filter returns the findings that the baseline does not accept, and its entries that nothing used.
func (b Baseline) Filter(findings []report.Finding) (fresh []report.Finding, unused Baseline) {
	accepted := map[report.Identity][]report.Step{}
	for _, f := range findings {
		id := storable(f.Identity)
		if len(accepted[id]) < b[id] {
			// Without lines, there is no telling which of several alike is the new one.
			note := fmt.Sprintf("a %s finding just like it, taken for one that the baseline accepts", f.Check)
			accepted[id] = append(accepted[id], report.Step{Location: f.Location, Message: note})
			continue
		}
		f.Related = append(slices.Clip(f.Related), accepted[id]...)
		fresh = append(fresh, f)
	}
	unused = Baseline{}
	for id, count := range b {
		if left := count - len(accepted[id]); left > 0 {
			unused[id] = left
		}
	}
	return fresh, unused
}

// storable replaces bytes that are not UTF-8, which the file could not hold.
func storable(id report.Identity) report.Identity {
	valid := func(text string) string { return string([]rune(text)) }
	return report.Identity{File: valid(id.File), Func: valid(id.Func), Check: valid(id.Check), Subject: valid(id.Subject)}
}
