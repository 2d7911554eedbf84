package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/report"
)

// awkward returns a finding whose file name, source and message all hold text that some format acts on.
func awkward(t *testing.T) (findings []report.Finding, root string) {
	t.Helper()
	root = t.TempDir()
	module := filepath.Join(root, "operator")
	require.NoError(t, os.Mkdir(module, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(module, "a:b, c.go"), []byte("package p\r\n\t_ = \"é😀\" + get() // \x1b[2J\r\n"), 0o644))
	locator := report.Locator{WorkDir: module, Folders: map[string]report.Folder{"m": {Dir: module, ModuleDir: module}}}
	return locator.Place([]check.Finding{{
		Check: "directive", Func: "F", Subject: "Secret",
		Pos:     summary.Pos{Pkg: "m", File: "a:b, c.go", Line: 2, Col: 17},
		Message: "100% [x](1) {0} <b>\n::error::\x1b[31m",
		Related: []check.Related{{Pos: summary.Pos{Pkg: "m", File: "main.go", Line: 7, Col: 2}, Message: "called here"}},
	}}), root
}

func TestText(t *testing.T) {
	findings, _ := awkward(t)
	const first, step = `a:b, c.go:2:17: 100% [x](1) {0} <b>\n::error::\x1b[31m (directive)` + "\n", "    main.go:7:2: called here\n"
	var piped, shown strings.Builder
	require.NoError(t, report.Text(&piped, findings, terminal.Style{}, false))
	assert.Equal(t, first+step, piped.String())

	require.NoError(t, report.Text(&shown, findings, terminal.Style{}, true))
	assert.Equal(t, first+`    2 | _ = "é😀" + get() // \x1b[2J`+"\n      |            ^\n"+step+"\n", shown.String())
}

func TestJSON(t *testing.T) {
	findings, _ := awkward(t)
	var some, none strings.Builder
	require.NoError(t, report.JSON(&some, findings))
	assert.JSONEq(t, `{"findings": [{"check": "directive", "file": "a:b, c.go", "line": 2, "column": 17,
		"message": "100% [x](1) {0} <b>\n::error::\u001b[31m",
		"related": [{"file": "main.go", "line": 7, "column": 2, "message": "called here"}]}]}`, some.String())

	require.NoError(t, report.JSON(&none, nil))
	assert.JSONEq(t, `{"findings": []}`, none.String())
}

func TestGitHub(t *testing.T) {
	findings, root := awkward(t)
	var out strings.Builder
	require.NoError(t, report.GitHub(&out, findings, []string{"one\n::two"}, root))
	assert.Equal(t, `::error file=operator/a%3Ab%2C c.go,line=2,col=17,title=opvet directive::`+
		`100%25 [x](1) {0} <b>\n::error::\x1b[31m (directive)%0Aoperator/main.go:7:2: called here`+"\n"+
		"::error title=opvet could not analyse everything::one%0A::two\n", out.String())
}

func TestIdentityDoesNotDependOnTheWorkingDirectory(t *testing.T) {
	folders := map[string]report.Folder{"m/a": {Dir: "/m/a", ModuleDir: "/m"}}
	finding := []check.Finding{{Check: "c", Pos: summary.Pos{Pkg: "m/a", File: "a.go", Line: 1}}}
	for workDir, file := range map[string]string{"/m": "a/a.go", "/m/a": "a.go", "/m/b": "../a/a.go"} {
		placed := report.Locator{WorkDir: workDir, Folders: folders}.Place(finding)[0]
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
