//go:build unix

package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/cli"
	"github.com/opvet/opvet/internal/surface/driver"
)

func TestInterruptionDoesNotWaitForACheck(t *testing.T) {
	p := newProject(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	p.analyse = func(context.Context, driver.Request) (*driver.Result, error) {
		interrupt()
		<-t.Context().Done() // computes for as long as the test runs
		return &driver.Result{}, nil
	}
	assert.Equal(t, "opvet: interrupted\n", p.runUntil(ctx, "-fix").expect(t, 2, "").stderr)
}

// The test runs itself as the command, which hangs up on itself again and again once it has changed a file.
func TestHangUpDuringFixChangesNothing(t *testing.T) {
	if dir := os.Getenv("OPVET_TEST_HANG_UP"); dir != "" {
		changed := func() bool {
			code, _ := os.ReadFile(filepath.Join(dir, "p0", "code.go"))
			return strings.Contains(string(code), "Mended")
		}
		hangUp := func(ctx context.Context, request driver.Request) (*driver.Result, error) {
			for changed() {
				_ = syscall.Kill(os.Getpid(), syscall.SIGHUP)
				time.Sleep(time.Millisecond)
			}
			return analyse(ctx, request)
		}
		command := cli.Command{Checks: checks, Analyse: hangUp, Stdout: os.Stdout, Stderr: os.Stderr}
		os.Exit(command.Run(cli.Interruptible(), []string{"-C", dir, "-fix"}))
	}
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("the tests run under nohup")
	}
	p := newProject(t)
	const files = 30
	for i := range files {
		p.code(fmt.Sprint("p", i), `mendable("A")`)
	}
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), "OPVET_TEST_HANG_UP="+p.dir)
	out, err := command.CombinedOutput()
	// A last signal may still end it, once every file is back.
	require.Regexp(t, "exit status 2|hangup", err, "%s", out)
	for i := range files {
		assert.NotContains(t, p.read(fmt.Sprint("p", i, "/code.go")), "Mended")
	}
}
