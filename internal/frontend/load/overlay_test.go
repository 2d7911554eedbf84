package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
)

func functions(program *load.Program, path string) []string {
	var names []string
	for _, f := range program.Lookup("example.com/" + path).Funcs {
		names = append(names, f.Name)
	}
	return short(names)
}

func TestOverlayInGOFLAGS(t *testing.T) {
	tr := newTree(t, vendoring+`
-- vendor/example.com/dep/dep.go --
package dep
-- a.go --
package m
import _ "example.com/dep"
func OnDisk() {}
-- b.go --
package m
func Deleted() {}
-- my overlay.json --
{"Replace": {"a.go": "_a", "b.go": "", "fresh/c.go": "_c", "vendor/example.com/dep/dep.go": "_dep"}}
-- _a --
package m
import "example.com/dep"
func Replaced() { dep.New() }
-- _c --
package fresh
-- _dep --
package dep
func New() {}
`)
	assert.Equal(t, []string{"m.Deleted", "m.OnDisk", "m.init"}, functions(tr.loadCleanly(), "m"))
	t.Setenv("GOFLAGS", `"-overlay=my overlay.json"`)
	for range 2 {
		program := tr.loadCleanly()
		assert.Equal(t, []string{"m", "m/fresh"}, loaded(program))
		assert.Equal(t, []string{"m.Replaced", "m.init"}, functions(program, "m"))
	}
	tr.write("-- _dep --\npackage dep\nfunc Old() {}\n")
	assert.Contains(t, tr.load().Problems[0], "a.go:3:23: undefined: dep.New")

	t.Setenv("GOFLAGS", "-overlay=absent.json")
	_, err := tr.try(load.Config{})
	assert.ErrorContains(t, err, "absent.json")
}

func TestUnsavedFiles(t *testing.T) {
	tr := newTree(t, goMod+"-- a.go --\npackage m\n-- lib/lib.go --\npackage lib\nfunc F() {}\n")
	with := func(name, text string) (program *load.Program, listed bool) {
		program, err := tr.try(load.Config{
			Overlay: map[string][]byte{tr.path(name): []byte(text)},
			Progress: func(status string) {
				if status == "listing packages" {
					listed = true
				}
			},
		})
		require.NoError(t, err)
		require.Empty(t, program.Problems)
		return program, listed
	}
	tr.loadCleanly()
	program, listed := with("a.go", "package m\nfunc Unsaved() {}\n")
	assert.Contains(t, functions(program, "m"), "m.Unsaved")
	assert.False(t, listed, "the imports are the same")

	program, _ = with("a.go", "package m\nimport \"example.com/m/lib\"\nvar _ = lib.F\n")
	assert.Equal(t, []string{"example.com/m/lib"}, program.Packages["example.com/m"].Imports)
	program, _ = with("new.go", "package m\nfunc New() {}\n")
	assert.Contains(t, functions(program, "m"), "m.New")
	assert.Equal(t, []string{"m.init"}, functions(tr.loadCleanly(), "m"))
}
