package load_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
)

func TestImportsAreLoadedButNotRequested(t *testing.T) {
	tr := newTree(t, goMod+`
-- cmd/main.go --
package main
import "example.com/m/lib"
func main() { lib.F() }
-- lib/lib.go --
package lib
func F() {}
-- lib/lib_test.go --
package lib
import "example.com/absent"
var broken int = absent.Text
-- tests/only_test.go --
package tests
`)
	for _, pattern := range []string{"./cmd", "cmd/main.go", "example.com/m/cmd/..."} {
		program := tr.loadCleanly(pattern)
		assert.Equal(t, []string{"m/cmd", "m/lib"}, loaded(program))
		require.Len(t, program.Requested(), 1)
		main := program.Requested()[0]
		assert.Equal(t, []string{"main", tr.path("cmd"), tr.dir}, []string{main.Name, main.Dir, main.ModuleDir})
		assert.Equal(t, []string{"example.com/m/lib"}, main.Summary().Imports)
	}
	assert.Len(t, tr.loadCleanly().Requested(), 2)
}

func TestNothingToLoad(t *testing.T) {
	const one = goMod + "-- a.go --\npackage m\n"
	for name, c := range map[string]struct{ archive, dir, pattern, want string }{
		"no module":        {"-- a.go --\npackage a\n", "", "./...", "no module: there is no go.mod in"},
		"no directory":     {one, "absent", "./...", "absent: no such directory"},
		"empty module":     {goMod, "", "./...", "no packages match ./..."},
		"only tests":       {goMod + "-- a_test.go --\npackage m\n", "", "./...", "no packages match ./..., other than tests"},
		"absent folder":    {one, "", "./absent", "absent: directory not found"},
		"absent tree":      {one, "", "./absent/...", "./absent/"},
		"a flag":           {one, "", "-x", `"-x"`},
		"a dependency":     {one, "", "errors", "errors: not analysed: it is a dependency"},
		"broken go.mod":    {"-- go.mod --\nmodul m\n", "", "./...", "go.mod:1: unknown directive"},
		"newer Go":         {"-- go.mod --\nmodule m\ngo 1.99\n", "", "./...", "needs Go 1.99, a newer Go than opvet was built with"},
		"only in a nested": {goMod + "-- sub/go.mod --\nmodule sub\n-- sub/a.go --\npackage a\n", "", "./...", "sub is a module of its own"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := newTree(t, c.archive).try(load.Config{Dir: c.dir, Patterns: []string{c.pattern}})
			assert.ErrorContains(t, err, c.want)
		})
	}
}

func TestNoGoCommand(t *testing.T) {
	tr := newTree(t, goMod)
	t.Setenv("PATH", t.TempDir())
	_, err := tr.try(load.Config{})
	assert.ErrorContains(t, err, "opvet needs the go command")
}

func TestCancelled(t *testing.T) {
	tr := newTree(t, goMod+"-- a.go --\npackage m\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := load.Load(ctx, load.Config{Dir: tr.dir, Progress: func(status string) {
		if strings.HasPrefix(status, "type-checking") {
			cancel()
		}
	}})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestABrokenPackageCostsOnlyItsImporters(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"type error":         {"func f() { var _ int = `` }", "bad/bad.go:2:24: cannot use"},
		"syntax error":       {"func f() {", "bad/bad.go:2:12: expected '}'"},
		"broken import":      {"import fmt", "bad/bad.go:2:"},
		"missing dependency": {`import _ "example.com/absent"`, "bad/bad.go:2:8: no required module provides package example.com/absent"},
		"import cycle":       {`import _ "example.com/m/user"`, "import cycle not allowed"},
		"internal import":    {`import _ "internal/abi"`, "use of internal package"},
		"too new for go.mod": {"var _ = new(1)", "go1.26"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(t, strings.Replace(goMod, "1.26", "1.22", 1)+`
-- good/good.go --
package good
-- user/user.go --
package user
import _ "example.com/m/bad"
-- top/top.go --
package top
import _ "example.com/m/user"
-- bad/bad.go --
package bad
`+c.source)
			for range 2 { // the second time with a cache
				program := tr.load()
				assert.Equal(t, []string{"m/good"}, loaded(program))
				problems := strings.Join(program.Problems, "\n")
				assert.Contains(t, problems, c.want)
				assert.Contains(t, problems, "example.com/m/user: not analysed")
				assert.Contains(t, problems, "example.com/m/top: not analysed")
				assert.NotContains(t, problems, tr.dir)
			}
		})
	}
}

