package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/baseline"
	"github.com/opvet/opvet/internal/surface/checkdoc"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

func lintCommand() subcommand {
	return subcommand{
		operands: "[flags] [packages]", summary: "lint the packages (default ./...)",
		formats: []string{"text", "json", "sarif", "github"},
		run:     (*session).lint,
	}
}

// linter is a session that lints, with its inputs read.
type linter struct {
	*session
	job *lint.Linter
}

// outcome is one analysis, sifted.
type outcome struct {
	*lint.Outcome
	started time.Time
	fixed   int
}

func (o *outcome) complete() bool { return len(o.Result.Problems) == 0 }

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
	switch {
	case o.complete() && s.writeBaseline != "":
		err = l.acceptAll(o)
	case o.complete() && s.fix && !s.diff:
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
	case !o.complete():
		return ExitFailure, nil
	case len(o.Findings) > 0, s.failOnUnresolved && len(o.Coverage.Unresolved) > 0:
		return ExitFindings, nil
	}
	return ExitClean, nil
}

// newLinter finds bad input before the slow part starts.
func (s *session) newLinter() (*linter, error) {
	options := s.lintOptions()
	switch {
	case s.diff && s.format != "text":
		return nil, fmt.Errorf("-diff prints a patch, so it cannot be used with -format=%s", s.format)
	case s.writeBaseline != "" && (s.fix || s.diff):
		return nil, errors.New("-write-baseline cannot be used with -fix or -diff; fix first, then write the baseline")
	case s.writeBaseline != "" && s.newFromRev != "":
		return nil, errors.New("-write-baseline accepts all findings, so it cannot be used with -new-from-rev")
	case s.writeBaseline != "":
		if err := baseline.CheckReplaceable(s.path(s.writeBaseline)); err != nil {
			return nil, err
		}
		// A baseline holds every severity, so that it serves whatever a later run asks for.
		options.NoBaseline, options.MinSeverity = true, check.Note
	}
	job, err := lint.New(options)
	return &linter{s, job}, err
}

func (l *linter) pass(ctx context.Context) (*outcome, error) {
	started := time.Now()
	sifted, err := l.job.Run(ctx)
	return &outcome{Outcome: sifted, started: started}, err
}

func (l *linter) acceptAll(o *outcome) error {
	if err := baseline.New(o.Findings).Write(l.path(l.writeBaseline)); err != nil {
		return err
	}
	l.say("wrote %s to the baseline %s", count(len(o.Findings), "finding"), l.writeBaseline)
	o.Baselined, o.Findings = len(o.Findings), nil
	return nil
}

func (l *linter) print(o *outcome) error {
	if l.diff {
		return l.printDiff(o)
	}
	run := report.Run{
		Findings: o.Findings, Coverage: o.Coverage, Problems: o.Result.Problems, UnresolvedFails: l.failOnUnresolved,
		ReadFile: o.Result.Overlay.ReadFile,
		// GitHub finds a file only by its path in the repository, wherever the job runs opvet.
		Root: os.Getenv("GITHUB_WORKSPACE"),
	}
	var err error
	switch l.format {
	case "json":
		err = run.JSON(l.Stdout)
	case "github":
		err = run.GitHub(l.Stdout)
	case "sarif":
		var rules []*checkdoc.Doc
		if rules, err = checkdoc.ParseAll(append(slices.Clip(l.job.Selected), checkdoc.Directive)); err == nil {
			err = run.SARIF(l.Stdout, l.release(), rules)
		}
	default:
		// Asking for a severity shows them all. Without that, a script gets the lines that it always got.
		forPerson, asked := terminal.Is(l.Stdout), l.job.MinSeverity != 0
		err = run.Text(l.Stdout, report.Layout{
			Style: l.style(), Terminal: forPerson, Severity: forPerson || asked, Fold: forPerson && !asked,
		})
	}
	if err != nil {
		return fmt.Errorf("writing the findings: %w", err)
	}
	return nil
}
