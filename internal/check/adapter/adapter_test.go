package adapter

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/analysis/unitchecker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/apigroup"
	"github.com/opvet/opvet/internal/summary"
)

const workspace = `
-- go.work --
go 1.26
use (
	./app
	./elsewhere/lib
)
-- app/go.mod --
module example.com/app
go 1.26
-- app/cmd/main.go --
package main
import _ "example.com/app/top"
func main() {}
-- app/top/top.go --
package top
import _ "example.com/app/mid"
-- app/top/top_test.go --
package top
import _ "example.com/app/helper"
-- app/top/external_test.go --
package top_test
import _ "example.com/app/top"
-- app/helper/helper.go --
package helper
-- app/mid/mid.go --
package mid
import _ "example.com/app/deep/leaf"
import _ "example.com/lib/v2/api"
-- app/deep/leaf/leaf.go --
package leaf
var _ = "%v"
var _ = 3 //opvet:ignore probe it is meant
var _ = 4 //nolint:opvet
var _ = 5 //opvet:ignore prbe misspelt
-- app/deep/leaf/leaf_test.go --
package leaf
-- elsewhere/lib/go.mod --
module example.com/lib/v2
go 1.26
-- elsewhere/lib/api/api.go --
package api
const GroupName = "lib.example.com"
`

func inLeaf(line, col int) summary.Pos {
	return summary.Pos{Pkg: "example.com/app/deep/leaf", File: "leaf.go", Line: line, Col: col}
}

var inLib = summary.Pos{Pkg: "example.com/lib/v2/api", File: "api.go", Line: 2, Col: 7}

// planted stands for what a check finds from main, three imports away.
var planted = []check.Finding{
	{
		Check: "probe", Pos: inLeaf(2, 9), Message: "deep",
		Related: []check.Related{{Pos: inLib, Message: "evidence"}, {Message: "nowhere"}},
		Fix:     &check.Fix{Message: "wrap", Edits: []check.Edit{{Start: inLeaf(2, 10), End: inLeaf(2, 12), Text: "%w"}}},
	},
	{Check: "probe", Pos: inLeaf(3, 9), Message: "ignored"},
	{Check: "probe", Pos: inLeaf(4, 9), Message: "nolint"},
	{Check: "probe", Pos: inLib, Message: "other module"},
}

func probes(s *Suite, findings []check.Finding) []*analysis.Analyzer {
	return []*analysis.Analyzer{s.Directives([]string{"probe"}), s.analyzer("probe", "report planted findings", func(r reporter) {
		if r.unit.root != nil && r.unit.root.Name == "main" {
			r.unsuppressed(findings)
		}
	})}
}

const asVetTool = "ADAPTER_TEST_VETTOOL"

func TestMain(m *testing.M) {
	if os.Getenv(asVetTool) != "" {
		unitchecker.Main(probes(NewSuite(Options{NameCheck: true}), planted)...)
	}
	os.Exit(m.Run())
}

func writeWorkspace(t *testing.T) string {
	t.Helper()
	t.Setenv("GOWORK", "")
	t.Setenv("GOFLAGS", "")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	files, err := txtar.FS(txtar.Parse([]byte(workspace)))
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

func load(t *testing.T) (dir string, pkgs []*packages.Package) {
	t.Helper()
	dir = writeWorkspace(t)
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, "./app/cmd")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(pkgs))
	return dir, pkgs
}

func analyse(t *testing.T, analyzers []*analysis.Analyzer, pkgs []*packages.Package) *checker.Graph {
	t.Helper()
	graph, err := checker.Analyze(analyzers, pkgs, nil)
	require.NoError(t, err)
	for action := range graph.All() {
		require.NoError(t, action.Err)
	}
	return graph
}

