package fix_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/fix"
	"github.com/opvet/opvet/internal/surface/report"
)

const source = "package p\n\nvar a, b = 10, 20\n"

func edit(line, from, to int, text string) report.Edit {
	return report.Edit{Location: report.Location{Line: line, Column: from, EndLine: line, EndColumn: to}, Text: text}
}

func fixable(path string, edits ...report.Edit) report.Finding {
	for i := range edits {
		edits[i].File, edits[i].Path = filepath.Base(path), path
	}
	return report.Finding{Fix: &report.Fix{Edits: edits}}
}

func file(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.go")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func plan(t *testing.T, findings ...report.Finding) []fix.Change {
	t.Helper()
	changes, err := fix.Plan(findings, time.Now())
	require.NoError(t, err)
	return changes
}

func TestSharedEditsAreMadeOnceAndOverlapsLeftOut(t *testing.T) {
	path, addImport := file(t, source), edit(2, 1, 1, `import "time"`+"\n")
	changes := plan(t,
		fixable(path, edit(3, 14, 14, "*time.Second"), addImport),
		fixable(path, addImport, edit(3, 16, 18, "time.Hour")),
		fixable(path, edit(3, 5, 6, "c"), edit(3, 17, 18, "5")),
		fixable(path, edit(3, 14, 14, "*time.Minute")),
	)
	require.Len(t, changes, 1)
	assert.Equal(t, 2, changes[0].Fixes)
	assert.Equal(t, "package p\n\nimport \"time\"\n\nvar a, b = 10 * time.Second, time.Hour\n", string(changes[0].New))
	assert.Equal(t, source, read(t, path))
}

func TestApplyKeepsLineEndsPermissionsAndLinks(t *testing.T) {
	path := file(t, "\ufeff"+strings.ReplaceAll(source, "\n", "\r\n"))
	link := filepath.Join(t.TempDir(), "link.go")
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, fix.Apply(plan(t, fixable(link, edit(3, 12, 14, "1")))))

	assert.Equal(t, "\ufeffpackage p\r\n\r\nvar a, b = 1, 20\r\n", read(t, path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestPlanRefusesWhatWouldDamage(t *testing.T) {
	path := file(t, source)
	for want, finding := range map[string]report.Finding{
		"would not be valid Go":        fixable(path, edit(3, 12, 14, "(")),
		"does not fit the file":        fixable(path, edit(3, 12, 40, "1")),
		"the edits of one fix overlap": fixable(path, edit(3, 12, 14, "1"), edit(3, 13, 14, "2")),
	} {
		_, err := fix.Plan([]report.Finding{finding}, time.Now())
		assert.ErrorContains(t, err, want)
	}
	_, err := fix.Plan([]report.Finding{fixable(path, edit(3, 12, 14, "1"))}, time.Now().Add(-time.Hour))
	assert.ErrorContains(t, err, "changed while opvet ran")
}

func TestApplyIsAllOrNothing(t *testing.T) {
	for want, spoil := range map[string]func(string) error{
		"changed while opvet ran": func(path string) error { return os.WriteFile(path, []byte("package q\n"), 0o600) },
		"read-only":               func(path string) error { return os.Chmod(path, 0o400) },
	} {
		first, second := file(t, source), file(t, source)
		changes := plan(t, fixable(first, edit(3, 12, 14, "1")), fixable(second, edit(3, 12, 14, "1")))
		require.NoError(t, spoil(second))
		spoilt := read(t, second)

		assert.ErrorContains(t, fix.Apply(changes), want)
		assert.Equal(t, source, read(t, first))
		assert.Equal(t, spoilt, read(t, second))
	}
}
