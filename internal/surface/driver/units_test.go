package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/summary"
)

const helpers = `package names

import ("slices"; "strings")

type Options struct{ Prefix string }

var Default Options

func Short(name string) string { return cut(name, 8) }
func cut(name string, size int) string { return strings.Repeat(name, size) }
func Upper(name string) string { return strings.ToUpper(name + "upper") }
func HasEmpty(all []string) bool { return slices.ContainsFunc(all, func(s string) bool { return s == "empty" }) }
func (Options) Suffix() string { return suffix() }
func suffix() string { return "suffix" }
func SetPrefix(o *Options) { o.Prefix = "set" }
func New() Options { return Options{Prefix: "new"} }
func Reset() { Default = Options{}; _ = strings.Repeat("reset", 2) }
func Renew() string { _ = New(); return "renew" }
`

// tellsAll reports every constant that its unit has, so that a stale answer shows.
var tellsAll = &check.Check{Name: "all", Run: func(pass *check.Pass) {
	pass.Code.EachInstr(func(f *program.Func, index int, in *summary.Instr) {
		if in.Op == summary.Const {
			const format = "%s has %q, %d"
			root := pass.Code.Program.Root.Path
			pass.Report(pass.Code.Root(f).At(index), root+in.Name, format, root, in.Name, in.Int)
		}
	})
}}

func TestAnEditRedoesTheUnitsThatItCanAffect(t *testing.T) {
	dir := smallModule(t)
	write := func(name, text string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	write("main.go", "package main\nimport (\"m/a\"; \"m/b\")\nfunc main() { a.Name() }\nvar _ = b.Name")
	write("a/a.go", "package a\nimport \"m/names\"\nfunc Name() string { return names.Short(\"a\") }")
	write("b/b.go", "package b\nimport \"m/names\"\nvar Name = names.Upper")
	run := func(t *testing.T) (redone []string, findings []check.Finding) {
		var mutex sync.Mutex
		progress := func(status string) {
			mutex.Lock()
			defer mutex.Unlock()
			if path, ok := strings.CutPrefix(status, "analysing "); ok {
				redone = append(redone, path)
			}
		}
		result, err := Run(t.Context(), Request{Dir: dir, Checks: []*check.Check{tellsAll}, Progress: progress})
		require.NoError(t, err)
		require.Empty(t, result.Problems)
		return slices.Sorted(slices.Values(redone)), result.Findings
	}
	write("names/names.go", helpers)
	all, _ := run(t)
	require.Equal(t, []string{"m", "m/a", "m/b", "m/names"}, all)

	for _, edit := range []struct {
		name, old, new string
		redone         []string
	}{
		{"a new helper", `"renew" }`, `"renew" }; func Added() int { return 7 }`, []string{"m/names"}},
		{"a literal in an unused helper", `"empty"`, `"blank"`, []string{"m/names"}},
		{"a helper that is called", `name, 8`, `name, 9`, []string{"m", "m/a", "m/names"}},
		{"a helper that it calls", `(name, size)`, `(name, -size)`, []string{"m", "m/a", "m/names"}},
		{"a helper that is a value", `"upper"`, `"UPPER"`, []string{"m", "m/b", "m/names"}},
		{"a helper of a method", `"suffix"`, `"SUFFIX"`, all},
		{"a function that sets a field", `"set"`, `"SET"`, all},
		{"a function that fills a struct", `"new"`, `"NEW"`, all},
		{"a function that uses a variable", `"reset"`, `"RESET"`, all},
		{"a caller of such a function", `"renew"`, `"RENEW"`, all},
		{"a helper that stops being one", `return strings.ToUpper(`, `Reset(); return strings.ToUpper(`, all},
	} {
		t.Run(edit.name, func(t *testing.T) {
			require.Contains(t, helpers, edit.old)
			write("names/names.go", strings.Replace(helpers, edit.old, edit.new, 1))
			redone, cached := run(t)
			assert.Equal(t, edit.redone, redone)
			t.Setenv("OPVET_CACHE", "off")
			_, uncached := run(t)
			assert.Equal(t, uncached, cached)
		})
	}
}
