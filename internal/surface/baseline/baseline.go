// Package baseline records the findings that a project has accepted, so that only new ones fail.
package baseline

import (
	"strings"

	"github.com/opvet/opvet/internal/surface/report"
)

// Baseline counts the accepted findings of each sort.
type Baseline map[Entry]int

// Entry is a finding without its line or message.
type Entry struct {
	report.Identity
	// Via names the functions on the path of calls to it, or is AnyPath. A finding counts once for each path.
	Via string
}

// AnyPath accepts a finding whoever calls its function. Version 1 files know no paths, and mean this.
const AnyPath = "*"

const viaSeparator = " > "

// New accepts all the findings.
func New(findings []report.Finding) Baseline {
	b := Baseline{}
	for _, f := range findings {
		for _, path := range pathsOf(f) {
			b[entryOf(f, path)]++
		}
	}
	return b
}

func pathsOf(f report.Finding) []report.CallPath {
	if len(f.Paths) == 0 {
		return []report.CallPath{{Message: f.Message, Related: f.Related}}
	}
	return f.Paths
}

// entryOf replaces bytes that are not UTF-8, which the file could not hold.
func entryOf(f report.Finding, path report.CallPath) Entry {
	valid := func(text string) string { return string([]rune(text)) }
	id := f.Identity
	return Entry{
		report.Identity{File: valid(id.File), Func: valid(id.Func), Check: valid(id.Check), Subject: valid(id.Subject)},
		valid(strings.Join(path.Callers, viaSeparator)),
	}
}
