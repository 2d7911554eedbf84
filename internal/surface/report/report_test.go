package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/report"
)

// awkward returns a finding whose file name, source and message all hold text that some format acts on.
func awkward(t *testing.T) (findings []report.Finding, root string) {
	t.Helper()
	root = t.TempDir()
	module := filepath.Join(root, "operator")
	require.NoError(t, os.Mkdir(module, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(module, "a:b, c.go"), []byte("package p; var\r\n\t_ = \"é😀\" + get() // \x1b[2J\r\n"), 0o644))
	locator := report.Locator{WorkDir: module, Folders: map[string]report.Folder{"m": {Dir: module, ModuleDir: module}}}
	at := func(col int) summary.Pos { return summary.Pos{Pkg: "m", File: "a:b, c.go", Line: 2, Col: col} }
	return locator.Place([]check.Finding{{
		Check: "directive", Func: "F", Subject: "Secret",
		Pos: at(17), Severity: check.Error,
		Message: "100% [x](1) {0} <b>\n::error::\x1b[31m",
		Related: []check.Related{{Pos: summary.Pos{Pkg: "m", File: "main.go", Line: 7, Col: 2}, Message: "called here"}},
		Fix:     &check.Fix{Message: "mend", Edits: []check.Edit{{Start: at(17), End: at(20), Text: "put"}}},
	}}, source.NewFiles(func(string) string { return module }, os.ReadFile)), root
}

func TestText(t *testing.T) {
	findings, _ := awkward(t)
	const first, step = `a:b, c.go:2:17: 100% [x](1) {0} <b>\n::error::\x1b[31m (directive)` + "\n", "    main.go:7:2: called here\n"
	var piped, shown strings.Builder
	require.NoError(t, report.Run{Findings: findings}.Text(&piped, report.Layout{}))
	assert.Equal(t, first+step, piped.String())

	require.NoError(t, report.Run{Findings: findings}.Text(&shown, report.Layout{Terminal: true}))
	assert.Equal(t, first+`    2 | _ = "é😀" + get() // \x1b[2J`+"\n      |            ^\n"+step+"    fix: mend\n\n", shown.String())
}

func TestTerminalPutsErrorsFirstAndFoldsNotes(t *testing.T) {
	var run report.Run
	for i, severity := range []check.Severity{check.Note, check.Warning, check.Note, check.Error, check.Note} {
		at := report.Location{File: "a.go", Line: i + 1, Column: 1}
		run.Findings = append(run.Findings, report.Finding{Check: "c", Severity: severity, Location: at, Message: "m"})
	}
	var out strings.Builder
	require.NoError(t, run.Text(&out, report.Layout{Terminal: true, Severity: true, Fold: true}))
	assert.Equal(t, "a.go:4:1: error: m (c)\n\na.go:2:1: warning: m (c)\n\na.go:1:1: note: m (c)\n"+
		"    and 2 more from c; -min-severity=note shows every note\n\n", out.String())
}

func TestJSON(t *testing.T) {
	findings, _ := awkward(t)
	at := summary.Pos{Pkg: "m", File: "a.go", Line: 3, Col: 4}
	coverage := report.Locator{}.Cover(check.Coverage{Requests: 5, Resolved: 4, Unresolved: []check.Unresolved{
		{Pos: at, Checks: []string{"b"}, Reason: "x"}, {Pos: at, Reason: "y"}, {Pos: at, Checks: []string{"a"}, Reason: "x"},
	}})
	var some, none strings.Builder
	require.NoError(t, report.Run{Findings: findings, Coverage: coverage}.JSON(&some))
	assert.JSONEq(t, `{"findings": [{"check": "directive", "severity": "error",
		"file": "a:b, c.go", "line": 2, "column": 17, "endLine": 2, "endColumn": 22,
		"message": "100% [x](1) {0} <b>\n::error::\u001b[31m",
		"related": [{"file": "main.go", "line": 7, "column": 2, "message": "called here"}],
		"fix": {"message": "mend", "edits": [
			{"file": "a:b, c.go", "line": 2, "column": 17, "endLine": 2, "endColumn": 20, "text": "put"}]}}],
		"coverage": {"requests": 5, "resolved": 4, "unresolved": [{"file": "m/a.go", "line": 3, "column": 4,
			"message": "a, b could not decide here, because x; the checks could not decide here, because y"}]}}`,
		some.String())

	require.NoError(t, report.Run{}.JSON(&none))
	assert.JSONEq(t, `{"findings": [], "coverage": {"requests": 0, "resolved": 0, "unresolved": []}}`, none.String())
}

func TestGitHub(t *testing.T) {
	findings, root := awkward(t)
	var out strings.Builder
	require.NoError(t, report.Run{Findings: findings, Problems: []string{"one\n::two"}, Root: root}.GitHub(&out))
	assert.Equal(t, `::error file=operator/a%3Ab%2C c.go,line=2,col=17,title=opvet directive::`+
		`100%25 [x](1) {0} <b>\n::error::\x1b[31m (directive)%0Aoperator/main.go:7:2: called here`+"\n"+
		"::error title=opvet could not analyse everything::one%0A::two\n", out.String())

	out.Reset()
	findings[0].Severity = check.Note
	require.NoError(t, report.Run{Findings: findings}.GitHub(&out))
	assert.Regexp(t, "^::notice file=", out.String())
}

func TestIdentityDoesNotDependOnTheWorkingDirectory(t *testing.T) {
	folders := map[string]report.Folder{"m/a": {Dir: "/m/a", ModuleDir: "/m"}}
	finding := []check.Finding{{Check: "c", Pos: summary.Pos{Pkg: "m/a", File: "a.go", Line: 1}}}
	files := source.NewFiles(func(string) string { return "/m/a" }, os.ReadFile)
	for workDir, file := range map[string]string{"/m": "a/a.go", "/m/a": "a.go", "/m/b": "../a/a.go"} {
		placed := report.Locator{WorkDir: workDir, Folders: folders}.Place(finding, files)[0]
		assert.Equal(t, file, placed.File)
		assert.Equal(t, report.Identity{File: "a/a.go", Check: "c"}, placed.Identity)
	}
}

func TestRelativeSeesThroughLinks(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(dir, link))
	assert.Equal(t, "a.go", report.Relative(link, filepath.Join(dir, "a.go")))
	assert.Equal(t, ".", report.Relative(dir, link))
}
