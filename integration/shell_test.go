package integration

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// shell runs programs in one folder.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (o outcome) String() string { return o.stdout + o.stderr }

// newShell starts in an empty folder, apart from the user's git settings and opvet cache.
func newShell(t *testing.T) shell {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return shell{t: t, dir: dir, env: []string{
		"OPVET_CACHE=" + t.TempDir(), "GOWORK=off", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}}
}

func (s shell) with(env ...string) shell {
	s.env = append(s.env[:len(s.env):len(s.env)], env...)
	return s
}

func (s shell) run(program string, args ...string) outcome {
	s.t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), s.env...)
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(s.t, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// expect runs a program that must end with the given exit status.
func (s shell) expect(status int, program string, args ...string) outcome {
	s.t.Helper()
	o := s.run(program, args...)
	require.Equal(s.t, status, o.status, "exit status of %s %s\n%s", program, strings.Join(args, " "), o)
	return o
}

func (s shell) goEnv(name string) string {
	s.t.Helper()
	return strings.TrimSpace(s.expect(0, "go", "env", name).stdout)
}

func (s shell) read(name string) string {
	s.t.Helper()
	return readFile(s.t, filepath.Join(s.dir, name))
}

func (s shell) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	require.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(s.t, os.WriteFile(path, []byte(content), 0o666))
}

func (s shell) replace(name, old, replacement string) {
	s.t.Helper()
	content := s.read(name)
	require.Equal(s.t, 1, strings.Count(content, old), "occurrences of %q in %s", old, name)
	s.write(name, strings.Replace(content, old, replacement, 1))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// project returns the absolute path of one of the project's files.
func project(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", name))
	require.NoError(t, err)
	_, err = os.Stat(path)
	require.NoError(t, err, "run these tests with `make integration`")
	return path
}