func describe(graph *checker.Graph, dir string) []string {
	var lines []string
	for _, root := range graph.Roots {
		for _, d := range root.Diagnostics {
			line := fmt.Sprintf("%s: %s", root.Package.Fset.Position(d.Pos), d.Message)
			for _, related := range d.Related {
				line += fmt.Sprintf(" <- %s", root.Package.Fset.Position(related.Pos))
			}
			lines = append(lines, strings.ReplaceAll(line, dir+"/", ""))
		}
	}
	return lines
}

func factOf(t *testing.T, options Options, pkgs []*packages.Package, id string) (*packageFact, *unit) {
	t.Helper()
	for p := range packages.Postorder(pkgs) {
		if p.ID == id {
			root := analyse(t, []*analysis.Analyzer{factsAnalyzer(options)}, []*packages.Package{p}).Roots[0]
			fact := new(packageFact)
			root.PackageFact(p.Types, fact)
			return fact, root.Result.(*unit)
		}
	}
	require.FailNow(t, "not loaded", id)
	return nil, nil
}

func TestFindingsInOtherPackages(t *testing.T) {
	const (
		deep     = "app/deep/leaf/leaf.go:2:9: deep"
		withPath = deep + " <- elsewhere/lib/api/api.go:2:7"
		nolint   = "app/deep/leaf/leaf.go:4:9: nolint"
		other    = "elsewhere/lib/api/api.go:2:7: other module"
	)
	dir, pkgs := load(t)
	for name, test := range map[string]struct {
		options Options
		want    []string
	}{
		"any driver":    {Options{}, []string{withPath, other}},
		"golangci-lint": {Options{KeepsAllFacts: true, LeaveNolint: true, OmitRelated: true}, []string{deep, nolint, other}},
		"excluded": {Options{Excludes: func(file, moduleDir string) bool {
			return file == filepath.Join(moduleDir, "api", "api.go")
		}}, []string{withPath}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, describe(analyse(t, probes(NewSuite(test.options), planted), pkgs), dir))
		})
	}
}

func TestFindingThatCannotBePlacedIsNotLost(t *testing.T) {
	dir, pkgs := load(t)
	lost := []check.Finding{{Check: "probe", Pos: inLeaf(99, 1), Message: "far down"}}
	lines := describe(analyse(t, probes(NewSuite(Options{}), lost), pkgs), dir)
	require.Len(t, lines, 1)
	assert.Regexp(t, `^app/cmd/main.go:1:1: at example.com/app/deep/leaf/leaf.go:99 .*: far down$`, lines[0])
}

func TestOnlyForgetfulDriversRelay(t *testing.T) {
	dir, pkgs := load(t)
	relaying, _ := factOf(t, Options{}, pkgs, "example.com/app/top")
	var paths []string
	for _, relayed := range relaying.Relayed {
		paths = append(paths, relayed.Path)
	}
	assert.Equal(t, []string{"example.com/app/deep/leaf", "example.com/app/mid", "example.com/lib/v2/api"}, paths)
	for _, packed := range append(relaying.Relayed, relaying.Summary) {
		assert.NotContains(t, string(packed.summary.Encode()), dir, "facts are shared between checkouts")
	}

	keeping, _ := factOf(t, Options{KeepsAllFacts: true}, pkgs, "example.com/app/top")
	assert.NotNil(t, keeping.Summary)
	assert.Empty(t, keeping.Relayed)
}

func TestThirdPartyPackageGivesOnlyItsGroup(t *testing.T) {
	dir, pkgs := load(t)
	var lib *packages.Package
	for p := range packages.Postorder(pkgs) {
		if p.PkgPath == inLib.Pkg {
			lib, p.Module = p, &packages.Module{Path: p.Module.Path, Version: "v2.0.0"}
		}
	}

	fact, _ := factOf(t, Options{}, pkgs, inLib.Pkg)
	assert.Equal(t, &packageFact{HasGroup: true, Group: apigroup.Group{Name: "lib.example.com"}}, fact)
	_, mid := factOf(t, Options{}, pkgs, "example.com/app/mid")
	assert.Equal(t, []string{"example.com/app/deep/leaf"}, mid.root.Imports)
	lines := describe(analyse(t, probes(NewSuite(Options{}), nil), append(pkgs, lib)), dir)
	require.Len(t, lines, 1, "asked for by name, it must not pass for clean")
	assert.Contains(t, lines[0], "opvet could not analyse example.com/lib/v2/api")
}