func TestManyErrorsAreCounted(t *testing.T) {
	program := newTree(t, goMod+"-- a.go --\npackage m\n"+strings.Repeat("var _ int = ``\n", 25)).load()
	require.Len(t, program.Problems, 11)
	assert.Equal(t, "example.com/m: and 15 more errors", program.Problems[10])
}

func TestOnePatternMatchesNothing(t *testing.T) {
	tr := newTree(t, goMod+"-- a.go --\npackage m\n-- docs/README --\n")
	for range 2 {
		program := tr.load(".", "./docs/...")
		assert.Equal(t, []string{"m"}, loaded(program))
		assert.Equal(t, []string{"no packages match ./docs/..."}, program.Problems)
	}
}

func TestBrokenDependency(t *testing.T) {
	tr := newTree(t, vendoring+`
-- vendor/example.com/dep/dep.go --
package dep
func Good() int { return this is not even Go }
func Bad() Missing { return nil }
-- a/a.go --
package a
import "example.com/dep"
var _ int = dep.Good()
-- b/b.go --
package b
import "example.com/dep"
func f() { dep.Bad().Anything() }
`)
	program := tr.load()
	assert.Equal(t, []string{"m/a"}, loaded(program))
	assert.Equal(t, []string{"b/b.go:3:16: the declaration of Bad in example.com/dep does not type-check: undefined: Missing"}, program.Problems)
}

func TestBuildTags(t *testing.T) {
	tr := newTree(t, goMod+"-- a.go --\npackage m\n-- b/b.go --\n//go:build extra\n\npackage b\n")
	assert.Equal(t, []string{"m"}, loaded(tr.loadCleanly()))
	program, err := tr.try(load.Config{Tags: "other,extra"})
	require.NoError(t, err)
	assert.Equal(t, []string{"m", "m/b"}, loaded(program))
	t.Setenv("GOFLAGS", "-tags=extra")
	assert.Equal(t, []string{"m", "m/b"}, loaded(tr.loadCleanly()))
}

const withAPI = `
-- main.go --
package main
import "example.com/api"
func main() { api.F() }
-- api/go.mod --
module example.com/api
go 1.26
-- api/api.go --
package api
func F() {}
-- hack/tools/go.mod --
module tools
-- testdata/fixture/go.mod --
module fixture
`

func TestReplacedModuleIsFirstParty(t *testing.T) {
	tr := newTree(t, goMod+"require example.com/api v1.2.3\nreplace example.com/api => ./api\n"+withAPI)
	expect := func(dir string) {
		program := tr.loadCleanly()
		require.Equal(t, []string{"api", "m"}, loaded(program))
		api := program.Packages["example.com/api"]
		assert.Equal(t, []any{tr.path(dir), tr.path("api"), false}, []any{api.Dir, api.ModuleDir, api.Requested})
		assert.Equal(t, []string{"api", "hack/tools"}, program.NestedModules)
	}
	expect("api")
	vendor := exec.Command("go", "mod", "vendor")
	vendor.Dir = tr.dir
	require.NoError(t, vendor.Run())
	expect("api")
	tr.write("-- api/api.go --\npackage api\n\nfunc F() {}\n")
	expect("vendor/example.com/api")
	assert.Empty(t, tr.loadCleanly(".").NestedModules)
}

func TestWorkspace(t *testing.T) {
	tr := newTree(t, goMod+withAPI+"-- go.work --\ngo 1.26\nuse (\n.\n./api\n)\n")
	assert.Equal(t, []string{"api", "m"}, loaded(tr.loadCleanly()))
	program := tr.loadCleanly("./...", "./api/...")
	assert.Len(t, program.Requested(), 2)
	assert.Equal(t, []string{"hack/tools"}, program.NestedModules)
}

