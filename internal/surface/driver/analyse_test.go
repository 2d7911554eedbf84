package driver

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/support/cache"
)

func TestDistinctKeepsTheFirstOfEachIdentity(t *testing.T) {
	at := func(line int, name, subject, message string) check.Finding {
		return check.Finding{Check: name, Pos: summary.Pos{Pkg: "p", File: "a.go", Line: line}, Subject: subject, Message: message}
	}
	repeated := at(2, "a", "Pod", "first")
	repeated.Repeats = []check.Finding{at(2, "a", "Pod", "again")}
	assert.Equal(t,
		[]check.Finding{at(1, "b", "Pod", "first"), repeated, at(2, "a", "Secret", "first"), at(2, "b", "Pod", "first")},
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

// tell reports what a unit knows of a role, of a CRD, and of whether main returns.
var tell = &check.Check{Name: "tell", Run: func(pass *check.Pass) {
	module, main := manifest.Of(pass.Code.ModuleFiles), pass.Code.Func("m.main")
	message := fmt.Sprint("returns:", len(main.Returns()))
	rules, _ := module.Role("manager")
	for _, rule := range rules {
		message += fmt.Sprint(" ", rule.Verbs)
	}
	if crd := module.CRD("example.com", "v1", "Widget"); crd != nil {
		message += " " + crd.Scope
	}
	pass.Report(pass.Code.Root(main).At(0), "", "%s", message)
}}

func TestTheCacheFollowsRolesCRDsAndModels(t *testing.T) {
	const (
		role = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: manager},
  rules: [{apiGroups: [""], resources: [pods], verbs: [%s]}]}`
		crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  spec: {group: example.com, names: {kind: Widget, plural: widgets}, scope: %s, versions: [{name: v1}]}}`
		model = `{version: 1, packages: [{path: os, rows: [{names: %s, is: fatal}]}]}`
	)
	request := Request{Dir: smallModule(t), Checks: []*check.Check{tell}}
	caches := []string{os.Getenv("OPVET_CACHE"), "off"}
	t.Cleanup(func() { library.Use(nil) })
	for _, step := range []struct{ file, text, want string }{
		{"main.go", "package main\nimport \"os\"\nfunc main() { os.Clearenv() }\n", "returns:1"},
		{"role.yaml", fmt.Sprintf(role, "get"), "returns:1 [get]"},
		{"role.yaml", fmt.Sprintf(role, "use"), "returns:1 [use]"},
		{"crd.yaml", fmt.Sprintf(crd, "Cluster"), "returns:1 [use] Cluster"},
		{"crd.yaml", fmt.Sprintf(crd, "Namespaced"), "returns:1 [use] Namespaced"},
		{"model.yaml", fmt.Sprintf(model, "Clearenv"), "returns:0 [use] Namespaced"},
		{"model.yaml", fmt.Sprintf(model, "Getenv"), "returns:1 [use] Namespaced"},
		{"role.yaml", "", "returns:1 Namespaced"},
	} {
		path := filepath.Join(request.Dir, step.file)
		require.NoError(t, os.WriteFile(path, []byte(step.text), 0o644))
		if step.file == "model.yaml" {
			own, err := library.ReadModel(path)
			require.NoError(t, err)
			request.Models = []*library.Model{own}
		}
		// A file that has only just been written is never taken from the cache.
		time.Sleep(time.Until(cache.StampOf(path).Settled))
		for _, dir := range caches {
			t.Setenv("OPVET_CACHE", dir)
			result, err := Run(t.Context(), request)
			require.NoError(t, err)
			require.Len(t, result.Findings, 1, result.Problems)
			assert.Equal(t, step.want, result.Findings[0].Message, "%s, cache %s", step.text, dir)
		}
	}
}

func TestAnInterruptedUnitLeavesNoAnswer(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	first := &check.Check{Name: "first", Run: func(*check.Pass) { interrupt() }}
	request := Request{Dir: smallModule(t), Checks: []*check.Check{first, tell}}
	_, err := Run(ctx, request)
	require.ErrorIs(t, err, context.Canceled)
	result, err := Run(t.Context(), request)
	require.NoError(t, err)
	assert.Len(t, result.Findings, 1)
}
