package main

import (
	"fmt"
	"strings"
)

// report collects two Markdown tables: what was measured, and how that compares with the targets.
type report struct {
	measured, targets, notes []string
	missed                   bool
}

func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *report) figures(name string, s series) {
	r.measured = append(r.measured, fmt.Sprintf("| %s | %s | %s | %s |", name, s.cold, s.edit, s.unchanged))
}

func (r *report) atLeast(what string, value, target float64, unit string) {
	r.verdict(what, value, "at least", target, unit, value >= target)
}

func (r *report) atMost(what string, value, target float64, unit string) {
	r.verdict(what, value, "at most", target, unit, value <= target)
}

func (r *report) growth(what string, base, grown sample, timeTarget, memoryTarget float64) {
	r.atMost(what+": time", grown.wall.Seconds()/base.wall.Seconds(), timeTarget, "x")
	r.atMost(what+": memory", float64(grown.peak)/float64(base.peak), memoryTarget, "x")
}

func (r *report) verdict(what string, value float64, bound string, target float64, unit string, met bool) {
	word := "met"
	if !met {
		word, r.missed = "MISSED", true
	}
	r.targets = append(r.targets, fmt.Sprintf("| %s | %.2f%s | %s %g%[3]s | %[6]s |", what, value, unit, bound, target, word))
}

func (r *report) String() string {
	var out strings.Builder
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			out.WriteString("\n" + heading + strings.Join(lines, "\n") + "\n")
		}
	}
	section("| Tool | Empty caches | After an edit | Nothing changed |\n|---|---|---|---|\n", r.measured)
	section("| Case | Measured | Target | |\n|---|---|---|---|\n", r.targets)
	section("", r.notes)
	return out.String()
}
