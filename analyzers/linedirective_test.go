package analyzers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
)

// A //line directive names a template. Findings, directives and fixes are about the Go file all the same.
func TestLineDirectivesMoveNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "integration", "testdata", "operator"))))
	for _, name := range []string{"read.go", "write.go"} {
		path := filepath.Join(dir, "internal", "store", name)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		moved := strings.Replace(string(text), ")\n\n//", ")\n//line store.tmpl:500\n//", 1)
		require.NotEqual(t, string(text), moved)
		require.NoError(t, os.WriteFile(path, []byte(moved), 0o644))
	}
	linter, err := lint.New(lint.Options{
		Dir: dir, Analyse: driver.Run,
		Checks: analyzers.Checks(), Disable: []string{"all"}, Enable: []string{"missingindex", "maskedconflict"},
	})
	require.NoError(t, err)
	outcome, err := linter.Run(t.Context())
	require.NoError(t, err)
	require.NotEmpty(t, outcome.Findings)
	assert.Equal(t, "internal/store/read.go:24:12", outcome.Findings[0].String())
	assert.Equal(t, 2, outcome.Suppressed)
	assert.Positive(t, fixAll(t, linter))
}
