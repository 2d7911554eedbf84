package load_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/support/cache"
)

const goMod = "-- go.mod --\nmodule example.com/m\ngo 1.26\n"

// vendoring is a module that vendors example.com/dep, whose files the test adds.
const vendoring = goMod + `require example.com/dep v1.0.0
-- vendor/modules.txt --
# example.com/dep v1.0.0
## explicit; go 1.26
example.com/dep
example.com/dep/inner
`

// tree is a directory of source files with a cache of its own, cut off from the network.
type tree struct {
	*testing.T
	dir string
}

func newTree(t *testing.T, archive string) tree {
	t.Setenv("OPVET_CACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOWORK", "")
	tr := tree{t, t.TempDir()}
	tr.write(archive)
	return tr
}

// write returns once the files are old enough for their stamps to be trusted.
func (t tree) write(archive string) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := t.path(file.Name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, file.Data, 0o644))
		defer func() { time.Sleep(time.Until(cache.StampOf(path).Settled)) }()
	}
}

// publish serves a version of a module from a proxy in the tree.
func (t tree) publish(module, version, archive string) {
	var data bytes.Buffer
	zipped := zip.NewWriter(&data)
	modFile := "module " + module + "\ngo 1.26\n"
	for _, file := range txtar.Parse([]byte("-- go.mod --\n" + modFile + archive)).Files {
		w, err := zipped.Create(module + "@" + version + "/" + file.Name)
		require.NoError(t, err)
		_, err = w.Write(file.Data)
		require.NoError(t, err)
	}
	require.NoError(t, zipped.Close())
	base := "_proxy/" + module + "/@v/" + version
	t.write(fmt.Sprintf("-- %[1]s.mod --\n%s-- %[1]s.info --\n{\"Version\": %[3]q}\n", base, modFile, version))
	require.NoError(t, os.WriteFile(t.path(base+".zip"), data.Bytes(), 0o644))
	t.Setenv("GOPROXY", "file://"+filepath.ToSlash(t.path("_proxy")))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.path("_modules"))
	t.Setenv("GOFLAGS", "-mod=mod -modcacherw")
}

func (t tree) path(name string) string { return filepath.Join(t.dir, name) }

func (t tree) try(config load.Config) (*load.Program, error) {
	config.Dir = t.path(config.Dir)
	return load.Load(t.Context(), config)
}

func (t tree) load(patterns ...string) *load.Program {
	t.Helper()
	program, err := t.try(load.Config{Patterns: patterns})
	require.NoError(t, err)
	return program
}

func (t tree) loadCleanly(patterns ...string) *load.Program {
	t.Helper()
	program := t.load(patterns...)
	require.Empty(t, program.Problems)
	return program
}

func loaded(program *load.Program) []string {
	return short(slices.Sorted(maps.Keys(program.Packages)))
}

func short(paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, strings.TrimPrefix(path, "example.com/"))
	}
	return names
}
