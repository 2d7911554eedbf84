package integration

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPreCommit(t *testing.T) {
	_, err := exec.LookPath("pre-commit")
	require.NoError(t, err, "install pre-commit: https://pre-commit.com")

	s := operator(t)
	want := standalone(s, project(t, "bin/opvet"))
	// pre-commit builds the hook in a GOPATH of its own, and would download its modules again.
	s = s.with("PRE_COMMIT_HOME="+t.TempDir(), "GOMODCACHE="+s.goEnv("GOMODCACHE"))
	s.write(".pre-commit-config.yaml", fmt.Sprintf(`repos:
  - repo: %s
    rev: %s
    hooks:
      - id: opvet
`, published(t), release))
	s.expect(0, "git", "init", "--quiet")
	s.expect(0, "pre-commit", "install")

	s.expect(0, "git", "add", ".")
	blocked := s.expect(1, "git", "commit", "--message=Add the operator")
	for _, f := range want {
		assert.Contains(t, blocked.String(), fmt.Sprintf("%s:%d:%d: %s (%s)", f.File, f.Line, f.Column, f.Message, f.Check))
	}
	assert.NotZero(t, s.run("git", "rev-parse", "--verify", "HEAD").status, "nothing is committed")

	repair(s)
	s.expect(0, "git", "add", ".")
	assert.Regexp(t, `opvet\.+Passed`, s.expect(0, "git", "commit", "--message=Add the operator").String())
	s.expect(0, "git", "rev-parse", "--verify", "HEAD")

	// pre-commit shows a hook no deleted file.
	s.expect(0, "git", "rm", "--quiet", "internal/store/read.go")
	assert.Contains(t, s.expect(1, "git", "commit", "--message=Remove a file").String(), "undefined: store.")
}
