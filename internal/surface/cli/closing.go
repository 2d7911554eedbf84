package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

// sayOutcome tells on standard error everything about a run but its findings.
func (l *linter) sayOutcome(o *outcome) {
	l.sayGaps(o.Result)
	for _, remark := range o.Remarks {
		l.say("%s", remark)
	}
	if !o.complete() && l.writeBaseline != "" {
		l.say("did not write the baseline %s, because not everything could be analysed", l.writeBaseline)
	}
	if !o.complete() && l.fix && !l.diff {
		l.say("fixed nothing, because not everything could be analysed")
	}
	var idle []string
	for _, c := range l.job.Selected {
		if c.NeedsMain {
			idle = append(idle, c.Name)
		}
	}
	if len(idle) > 0 && !lint.HasMain(o.Result) {
		l.say("no main package was among those linted, so these checks could not report: %s", strings.Join(idle, ", "))
	}
	if o.Gone > 0 {
		file, _ := filepath.Abs(l.job.BaselineFile)
		l.say("the baseline accepts %s that opvet no longer sees; prune it with -write-baseline %s",
			count(o.Gone, "finding"), report.Relative(l.workDir, file))
	}
	fixable := 0
	for _, f := range o.Findings {
		if f.Fix != nil {
			fixable++
		}
	}
	if fixable > 0 && o.complete() && !l.fix && !l.diff {
		l.say("-fix can mend %s; -diff shows how", count(fixable, "finding"))
	}
	l.sayClosing(o.Result, l.tally(o)+"; "+coverageText(o.Coverage))
}

func (l *linter) tally(o *outcome) string {
	var asides []string
	aside := func(number int, fate string) {
		if number > 0 {
			asides = append(asides, fmt.Sprint(number, " ", fate))
		}
	}
	aside(o.fixed, "fixed")
	aside(o.Baselined, "in the baseline")
	aside(o.Old, "already in "+l.newFromRev)
	aside(o.Minor, "below "+l.job.MinSeverity.String())
	aside(o.Suppressed, "suppressed")
	aside(o.Excluded, "excluded")
	tally := count(len(o.Findings), "finding")
	if len(asides) > 0 {
		tally += " (" + strings.Join(asides, ", ") + ")"
	}
	return tally
}

func coverageText(c report.Coverage) string {
	return fmt.Sprintf("%d of %s resolved, %s unresolved",
		c.Resolved, count(c.Requests, "API request"), count(len(c.Unresolved), "place"))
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
