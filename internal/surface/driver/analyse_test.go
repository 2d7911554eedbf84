package driver

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
)

func TestDistinctKeepsTheFirstOfEachIdentity(t *testing.T) {
	at := func(line int, name, subject, message string) check.Finding {
		return check.Finding{Check: name, Pos: summary.Pos{Pkg: "p", File: "a.go", Line: line}, Subject: subject, Message: message}
	}
	assert.Equal(t,
		[]check.Finding{at(1, "b", "Pod", "first"), at(2, "a", "Pod", "first"), at(2, "a", "Secret", "first"), at(2, "b", "Pod", "first")},
		distinct([]check.Finding{
			at(2, "b", "Pod", "first"), at(2, "a", "Secret", "first"), at(2, "a", "Pod", "first"),
			at(1, "b", "Pod", "first"), at(2, "a", "Pod", "again"),
		}))
}

func smallModule(t *testing.T) string {
	t.Setenv("OPVET_CACHE", t.TempDir())
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module m\ngo 1.26\n"), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}\n"), 0o644))
	return dir
}

func TestAPanicIsAProblemEveryTime(t *testing.T) {
	request := Request{Dir: smallModule(t), Checks: []*check.Check{{Name: "faulty", Run: func(*check.Pass) { panic("oh no") }}}}
	for range 2 {
		result, err := Run(t.Context(), request)
		require.NoError(t, err)
		require.Len(t, result.Problems, 1)
		assert.Regexp(t, `^m: faulty did not finish: .*oh no$`, result.Problems[0])
	}
}

func TestAnswersAreKeptForOneQuestionOnly(t *testing.T) {
	request := Request{Dir: smallModule(t)}
	analysed := func() bool {
		var did atomic.Bool
		request.Progress = func(status string) { did.CompareAndSwap(false, status == "analysing m") }
		result, err := Run(t.Context(), request)
		require.NoError(t, err)
		assert.Equal(t, Package{Dir: request.Dir, ModuleDir: request.Dir, Requested: true, Main: true}, result.Packages["m"])
		return did.Load()
	}
	for _, change := range []func(){
		func() {},
		func() { request.Checks = []*check.Check{{Name: "quiet", Run: func(*check.Pass) {}}} },
		func() { request.Settings.StaleDiscovery.Strict = true },
		func() { request.Map = true },
	} {
		change()
		assert.True(t, analysed())
		assert.False(t, analysed())
	}
}
