package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/baseline"
	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/config"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// linter is a session that lints, with its inputs read.
type linter struct {
	*session
	config   *config.Config
	selected []*check.Check
	accepted baseline.Baseline
}

// outcome is one analysis, sifted.
type outcome struct {
	*driver.Result
	started time.Time
	// findings are the ones to report, and the counts tell what became of the others.
	findings                               []report.Finding
	suppressed, excluded, baselined, fixed int
	// unusedBaseline has the accepted findings that did not occur.
	unusedBaseline baseline.Baseline
}

func (s *session) lint(ctx context.Context) (int, error) {
	l, err := s.newLinter()
	if err != nil {
		return ExitFailure, err
	}
	o, err := l.pass(ctx)
	if err != nil {
		return ExitFailure, err
	}
	// Changes rest on complete evidence only.
	complete := len(o.Problems) == 0
	switch {
	case complete && s.writeBaseline != "":
		err = l.acceptAll(o)
	case complete && s.fix && !s.diff:
		o, err = l.applyFixes(ctx, o)
	}
	if err != nil {
		return ExitFailure, err
	}
	if err := l.print(o); err != nil {
		return ExitFailure, err
	}
	l.sayOutcome(o)
	switch {
	case !complete:
		return ExitFailure, nil
	case len(o.findings) > 0:
		return ExitFindings, nil
	}
	return ExitClean, nil
}

// newLinter finds bad input before the slow part starts.
func (s *session) newLinter() (*linter, error) {
	l := &linter{session: s}
	var err error
	if l.config, l.selected, err = s.settings(); err != nil {
		return nil, err
	}
	switch {
	case s.writeBaseline != "":
		err = baseline.CheckReplaceable(s.path(s.writeBaseline))
	case s.baselineFile != "":
		l.accepted, err = baseline.Load(s.path(s.baselineFile))
	}
	return l, err
}

// pass analyses the packages, and sifts the findings through directives, exclusions and the baseline.
func (l *linter) pass(ctx context.Context) (*outcome, error) {
	o := &outcome{started: time.Now()}
	var err error
	if o.Result, err = l.analyse(ctx, driver.Request{Checks: l.selected, Settings: l.config.Checks}); err != nil {
		return nil, err
	}
	locator := l.locator(o.Result)
	var findings []check.Finding
	findings, o.suppressed = l.obeyDirectives(o.Result)
	included := slices.DeleteFunc(findings, func(f check.Finding) bool {
		return l.config.Excludes(locator.Locate(f.Pos).Path, o.Packages[f.Pos.Pkg].ModuleDir)
	})
	o.findings, o.unusedBaseline = l.accepted.Filter(locator.Place(included))
	o.excluded, o.baselined = len(findings)-len(included), len(included)-len(o.findings)
	return o, nil
}

func (l *linter) acceptAll(o *outcome) error {
	if err := baseline.New(o.findings).Write(l.path(l.writeBaseline)); err != nil {
		return err
	}
	l.say("wrote %s to the baseline %s", count(len(o.findings), "finding"), l.writeBaseline)
	o.baselined, o.findings = len(o.findings), nil
	return nil
}

func (l *linter) print(o *outcome) error {
	if l.diff {
		return l.printDiff(o)
	}
	// GitHub finds a file only by its path in the repository, wherever the job runs opvet.
	root := os.Getenv("GITHUB_WORKSPACE")
	var err error
	switch l.format {
	case "json":
		err = report.JSON(l.Stdout, o.findings)
	case "github":
		err = report.GitHub(l.Stdout, o.findings, o.Problems, root)
	case "sarif":
		log := report.SARIF{Version: l.release(), Problems: o.Problems, Root: root}
		if log.Rules, err = checkdoc.ParseAll(append(slices.Clip(l.selected), checkdoc.Directive)); err == nil {
			err = log.Write(l.Stdout, o.findings)
		}
	default:
		err = report.Text(l.Stdout, o.findings, l.style(), terminal.Is(l.Stdout))
	}
	if err != nil {
		return fmt.Errorf("writing the findings: %w", err)
	}
	return nil
}
