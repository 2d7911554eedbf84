package lint

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/support/gitrev"
	"github.com/opvet/opvet/internal/surface/baseline"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/report"
)

// past is the revision that findings are compared with.
type past struct {
	*gitrev.Revision
	// findings is nil until the revision is analysed, which only a run with findings needs.
	findings baseline.Baseline
	remarks  []string
}

func (l *Linter) findRevision(ctx context.Context) error {
	if l.NewFromRev == "" || l.past != nil {
		return nil
	}
	revision, err := gitrev.Find(ctx, l.Dir, l.NewFromRev)
	if err != nil {
		return fmt.Errorf("-new-from-rev: %w", err)
	}
	l.past = &past{Revision: revision}
	return nil
}

// analysePast lints a copy of the revision with today's checks and settings.
func (l *Linter) analysePast(ctx context.Context, present *driver.Result) error {
	scratch, err := os.MkdirTemp("", "opvet-rev-")
	if err != nil {
		return fmt.Errorf("-new-from-rev: %w", err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	copied, err := l.past.Export(ctx, scratch, moduleDirs(present))
	if err != nil {
		return fmt.Errorf("-new-from-rev: %w", err)
	}
	l.past.findings = baseline.Baseline{}
	then := Linter{Options: l.Options, Config: l.Config, Selected: l.Selected}
	then.Dir, then.MinSeverity, then.ReadFile = copied(l.Dir), 0, nil
	then.Patterns = slices.Clone(l.Patterns)
	for i, pattern := range then.Patterns {
		if filepath.IsAbs(pattern) {
			then.Patterns[i] = copied(pattern)
		}
	}
	if _, err := os.Stat(then.Dir); err != nil {
		return nil //nolint:nilerr // the folder is new, and so is all that it holds
	}

	var problems []string
	switch result, err := l.Analyse(ctx, then.Request()); {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		problems = []string{err.Error()}
	default:
		problems, l.past.findings = result.Problems, baseline.New(then.Sift(result).Findings)
	}
	// A change that mends a broken build must not fail for that alone. Too much is reported, never too little.
	if len(problems) > 0 {
		l.past.remarks = []string{fmt.Sprintf("not everything at %s could be analysed, so old findings may count as new:\n%s",
			l.NewFromRev, strings.ReplaceAll(strings.Join(problems, "\n"), scratch, ""))}
	}
	return nil
}

// common returns those of the findings that are among the others too.
func common(findings, others []report.Finding) []report.Finding {
	type key struct {
		report.Location
		report.Identity
	}
	present := map[key]bool{}
	for _, f := range others {
		present[key{f.Location, f.Identity}] = true
	}
	isAbsent := func(f report.Finding) bool { return !present[key{f.Location, f.Identity}] }
	return slices.DeleteFunc(slices.Clone(findings), isAbsent)
}
