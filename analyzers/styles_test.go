package analyzers_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

// TestStyles runs all checks on one operator of each style, on its real library. A want names a check.
func TestStyles(t *testing.T) {
	t.Parallel()
	dir := testdata("styles")
	findings := analyse(t, driver.Request{Dir: dir, Checks: analyzers.Checks()})
	for i, f := range findings {
		findings[i].Message = f.Check + ": " + f.Message
	}
	folders, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, folder := range filter(folders, os.DirEntry.IsDir) {
		t.Run(folder.Name(), func(t *testing.T) {
			wants := wantsIn(t, dir, folder.Name())
			assert.NotEmpty(t, wants)
			found := filter(findings, func(f finding) bool { return strings.HasPrefix(f.file, folder.Name()+"/") })
			failOn(t, mismatches(wants, found))
		})
	}
}

func wantsIn(t *testing.T, dir, folder string) (wants []want) {
	t.Helper()
	files, err := fs.Glob(os.DirFS(dir), path.Join(folder, "*.go"))
	require.NoError(t, err)
	for _, file := range files {
		source, err := fs.ReadFile(os.DirFS(dir), file)
		require.NoError(t, err)
		found, err := parseWants(file, source)
		require.NoError(t, err)
		wants = append(wants, found...)
	}
	return wants
}
