package audit_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/knowledge/rbac"
	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/cli"
	"github.com/opvet/opvet/internal/surface/driver"
)

// run runs "opvet rbac" in the module of the fixtures, where "./..." leaves out the folder _audited.
func run(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	command := cli.Command{Checks: analyzers.Checks(), Analyse: driver.Run, Stdout: &out, Stderr: &errs}
	code = command.Run(t.Context(), append([]string{"rbac", "-C", "../../../testdata/checks"}, args...))
	return code, out.String(), errs.String()
}

func audited(t *testing.T, wantCode int, packages ...string) (report audit.Report) {
	t.Helper()
	code, stdout, stderr := run(t, append([]string{"-format=json"}, packages...)...)
	require.Equal(t, wantCode, code, stderr+stdout)
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	return report
}

// byResource writes rows as "resource verb,verb".
func byResource(rows []audit.Row) (lines []string) {
	verbs := map[string][]string{}
	for _, row := range rows {
		name := rbac.ParseResource(row.Group, row.Resource).String()
		verbs[name] = append(verbs[name], row.Verb)
	}
	for _, name := range slices.Sorted(maps.Keys(verbs)) {
		lines = append(lines, name+" "+strings.Join(rbac.SortVerbs(verbs[name]), ","))
	}
	return lines
}

func TestNeedsWithoutACall(t *testing.T) {
	report := audited(t, cli.ExitClean, "./_audited/plain")
	assert.Equal(t, []string{
		"deployments.apps create",
		"events create,patch",
		"leases.coordination.k8s.io get,create,update",
		"secrets list,watch,update,delete",
		"widgets.apps.example.com list,watch",
		"widgets.apps.example.com/finalizers update",
	}, byResource(report.Needed))
	assert.Equal(t, []string{
		"leases.coordination.k8s.io list",
		"widgets.apps.example.com get,delete",
		"widgets.apps.example.com/finalizers get",
	}, byResource(report.Unused))
	assert.Equal(t, []string{"securitycontextconstraints.security.openshift.io use"}, byResource(report.Uncertain))

	require.Len(t, report.Wildcards, 1)
	assert.Equal(t,
		[]audit.Rule{{Groups: []string{"apps"}, Resources: []string{"deployments"}, Verbs: []string{"create"}}},
		report.Wildcards[0].Replacement)
}

func TestWhatMayBeNeededIsNotUnused(t *testing.T) {
	for name, want := range map[string]struct{ unused, uncertain []string }{
		"unknown":    {[]string{"pods create"}, []string{"pods delete"}},
		"wrapped":    {[]string{"secrets create"}, nil},
		"kubectl":    {nil, []string{"pods create"}},
		"delegating": {[]string{"secrets get"}, []string{"tokenreviews.authentication.k8s.io create"}},
		"indirect":   {nil, []string{"cronjobs.batch delete", "endpoints list,watch", "namespaces get"}},
	} {
		report := audited(t, cli.ExitClean, "./_audited/"+name)
		assert.Equal(t, want.unused, byResource(report.Unused), name)
		assert.Equal(t, want.uncertain, byResource(report.Uncertain), name)
	}
}

func TestUncertainStandsAtTheRequest(t *testing.T) {
	report := audited(t, cli.ExitClean, "./_audited/unknown")
	require.Len(t, report.Uncertain, 1)
	row := report.Uncertain[0]
	assert.Equal(t, "the kind is not known here", row.Reason)
	assert.Equal(t, report.Unused[0].Location, row.Grants[0])
	assert.Greater(t, row.Line, row.Grants[0].Line)
}

func TestASharedGrantIsJudgedOnce(t *testing.T) {
	report := audited(t, cli.ExitClean, "./_audited/two/large", "./_audited/two/small")
	require.Len(t, report.Binaries, 2)
	require.Len(t, report.Unused, 1)
	row := report.Unused[0]
	assert.Equal(t, "large delete configmaps", fmt.Sprint(path.Base(row.Binary), " ", row.Verb, " ", row.Resource))
	assert.Equal(t, []audit.Rule{
		{Groups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"delete"}},
		{Groups: []string{"apps.example.com"}, Resources: []string{"widgets"}, Verbs: []string{"list", "watch"}},
	}, report.Binaries[1].Rules, "the printed role is that of one binary")
}

func TestMissingAndStale(t *testing.T) {
	report := audited(t, cli.ExitFindings, "./missingrbac/clusterwide")
	assert.Equal(t, []string{"configmaps list,watch", "pods delete"}, byResource(report.Missing))

	report = audited(t, cli.ExitFindings, "./missingrbac/stale")
	assert.Equal(t, []string{"pods delete"}, byResource(report.Missing))
	assert.Equal(t, []string{"pods delete"}, byResource(report.Stale))
	_, _, stderr := run(t, "./missingrbac/stale")
	assert.Contains(t, stderr, "the generated role is stale")

	report = audited(t, cli.ExitClean, "./missingrbac/chart")
	assert.Equal(t, []string{"pods delete"}, byResource(report.Uncertain), "a template may grant it")
}

func TestExitCodes(t *testing.T) {
	code, _, _ := run(t, "-fail-on-unused", "./_audited/plain")
	assert.Equal(t, cli.ExitFindings, code)
	code, _, _ = run(t, "-fail-on-unused", "./_audited/kubectl")
	assert.Equal(t, cli.ExitClean, code, "an uncertain grant is not unused")
	code, _, stderr := run(t, "./kinds")
	assert.Equal(t, cli.ExitFailure, code)
	assert.Contains(t, stderr, "none of these packages is a main package")
}

func TestFormats(t *testing.T) {
	printed := func(format, pkg string) string {
		_, stdout, _ := run(t, "-format="+format, pkg)
		return stdout
	}
	assert.Regexp(t, `\n  unused +widgets.apps.example.com +get,delete +_audited/plain/main.go:\d+`,
		printed("text", "./_audited/plain"))

	assert.Equal(t, `// example.com/fixtures/missingrbac/namespaced
// +kubebuilder:rbac:groups="",namespace=system,resources=services,verbs=delete
// +kubebuilder:rbac:groups=apps,namespace=system,resources=deployments,verbs=delete
// +kubebuilder:rbac:groups=apps.example.com,namespace=system,resources=widgets,verbs=list;watch
`, printed("markers", "./missingrbac/namespaced"))

	assert.Equal(t, `---
# example.com/fixtures/_audited/unknown
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager-role
rules:
  # uncertain: kept because it could not be ruled out
  - apiGroups: [""]
    resources: [pods]
    verbs: [delete]
  - apiGroups: [apps.example.com]
    resources: [widgets]
    verbs: [list, watch]
`, printed("yaml", "./_audited/unknown"))
}
