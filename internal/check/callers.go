package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// Caller is a call on the path to a finding. Func is as in Finding.
type Caller struct {
	Pos  summary.Pos
	Func string
}

// callersOf lists the project's calls that lead to a step, from the outermost.
func callersOf(at code.Step) []Caller {
	var callers []Caller
	chain := at.Chain(nil)
	for _, call := range chain[:len(chain)-1] {
		if !call.Frame.Func.Pkg.Dependency {
			callers = append(callers, Caller{call.Pos(), call.Frame.Func.ShortName()})
		}
	}
	return callers
}

// Merge keeps the first of each run of findings that compare equal, and the rest as its Repeats.
func Merge(sorted []Finding, compare func(a, b Finding) int) []Finding {
	var merged []Finding
	for _, f := range sorted {
		if len(merged) == 0 || compare(merged[len(merged)-1], f) != 0 {
			f.Repeats = slices.Clip(f.Repeats)
			merged = append(merged, f)
			continue
		}
		first, repeats := &merged[len(merged)-1], f.Repeats
		f.Repeats = nil
		first.Repeats = append(append(first.Repeats, f), repeats...)
	}
	return merged
}

// Paths returns the finding once for each path of calls on which it holds. A library sees only the end of a
// path that a binary sees whole, so a path that ends another does not count.
func (f *Finding) Paths() []Finding {
	all := append([]Finding{*f}, f.Repeats...)
	all[0].Repeats = nil
	slices.SortStableFunc(all, func(a, b Finding) int { return len(b.Callers) - len(a.Callers) })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(f Finding) bool {
		var end strings.Builder
		known := seen[""]
		seen[""] = true
		for _, call := range slices.Backward(f.Callers) {
			fmt.Fprint(&end, call.Pos)
			known, seen[end.String()] = seen[end.String()], true
		}
		return known
	})
}