func TestWorkspaceWithoutARootModule(t *testing.T) {
	program := newTree(t, `
-- go.work --
go 1.26
use ./a
use ./b
-- a/go.mod --
module example.com/a
-- a/a.go --
package a
import _ "example.com/b"
-- b/go.mod --
module example.com/b
-- b/b.go --
package b
-- c/go.mod --
module example.com/c
`).loadCleanly()
	assert.Len(t, program.Requested(), 2)
	assert.Equal(t, []string{"c"}, program.NestedModules)
}

func TestCgoDependencyNeedsNoCompiler(t *testing.T) {
	tr := newTree(t, vendoring+`
-- vendor/example.com/dep/dep.go --
package dep
// #include <absent.h>
import "C"
type Code int
type Offset C.int64_t
type Client struct{ handle *C.struct_client; Name string }
const (
	Full Code = C.FULL
	Gone = Code(C.GONE)
	Start = Offset(C.START)
	Any = int32(C.ANY)
	Version = C.VERSION
)
func (c *Client) Seek(Offset, int32) Code { return Code(C.seek(c.handle)) }
-- a.go --
package m
import "example.com/dep"
func f(c *dep.Client) string {
	partition := dep.Any
	switch c.Seek(dep.Start+1, partition) {
	case dep.Full, dep.Gone:
		return dep.Version
	}
	return c.Name
}
`)
	t.Setenv("CGO_ENABLED", "")
	t.Setenv("CC", "")
	goCommand, err := exec.LookPath("go")
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(goCommand, filepath.Join(bin, "go")))
	t.Setenv("PATH", bin)
	assert.Equal(t, []string{"m"}, loaded(tr.loadCleanly()))

	tr.write("-- native/c.go --\npackage native\nimport \"C\"\n-- native/pure.go --\n//go:build !cgo\n\npackage native\n")
	assert.Equal(t, []string{"m/native"}, loaded(tr.loadCleanly("./native")), "first-party code is seen as go build sees it")

	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "absent-cc -O2")
	assert.Regexp(t, `m/native: cgo failed: it needs a C compiler.*"absent-cc"`, tr.load("./native").Problems[0])
}

func TestFirstPartyCgo(t *testing.T) {
	if out, err := exec.Command("go", "env", "CGO_ENABLED").Output(); err != nil || strings.TrimSpace(string(out)) != "1" {
		t.Skip("no C compiler")
	}
	tr := newTree(t, goMod+`
-- native/native.go --
package native
// static int twice(int n) { return 2*n; }
import "C"
func Twice(n int) int { return int(C.twice(C.int(n))) }
-- a.go --
package m
import "example.com/m/native"
var _ int = native.Twice(1)
`)
	assert.Equal(t, []string{"m", "m/native"}, loaded(tr.loadCleanly()))
	tr.write("-- b.go --\npackage m\n")
	assert.Equal(t, []string{"m"}, short(tr.loadCleanly().Lowered))

	tr.write("-- native/wrong.go --\npackage native\nimport \"C\"\nvar _ string = C.int(1)\n")
	assert.Contains(t, tr.load().Problems[0], "native/wrong.go:3:")
	tr.write("-- native/wrong.go --\npackage native\n// #include <absent.h>\nimport \"C\"\n")
	problem := tr.load().Problems[0]
	assert.Contains(t, problem, "example.com/m/native: cgo failed")
	assert.Contains(t, problem, "absent.h")
}

func TestDownloadsAreReported(t *testing.T) {
	tr := newTree(t, goMod+`require example.com/dep v1.0.0
-- a.go --
package m
import "example.com/dep"
var _ = dep.N
`)
	tr.publish("example.com/dep", "v1.0.0", "-- dep.go --\npackage dep\nconst N = 1\n")
	assert.Contains(t, tr.progress(), "downloading example.com/dep v1.0.0")
}

// progress loads the whole tree, which must be sound, and returns what was said meanwhile.
func (t tree) progress() []string {
	var mutex sync.Mutex
	var said []string
	program, err := t.try(load.Config{Progress: func(status string) {
		mutex.Lock()
		defer mutex.Unlock()
		said = append(said, status)
	}})
	require.NoError(t, err)
	require.Empty(t, program.Problems)
	return said
}
