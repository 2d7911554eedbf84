package analyzers_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/surface/driver"
)

// finding is a check's finding, with its file as a slash-separated path inside the module.
type finding struct {
	check.Finding
	file string
}

func testdata(module string) string {
	return filepath.Join("..", "testdata", module)
}

// analyse runs the standalone driver, and fails the test unless everything asked for was analysed.
func analyse(t *testing.T, request driver.Request) []finding {
	t.Helper()
	if request.Patterns == nil {
		request.Patterns = []string{"./..."}
	}
	result, err := driver.Run(t.Context(), request)
	require.NoError(t, err)
	if len(result.Problems) > 0 {
		t.Fatalf("not everything was analysed:\n%s", strings.Join(result.Problems, "\n"))
	}

	files := source.NewFiles(func(pkg string) string { return result.Packages[pkg].Dir }, os.ReadFile)
	findings := make([]finding, len(result.Findings))
	for i, f := range result.Findings {
		pkg, loaded := result.Packages[f.Pos.Pkg]
		require.True(t, loaded, "a finding outside the module: %+v", f)
		dir, err := filepath.Rel(pkg.ModuleDir, pkg.Dir)
		require.NoError(t, err)
		findings[i] = finding{files.Resolve(f), path.Join(filepath.ToSlash(dir), f.Pos.File)}
	}
	return findings
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// failOn prints one line for each problem, which reads better than a diff of two slices.
func failOn(t *testing.T, problems []string) {
	t.Helper()
	if len(problems) > 0 {
		t.Errorf("%d problems:\n%s", len(problems), strings.Join(problems, "\n"))
	}
}
