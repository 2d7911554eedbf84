package load_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
)

const layers = vendoring + `
-- vendor/example.com/dep/dep.go --
package dep
import "example.com/dep/inner"
type Number = inner.Number
-- vendor/example.com/dep/inner/inner.go --
package inner
type Number = int
-- base/base.go --
package base
import "example.com/dep"
const Limit = 1
func Get() dep.Number { return 1 }
func Make() int { return 1 }
-- middle/middle.go --
package middle
import "example.com/m/base"
var Made = base.Make()
func Limit() int { return base.Limit }
-- top/top.go --
package top
import "example.com/m/middle"
func F() any { return middle.Made }
-- side/side.go --
package side
import "example.com/m/base"
func F() any { return base.Get() }
`

func (t tree) replace(name, old, text string) {
	content, err := os.ReadFile(t.path(name))
	require.NoError(t, err)
	require.Contains(t, string(content), old)
	t.write("-- " + name + " --\n" + strings.Replace(string(content), old, text, 1))
}

// outcome is all that a caller can tell about a load.
func (t tree) outcome(config load.Config) map[string]any {
	program, err := t.try(config)
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	outcome := map[string]any{"problems": program.Problems, "nested": program.NestedModules}
	for path, p := range program.Packages {
		outcome[path] = []any{p.Name, p.Dir, p.ModuleDir, p.Requested, p.Imports, p.Directives, p.Digest, p.Summary().Encode()}
	}
	return outcome
}

func (t tree) requireCacheChangesNothing(config load.Config, history ...string) {
	t.Helper()
	cached := t.outcome(config)
	dir := os.Getenv("OPVET_CACHE")
	t.Setenv("OPVET_CACHE", "off")
	defer t.Setenv("OPVET_CACHE", dir)
	require.Equal(t, t.outcome(config), cached, strings.Join(history, "\n"))
}

func TestOnlyAffectedPackagesAreLoweredAgain(t *testing.T) {
	for name, c := range map[string]struct{ file, old, text, want string }{
		"nothing":              {"base/base.go", "1", "1", ""},
		"a body":               {"base/base.go", "return 1", "return 2", "m/base"},
		"a new function":       {"base/base.go", "const", "import `errors`\nfunc New() error { return errors.New(``) }\nconst", "m/base"},
		"a signature":          {"base/base.go", "Get() dep.Number", "Get(...int) dep.Number", "m/base m/side"},
		"an inferred type":     {"base/base.go", "Make() int", "Make() int8", "m/base m/middle m/top"},
		"a constant":           {"base/base.go", "Limit = 1", "Limit = 2", "m/base m/middle m/side m/top"},
		"a distant dependency": {"vendor/example.com/dep/inner/inner.go", "int", "uint", "m/base m/side"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTree(t, layers)
			require.Len(t, tr.loadCleanly().Lowered, 4)
			tr.replace(c.file, c.old, c.text)
			assert.ElementsMatch(t, strings.Fields(c.want), short(tr.loadCleanly().Lowered))
			tr.requireCacheChangesNothing(load.Config{})
		})
	}
}

func TestBuildKeySeparatesSummaries(t *testing.T) {
	tr := newTree(t, layers)
	for i, key := range []string{"one", "two", "one"} {
		program, err := tr.try(load.Config{BuildKey: key})
		require.NoError(t, err)
		assert.Equal(t, i < 2, len(program.Lowered) > 0)
	}
}

func TestASecondCheckoutSharesSummaries(t *testing.T) {
	const module = goMod + "-- a.go --\npackage m\nimport `errors`\nvar Err = errors.New(``)\n"
	first := newTree(t, module)
	first.loadCleanly()
	second := tree{t, t.TempDir()}
	second.write(module)
	program := second.loadCleanly()
	assert.Empty(t, program.Lowered)
	assert.Equal(t, second.dir, program.Packages["example.com/m"].Dir)
}

func TestListingIsReusedUntilImportsChange(t *testing.T) {
	const listing = "listing packages"
	tr := newTree(t, layers)
	assert.Contains(t, tr.progress(), listing)
	tr.replace("base/base.go", "return 1", "return 2")
	tr.write("-- base/README.md --\n")
	assert.NotContains(t, tr.progress(), listing)
	tr.replace("base/base.go", "const", "import _ `errors`\nconst")
	assert.Contains(t, tr.progress(), listing)
}

// Each step makes or undoes one change. Some break the build, and that must show just as well.
func TestRandomEditsGiveTheSameWithAndWithoutTheCache(t *testing.T) {
	swaps := []struct{ file, one, other string }{
		{"base/base.go", "Limit = 1", "Limit = 22"},
		{"base/base.go", "Make() int {", "Make() float64 {"},
		{"base/base.go", "func Get()", "func Got()"},
		{"base/base.go", "package base\n", "package base // moved\n\n"},
		{"middle/middle.go", "return base.Limit }", "return base.Limit + 1 } //opvet:ignore retryreuse a reason"},
		{"side/side.go", "package side", "//go:build extra\n\npackage  side"},
		{"top/top.go", "import \"example.com/m/middle\"", "import (\"example.com/m/middle\"; _ \"example.com/m/base\")"},
		{"vendor/example.com/dep/inner/inner.go", "= int", "= any"},
		{"go.mod", "go 1.26\n", "go 1.26.0\n"},
	}
	extras := []string{
		"-- base/extra.go --\npackage base\ntype Extra struct{}\n",
		"-- top/extra.go --\npackage top\nfunc init() { F() }\n",
		"-- new/deep/new.go --\npackage deep\n",
		"-- side/go.mod --\nmodule side\n",
		"-- side/other_test.go --\npackage other\n",
		"-- vendor/example.com/dep/extra.go --\npackage dep\nimport _ \"errors\"\n",
	}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			tr := newTree(t, layers)
			tr.loadCleanly()
			var history []string
			for range 25 {
				if i := random.IntN(len(swaps) + len(extras)); i < len(swaps) {
					swap := swaps[i]
					if content, _ := os.ReadFile(tr.path(swap.file)); strings.Contains(string(content), swap.other) {
						swap.one, swap.other = swap.other, swap.one
					}
					tr.replace(swap.file, swap.one, swap.other)
					history = append(history, fmt.Sprintf("%q", swap))
				} else {
					extra := extras[i-len(swaps)]
					if os.Remove(tr.path(strings.Fields(extra)[1])) != nil {
						tr.write(extra)
					}
					history = append(history, fmt.Sprintf("%q", extra))
				}
				configs := []load.Config{{}, {}, {}, {Tags: "extra"}, {Patterns: []string{"./top"}}}
				tr.requireCacheChangesNothing(configs[random.IntN(len(configs))], history...)
			}
		})
	}
}
