package analyzers_test

import (
	"bytes"
	"cmp"
	"go/format"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/driver"
)

// The first module uses the current controller-runtime and covers every check; the others cover what old versions do differently.
var fixtureModules = []string{"checks", "cr010", "cr015"}

// The folders that are named for a setting are analysed with it.
var (
	settingFolders = []string{"optionalkind/required-groups/", "stalediscovery/strict/", "unlockedpatch/strict/"}
	folderSettings = check.Settings{
		OptionalKind:   check.OptionalKindSettings{RequiredGroups: []string{"monitoring.coreos.com"}},
		StaleDiscovery: check.StaleDiscoverySettings{Strict: true},
		UnlockedPatch:  check.UnlockedPatchSettings{Strict: true},
	}
)

// TestFixtures compares the findings with the want comments. An opt-in check is enabled in its own
// folder only. A want that is the name of a check expects a finding of that check in another's folder.
// To see one check: go test ./analyzers -run Fixtures/checks/retryreuse
func TestFixtures(t *testing.T) {
	for i, name := range fixtureModules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			module := readModule(t, testdata(name))
			findings := filter(module.analyse(t), isEnabled)
			for _, c := range analyzers.Checks() {
				t.Run(c.Name, func(t *testing.T) {
					wants := filter(module.wants, func(w want) bool { return checkOf(w.file) == c.Name })
					if i == 0 {
						assert.NotEmpty(t, wants, "no fixture expects a finding")
					}
					// Shared code, such as the API, belongs to no check and is expected to be clean.
					found := filter(findings, func(f finding) bool { return cmp.Or(checkOf(f.file), f.Check) == c.Name })
					failOn(t, mismatches(wants, found))
					assertWellFormed(t, found)
					module.assertFixes(t, c.Name, found)
				})
			}
		})
	}
}

func isEnabled(f finding) bool {
	isOptIn := slices.ContainsFunc(analyzers.Checks(), func(c *check.Check) bool { return c.Name == f.Check && c.OptIn })
	return !isOptIn || checkOf(f.file) == f.Check
}

// checkOf names the check in whose folder the file is, if any.
func checkOf(file string) string {
	folder, _, _ := strings.Cut(file, "/")
	if slices.ContainsFunc(analyzers.Checks(), func(c *check.Check) bool { return c.Name == folder }) {
		return folder
	}
	return ""
}

type fixtureModule struct {
	dir     string
	files   fs.FS
	wants   []want
	goldens []string
}

func readModule(t *testing.T, dir string) *fixtureModule {
	t.Helper()
	module := &fixtureModule{dir: dir, files: os.DirFS(dir)}
	require.NoError(t, fs.WalkDir(module.files, ".", func(file string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasSuffix(file, ".go.golden"):
			module.goldens = append(module.goldens, file)
		case strings.HasSuffix(file, ".go"):
			wants, err := parseWants(file, module.read(t, file))
			assert.True(t, len(wants) == 0 || checkOf(file) != "", "%s expects findings, but is in no check's folder", file)
			module.wants = append(module.wants, wants...)
			return err
		}
		return nil
	}))
	return module
}

func (m *fixtureModule) read(t *testing.T, file string) []byte {
	t.Helper()
	content, err := fs.ReadFile(m.files, file)
	require.NoError(t, err)
	return content
}

func (m *fixtureModule) analyse(t *testing.T) []finding {
	t.Helper()
	request := driver.Request{Dir: m.dir, Checks: analyzers.Checks()}
	findings := analyse(t, request)

	for _, folder := range settingFolders {
		if _, err := fs.Stat(m.files, strings.TrimSuffix(folder, "/")); err == nil {
			request.Patterns = append(request.Patterns, "./"+folder+"...")
		}
	}
	if request.Patterns == nil {
		return findings
	}
	request.Settings = folderSettings
	needsSetting := func(f finding) bool {
		return slices.ContainsFunc(settingFolders, func(folder string) bool { return strings.HasPrefix(f.file, folder) })
	}
	return append(slices.DeleteFunc(findings, needsSetting), filter(analyse(t, request), needsSetting)...)
}

func assertWellFormed(t *testing.T, findings []finding) {
	t.Helper()
	for _, f := range findings {
		assert.NotContains(t, f.Message, "\n", "%s:%d: a message is one line", f.file, f.Pos.Line)
		for _, related := range f.Related {
			assert.True(t, related.Pos.Line > 0 && related.Message != "", "%s:%d: incomplete step %+v", f.file, f.Pos.Line, related)
		}
	}
}

// assertFixes applies the fixes of each file that has a <file>.golden, and compares the two.
func (m *fixtureModule) assertFixes(t *testing.T, checkName string, findings []finding) {
	t.Helper()
	for _, golden := range filter(m.goldens, func(file string) bool { return checkOf(file) == checkName }) {
		file := strings.TrimSuffix(golden, ".golden")
		var edits []check.Edit
		for _, f := range findings {
			if f.file == file && f.Check == checkName && f.Fix != nil {
				edits = append(edits, f.Fix.Edits...)
			}
		}
		fixed, err := format.Source(applyEdits(t, m.read(t, file), edits))
		if assert.NoError(t, err, "the fixes break %s", file) {
			assert.Equal(t, string(m.read(t, golden)), string(fixed), golden)
		}
	}
}

func applyEdits(t *testing.T, source []byte, edits []check.Edit) []byte {
	t.Helper()
	lines := bytes.SplitAfter(source, []byte("\n"))
	offset := func(pos summary.Pos) int { return len(bytes.Join(lines[:pos.Line-1], nil)) + pos.Col - 1 }
	slices.SortStableFunc(edits, func(a, b check.Edit) int { return offset(a.Start) - offset(b.Start) })

	var fixed []byte
	done := 0
	// Several fixes may make the same edit, such as adding an import.
	for _, edit := range slices.Compact(edits) {
		require.GreaterOrEqual(t, offset(edit.Start), done, "edits overlap at %+v", edit.Start)
		fixed = append(append(fixed, source[done:offset(edit.Start)]...), edit.Text...)
		done = offset(edit.End)
	}
	return append(fixed, source[done:]...)
}

func TestEditsApplyInAnyOrderAndOnce(t *testing.T) {
	at := func(line, col int) summary.Pos { return summary.Pos{Line: line, Col: col} }
	insert := check.Edit{Start: at(1, 1), End: at(1, 1), Text: "zero\n"}
	replace := check.Edit{Start: at(2, 2), End: at(3, 3), Text: "-"}
	assert.Equal(t, "zero\none\nt-ree\n", string(applyEdits(t, []byte("one\ntwo\nthree\n"), []check.Edit{insert, replace, insert})))
}
