//go:build unix

package driver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

const demo = "../../../testdata/demo"

// TestMain lets the test binary stand in for opvet, so that a run can be killed or starved.
func TestMain(m *testing.M) {
	dir := os.Getenv("DRIVER_TEST_ANALYSE")
	if dir == "" {
		os.Exit(m.Run())
	}
	if os.Getenv("DRIVER_TEST_DISK_FULL") != "" {
		// Writes now fail part of the way through, as on a full disk.
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100}); err != nil {
			panic(err)
		}
	}
	result, err := driver.Run(context.Background(), driver.Request{Dir: dir, Checks: analyzers.Checks(), Map: true})
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		panic(err)
	}
}

type run struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func start(t *testing.T, dir, cache string, env ...string) *run {
	r := &run{Cmd: exec.CommandContext(t.Context(), os.Args[0])}
	r.Env = append(append(os.Environ(), "DRIVER_TEST_ANALYSE="+dir, "OPVET_CACHE="+cache), env...)
	r.Stdout, r.Stderr = &r.stdout, &r.stderr
	require.NoError(t, r.Start())
	return r
}

func (r *run) result(t *testing.T) *driver.Result {
	err := r.Wait()
	require.NoError(t, err, r.stderr.String())
	result := new(driver.Result)
	require.NoError(t, json.Unmarshal(r.stdout.Bytes(), result))
	return result
}

// requireSame takes an empty list and no list to be the same.
func requireSame(t *testing.T, want, got *driver.Result, note ...any) {
	t.Helper()
	text := func(result *driver.Result) string {
		data, err := json.MarshalIndent(result, "", " ")
		require.NoError(t, err)
		return strings.ReplaceAll(string(data), ": []", ": null")
	}
	require.Equal(t, text(want), text(got), note...)
}

func filesIn(dir, suffix string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func TestAHostileCacheChangesNoAnswer(t *testing.T) {
	want := start(t, demo, "off").result(t)
	require.Empty(t, want.Problems)
	require.NotEmpty(t, want.Findings)
	agrees := func(t *testing.T, cache string, env ...string) {
		t.Helper()
		requireSame(t, want, start(t, demo, cache, env...).result(t))
	}
	warm := t.TempDir()
	// The other cases start from what these two leave.
	first, second := start(t, demo, warm), start(t, demo, warm)
	requireSame(t, want, first.result(t), "two runs at once")
	requireSame(t, want, second.result(t), "two runs at once")
	agrees(t, warm)

	damaged := func(t *testing.T, damage func(path string, data []byte, random *rand.Rand) error) string {
		cache, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		require.NoError(t, os.CopyFS(cache, os.DirFS(warm)))
		for _, path := range filesIn(cache, "") {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			require.NoError(t, damage(path, data, random))
		}
		return cache
	}

	t.Run("corrupt", func(t *testing.T) {
		cache := damaged(t, func(path string, data []byte, random *rand.Rand) error {
			switch at := random.IntN(len(data)); random.IntN(4) {
			case 0:
				data = data[:at]
			case 1:
				data[at]++
			case 2:
				clear(data[at:])
			}
			return os.WriteFile(path, data, 0o600)
		})
		agrees(t, cache)
		agrees(t, cache)
	})

	t.Run("read-only", func(t *testing.T) {
		cache := damaged(t, func(path string, _ []byte, random *rand.Rand) error {
			if random.IntN(2) == 0 {
				return os.Remove(path)
			}
			return nil
		})
		dirs, err := filepath.Glob(filepath.Join(cache, "?"))
		require.NoError(t, err)
		for _, dir := range append(dirs, cache) {
			require.NoError(t, os.Chmod(dir, 0o555))
			t.Cleanup(func() { _ = os.Chmod(dir, 0o755) })
		}
		agrees(t, cache)
	})

	// Unlike permissions, this stops root too.
	t.Run("not a directory", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(file, nil, 0o600))
		agrees(t, file)
	})

	t.Run("full", func(t *testing.T) {
		cache := t.TempDir()
		agrees(t, cache, "DRIVER_TEST_DISK_FULL=1")
		assert.Empty(t, filesIn(cache, ".tmp"))
		agrees(t, cache)
	})

	t.Run("killed while writing", func(t *testing.T) {
		cache := t.TempDir()
		for _, entries := range []int{10, len(filesIn(warm, "")) / 2} {
			victim := start(t, demo, cache)
			require.Eventually(t, func() bool { return len(filesIn(cache, "")) >= entries }, 5*time.Minute, time.Millisecond)
			require.NoError(t, victim.Process.Kill())
			_ = victim.Wait()
		}
		agrees(t, cache)
	})
}

func TestRandomEditsGiveTheSameFindingsWithAndWithoutTheCache(t *testing.T) {
	dir, cache, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(3, 4))
	require.NoError(t, os.CopyFS(dir, os.DirFS(demo)))
	files := slices.DeleteFunc(filesIn(dir, ".go"), func(path string) bool { return strings.Contains(filepath.Base(path), "generated") })
	outcomes := map[string]bool{fmt.Sprint(start(t, dir, cache).result(t).Findings): true}
	for step := range 8 {
		before := map[string][]byte{}
		for _, i := range random.Perm(len(files))[:2] {
			src, err := os.ReadFile(files[i])
			require.NoError(t, err)
			before[files[i]] = src
			require.NoError(t, os.WriteFile(files[i], edit(t, src, step, random), 0o644))
		}
		uncached, cached := start(t, dir, "off"), start(t, dir, cache)
		want := uncached.result(t)
		requireSame(t, want, cached.result(t), "step %d", step)
		outcomes[fmt.Sprint(want.Findings)] = true
		if len(want.Problems) > 0 {
			for path, src := range before {
				require.NoError(t, os.WriteFile(path, src, 0o644))
			}
		}
	}
	assert.Greater(t, len(outcomes), 2, "the edits should change the findings")
}

// edit adds a function, moves lines, negates a condition or drops a call.
func edit(t *testing.T, src []byte, step int, random *rand.Rand) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	require.NoError(t, err)
	edits := [][]byte{fmt.Appendf(slices.Clone(src), "\nfunc Added%d() {}\n", step), append([]byte("\n"), src...)}
	replace := func(n ast.Node, format string) {
		start, end := n.Pos()-file.FileStart, n.End()-file.FileStart
		edits = append(edits, slices.Concat(src[:start], fmt.Appendf(nil, format, src[start:end]), src[end:]))
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.IfStmt:
			replace(n.Cond, "\n!(%s)")
		case *ast.ExprStmt:
			replace(n, "\n%.0s")
		}
	}
	return edits[random.IntN(len(edits))]
}
