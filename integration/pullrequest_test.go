package integration

import (
	"cmp"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

const secretWatch = "\n\t\tOwns(&corev1.Secret{})."

func commit(s shell) {
	s.t.Helper()
	s.expect(0, "git", "add", ".")
	s.expect(0, "git", "commit", "--quiet", "--message=Change")
}

// mainBranch is a repository of the fixture that still watches Secrets. It has four old findings.
func mainBranch(t *testing.T) shell {
	t.Helper()
	s := operator(t)
	s.replace("internal/setup/setup.go", "For(&corev1.Service{}).", "For(&corev1.Service{})."+secretWatch)
	s.expect(0, "git", "init", "--quiet", "--initial-branch=main")
	commit(s)
	s.expect(0, "git", "switch", "--quiet", "--create", "change")
	return s
}

// rename gives a new name to a file, a function and a receiver.
func rename(s shell) {
	s.t.Helper()
	s.expect(0, "git", "mv", "internal/store/write.go", "internal/store/update.go")
	names := strings.NewReplacer("Publish", "Announce", "CountPods", "Pods", "Reconciler", "Publisher")
	for _, file := range []string{"store/update.go", "store/read.go", "controller/controller.go", "setup/setup.go"} {
		s.write("internal/"+file, names.Replace(s.read("internal/"+file)))
	}
}

// failures returns the lines of the findings, without their paths.
func failures(o outcome) (lines []string) {
	for line := range strings.Lines(o.stdout) {
		if !strings.HasPrefix(line, " ") {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestPullRequest(t *testing.T) {
	s, opvet := mainBranch(t), project(t, "bin/opvet")
	require.Len(t, failures(s.expect(1, opvet)), 4)
	current := filepath.Join(t.TempDir(), "baseline.yml")
	s.expect(0, opvet, "-write-baseline", current)
	// The first release wrote baseline-v1.yml about this code. Never write it again.
	first := project(t, "integration/testdata/baseline-v1.yml")
	ways := []string{"-new-from-rev=main", "-baseline=" + current, "-baseline=" + first}

	rename(s)
	commit(s)
	for _, way := range ways {
		assert.NotContains(t, s.expect(0, opvet, way).stderr, "no longer sees")
	}

	hook := s.with("GIT_DIR=" + filepath.Join(s.dir, ".git"))
	hook.expect(0, opvet, "-C", "cmd", "-new-from-rev=main", "../...")

	// The Get that this breaks stands on a line that the pull request does not touch.
	s.replace("internal/setup/setup.go", secretWatch, "")
	commit(s)
	for _, way := range ways {
		found := failures(s.expect(1, opvet, way))
		require.Len(t, found, 1, way)
		assert.Regexp(t, `^internal/store/read.go:15:12: .* \(notfoundrequeue\)`, found[0])
	}
	assert.Empty(t, s.expect(0, "git", "status", "--porcelain", "--ignored").stdout)
}

func TestNewFaultyCallerOfAnOldHelper(t *testing.T) {
	s, opvet := operator(t), project(t, "bin/opvet")
	s.write("internal/controller/save.go", `package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func save(ctx context.Context, c client.Client, service *corev1.Service) error {
	return c.Update(ctx, service)
}
`)
	const last = "store.RecordPods(ctx, r.Client, req.NamespacedName, pods)"
	s.replace("internal/controller/controller.go", last, `r.forget(ctx, service, pods)
}

func (r *Reconciler) forget(ctx context.Context, service *corev1.Service, _ int) error {
	service.Status.Conditions = nil
	return save(ctx, r.Client, service)`)
	s.expect(0, opvet, "-write-baseline=baseline.yml")
	s.expect(0, "git", "init", "--quiet")
	commit(s)

	s.write("internal/controller/audit.go", `package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/internal/store"
)

type Auditor struct{ Client client.Client }

func (a *Auditor) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	service := &corev1.Service{}
	if err := a.Client.Get(ctx, req.NamespacedName, service); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	certificate, err := store.Certificate(ctx, a.Client, service)
	if err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	service.Labels, service.Status.Conditions = certificate.Labels, nil
	return ctrl.Result{}, save(ctx, a.Client, service)
}

func (a *Auditor) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).Named("audit").For(&corev1.Service{}).Complete(a)
}
`)
	s.replace("internal/setup/setup.go", "\treturn ctrl.", `	if err := (&controller.Auditor{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	return ctrl.`)
	for _, way := range []string{"-new-from-rev=HEAD", "-baseline=baseline.yml"} {
		o := s.expect(1, opvet, way)
		// One finding moves to the calls of its helper, and the other stays where it is.
		assert.Len(t, failures(o), 2, "%s", o)
		assert.Regexp(t, `(?m)^internal/controller/audit.go:.*\(notfoundrequeue\)$`, o.stdout)
		assert.Regexp(t, `save.go:.* now reached from .*Auditor.Reconcile`, o.stdout)
	}
}

// TestAction runs the action's steps as a runner does, on a pull request.
func TestAction(t *testing.T) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, project(t, "action.yml"))), &action))
	s, temp := mainBranch(t), t.TempDir()
	s = s.with("GITHUB_ACTION_PATH="+project(t, "."), "GITHUB_WORKSPACE="+s.dir, "RUNNER_TEMP="+temp,
		"GITHUB_OUTPUT="+filepath.Join(temp, "output"))
	run := func(with map[string]string) (last outcome) {
		for _, step := range action.Runs.Steps {
			runner := s
			for name, expression := range step.Env {
				input := strings.TrimPrefix(strings.Trim(expression, "${} "), "inputs.")
				require.Contains(t, action.Inputs, input)
				runner = runner.with(name + "=" + cmp.Or(with[input], action.Inputs[input].Default))
			}
			require.Zero(t, last.status, "%s", last)
			last = runner.run("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		}
		return last
	}

	s.replace("internal/setup/setup.go", secretWatch, "")
	commit(s)
	o := run(map[string]string{"new-from-rev": "HEAD^1", "sarif-file": "out.sarif", "args": "-min-severity=note\n./..."})
	assert.Equal(t, 1, o.status, "%s", o)
	assert.Regexp(t, `^::\w+ file=internal/store/read.go,line=15,.*\n$`, o.stdout)
	assert.Equal(t, "sarif-file=out.sarif\n", readFile(t, filepath.Join(temp, "output")))

	var log struct {
		Runs []struct {
			Results []struct{ PartialFingerprints map[string]string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(s.read("out.sarif")), &log))
	var fingerprints []string
	for _, result := range log.Runs[0].Results {
		fingerprints = append(fingerprints, result.PartialFingerprints["opvet/v1"])
	}
	assert.Subset(t, fingerprints, []string{
		"ed0d7679141ae5db88b0a305a4640bc5:1",
		"bbc5863b65580d3c1220b962a86347d8:1",
		"1ff970fb9b40bb6fd15eb754d454f836:1",
		"b8b551b74b7a80143c7af6faf892ba4e:1",
	}, "the old findings are in the log, as the first release knew them")

	repair(s)
	o = run(nil)
	assert.Zero(t, o.status, "%s", o)
}

// TestWorkflow points the workflow at the local action, so that actionlint holds each against the other.
func TestWorkflow(t *testing.T) {
	_, err := exec.LookPath("actionlint")
	require.NoError(t, err, "install actionlint: https://github.com/rhysd/actionlint")
	const workflow = ".github/workflows/opvet.yml"
	s := newShell(t)
	s.expect(0, "git", "init", "--quiet")
	s.write("action.yml", readFile(t, project(t, "action.yml")))
	s.write(workflow, readFile(t, project(t, "docs/github-workflow.yml")))
	s.expect(0, "actionlint")

	s.replace(workflow, "opvet/opvet@main", "./")
	s.expect(0, "actionlint")
	s.replace(workflow, "new-from-rev:", "new-from:")
	assert.Contains(t, s.expect(1, "actionlint").stdout, `input "new-from" is not defined`)
}
