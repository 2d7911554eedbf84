package analyzers_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/fix"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

// TestFixes applies every fix of each check to a copy of its fixtures. They must then type-check, and have
// lost a finding for each fix. To see one check: go test ./analyzers -run Fixes/emptypatch
func TestFixes(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "testdata", "checks"))))
	ran, offering := 0, map[string]bool{}
	for _, c := range analyzers.Checks() {
		t.Run(c.Name, func(t *testing.T) {
			ran++
			linter, err := lint.New(lint.Options{
				Dir: dir, Patterns: []string{"./" + c.Name + "/..."}, Analyse: driver.Run,
				Checks: analyzers.Checks(), Disable: []string{"all"}, Enable: []string{c.Name},
			})
			require.NoError(t, err)
			if fixAll(t, linter) > 0 {
				offering[c.Name] = true
			}
		})
	}
	if ran == len(analyzers.Checks()) {
		assert.GreaterOrEqual(t, len(offering), 12, "only these offer a fix: %v", slices.Sorted(maps.Keys(offering)))
	}
}

// fixAll works in rounds, as -fix does, since a fix that overlaps another has to wait.
func fixAll(t *testing.T, linter *lint.Linter) (total int) {
	t.Helper()
	run := func() []report.Finding {
		outcome, err := linter.Run(t.Context())
		require.NoError(t, err)
		require.Empty(t, outcome.Result.Problems, "after %d fixes", total)
		return outcome.Findings
	}
	for findings := run(); ; {
		changes, err := fix.Plan(findings, time.Now())
		require.NoError(t, err)
		if len(changes) == 0 {
			return total
		}
		require.NoError(t, fix.Apply(changes))
		fixes, patch := 0, ""
		for _, change := range changes {
			fixes, patch = fixes+change.Fixes, patch+change.Diff()
		}
		t.Log(patch)
		total += fixes
		left := run()
		require.LessOrEqual(t, len(left), len(findings)-fixes, "a fix left its finding, or made another")
		findings = left
	}
}