func TestSummaryIsDecodedOnce(t *testing.T) {
	var wire bytes.Buffer
	require.NoError(t, gob.NewEncoder(&wire).Encode(pack(&summary.Package{Path: "a", Name: "b"})))
	received := new(packedSummary)
	require.NoError(t, gob.NewDecoder(&wire).Decode(received))
	require.Nil(t, received.summary)

	first, err := received.unpack()
	require.NoError(t, err)
	second, _ := received.unpack()
	assert.Equal(t, "b", first.Name)
	assert.Same(t, first, second)

	_, err = (&packedSummary{Path: "a", Compressed: received.Compressed[:8]}).unpack()
	assert.ErrorContains(t, err, "summary of a is damaged")
}

func goVet(t *testing.T, dir string, args ...string) (string, error) {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command("go", append([]string{"vet", "-vettool=" + self}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), asVetTool+"=1")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestUnderGoVet(t *testing.T) {
	out, err := goVet(t, writeWorkspace(t), "./app/...")
	require.Error(t, err)
	assert.ElementsMatch(t, []string{
		"app/deep/leaf/leaf.go:2:9: deep (probe)",
		"elsewhere/lib/api/api.go:2:7: \tevidence",
		"elsewhere/lib/api/api.go:2:7: other module (probe)",
		`app/deep/leaf/leaf.go:5:11: //opvet:ignore names the unknown check "prbe"; did you mean "probe"? (directive)`,
	}, strings.Split(strings.TrimSpace(out), "\n"))
}

func TestFixInAnotherPackage(t *testing.T) {
	dir := writeWorkspace(t)
	out, err := goVet(t, dir, "-fix", "./app/...")
	require.NoError(t, err, out)
	fixed, err := os.ReadFile(filepath.Join(dir, "app/deep/leaf/leaf.go"))
	require.NoError(t, err)
	assert.Contains(t, string(fixed), `var _ = "%w"`)
}

func TestImportsOfTestsAreNoEvidence(t *testing.T) {
	mode := packages.LoadAllSyntax | packages.NeedModule
	pkgs, err := packages.Load(&packages.Config{Dir: writeWorkspace(t), Mode: mode, Tests: true}, "./app/top")
	require.NoError(t, err)

	_, variant := factOf(t, Options{}, pkgs, "example.com/app/top [example.com/app/top.test]")
	assert.Equal(t, []string{"example.com/app/mid"}, variant.root.Imports)
	for _, id := range []string{"example.com/app/top_test [example.com/app/top.test]", "example.com/app/top.test"} {
		_, u := factOf(t, Options{}, pkgs, id)
		assert.Nil(t, u.root, id)
		assert.NoError(t, u.err, id)
	}
}

func TestSettingsAreFlags(t *testing.T) {
	suite := NewSuite(Options{})
	const doc = "// Package optionalkind reports kinds.\n//\n// More.\npackage optionalkind\n"
	optional := suite.Analyzer(&check.Check{Name: "optionalkind", Doc: doc})
	stale := suite.Analyzer(&check.Check{Name: "stalediscovery", Doc: doc})

	require.NoError(t, optional.Flags.Set("required-groups", "a.io, b.io"))
	require.NoError(t, stale.Flags.Set("strict", "true"))
	assert.Equal(t, []string{"a.io", "b.io"}, suite.options.Settings.OptionalKind.RequiredGroups)
	assert.True(t, suite.options.Settings.StaleDiscovery.Strict)
	assert.Nil(t, optional.Flags.Lookup("strict"))
	assert.Equal(t, "reports kinds.\n\nMore.", optional.Doc)
}
