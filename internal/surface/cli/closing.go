package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// sayOutcome tells on standard error everything about a run but its findings.
func (l *linter) sayOutcome(o *outcome) {
	l.sayGaps(o.Result)
	if len(o.Problems) > 0 && l.writeBaseline != "" {
		l.say("did not write the baseline %s, because not everything could be analysed", l.writeBaseline)
	}
	if len(o.Problems) > 0 && l.fix && !l.diff {
		l.say("fixed nothing, because not everything could be analysed")
	}
	var idle []string
	for _, c := range l.selected {
		if c.NeedsMain {
			idle = append(idle, c.Name)
		}
	}
	if len(idle) > 0 && !lintsMain(o.Result) {
		l.say("no main package was among those linted, so these checks could not report: %s", strings.Join(idle, ", "))
	}
	if gone := l.goneFromBaseline(o); gone > 0 {
		l.say("the baseline accepts %s that opvet no longer sees; prune it with -write-baseline %s", count(gone, "finding"), l.baselineFile)
	}
	fixable := len(slices.DeleteFunc(slices.Clone(o.findings), func(f report.Finding) bool { return f.Fix == nil }))
	if fixable > 0 && !l.fix && !l.diff && len(o.Problems) == 0 {
		l.say("-fix can mend %s; -diff shows how", count(fixable, "finding"))
	}
	l.sayClosing(o.Result, o.tally())
}

func (l *linter) goneFromBaseline(o *outcome) (gone int) {
	for path, pkg := range o.Packages {
		if pkg.Requested && !l.coversModule(path, pkg) {
			return 0
		}
	}
	for id, left := range o.unusedBaseline {
		if l.hadItsChance(id.Check, o.Result) {
			gone += left
		}
	}
	return gone
}

func (o *outcome) tally() string {
	var asides []string
	for _, aside := range []struct {
		number int
		fate   string
	}{{o.fixed, "fixed"}, {o.baselined, "in the baseline"}, {o.suppressed, "suppressed"}, {o.excluded, "excluded"}} {
		if aside.number > 0 {
			asides = append(asides, fmt.Sprint(aside.number, " ", aside.fate))
		}
	}
	tally := count(len(o.findings), "finding")
	if len(asides) > 0 {
		tally += " (" + strings.Join(asides, ", ") + ")"
	}
	return tally
}

// sayGaps names what was not analysed.
func (s *session) sayGaps(result *driver.Result) {
	for _, problem := range result.Problems {
		s.say("%s", problem)
	}
	if hint := s.commandHint(); hint != "" && len(result.Problems) > 0 {
		s.say("%s", strings.TrimSpace(hint))
	}
	var nested []string
	for _, dir := range result.NestedModules {
		if filepath.IsAbs(dir) {
			dir = report.Relative(s.workDir, dir)
		}
		nested = append(nested, dir)
	}
	if len(nested) > 0 {
		s.say("left out %s, to be linted with -C: %s", count(len(nested), "nested module"), strings.Join(nested, ", "))
	}
}

// sayClosing writes the last line, which keeps "recognised nothing" from passing for "clean".
func (s *session) sayClosing(result *driver.Result, tally string) {
	packages := 0
	for _, pkg := range result.Packages {
		if pkg.Requested {
			packages++
		}
	}
	line := fmt.Sprintf("analysed %s and %s: %s", count(packages, "package"), count(result.Controllers, "controller"), tally)
	switch {
	case len(result.Problems) > 0:
		line += "; incomplete, because of the " + count(len(result.Problems), "error") + " above"
	case result.Controllers == 0:
		line += "; no controllers recognised, so most checks had nothing to judge"
	}
	s.say("%s", line)
}

func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprint(number, " ", noun)
}
