package analyzers_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

// TestStyles runs all checks on one operator of each style, on its real library. A want names a check,
// and the table of styles lists those.
func TestStyles(t *testing.T) {
	t.Parallel()
	dir := testdata("styles")
	findings := analyse(t, driver.Request{Dir: dir, Checks: analyzers.Checks()})
	for i, f := range findings {
		findings[i].Message = f.Check + ": " + f.Message
	}
	folders, err := os.ReadDir(dir)
	require.NoError(t, err)
	documented := documentedStyles(t)
	for _, folder := range filter(folders, os.DirEntry.IsDir) {
		t.Run(folder.Name(), func(t *testing.T) {
			wants := wantsIn(t, dir, folder.Name())
			assert.Equal(t, checksIn(wants), documented[folder.Name()], "the row of docs/styles.md")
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

func checksIn(wants []want) (checks []string) {
	for _, w := range wants {
		checks = append(checks, strings.TrimSuffix(w.message.String(), ":"))
	}
	slices.Sort(checks)
	return slices.Compact(checks)
}

var styleRow = regexp.MustCompile(`(?m)^\| \[.*\]\(\.\./testdata/styles/(\w+)\) \|.*\| ([a-z, ]+) \|$`)

// documentedStyles returns the checks that docs/styles.md lists for each folder.
func documentedStyles(t *testing.T) map[string][]string {
	t.Helper()
	page, err := os.ReadFile("../docs/styles.md")
	require.NoError(t, err)
	checks := map[string][]string{}
	for _, row := range styleRow.FindAllStringSubmatch(string(page), -1) {
		checks[row[1]] = strings.Split(row[2], ", ")
	}
	return checks
}
