package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

type tool struct {
	name string
	args []string
	// quick tools are run more than once from empty caches.
	quick bool
	// failure is output that means that the tool gave up, where its exit status does not tell.
	failure string
	// ownCache, if set, names the only cache that is emptied for it.
	ownCache string
}

type sample struct {
	wall time.Duration
	// peak is the resident size, in bytes, of the largest single process.
	peak int64
	// closing is the last line of output.
	closing string
}

func (s sample) String() string {
	if s.wall == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f s, %.0f MB", s.wall.Seconds(), megabytes(s.peak))
}

func megabytes(size int64) float64 { return float64(size) / 1e6 }

// run accepts exit status 1, which means findings.
func (t tool) run(ctx context.Context, s *subject, caches string) (sample, error) {
	cmd := s.command(ctx, caches, slices.Concat(t.args, s.patterns)...)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if err != nil && cmd.ProcessState.ExitCode() != 1 || t.failure != "" && bytes.Contains(out, []byte(t.failure)) {
		return sample{}, fmt.Errorf("%s failed: %w\n%s", t.name, err, out)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	text := strings.TrimSpace(string(out))
	return sample{wall, peak, text[strings.LastIndexByte(text, '\n')+1:]}, nil
}

// command runs in the subject's folder, with all its caches below one folder.
func (s *subject) command(ctx context.Context, caches string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), "GOCACHEPROG=")
	for _, name := range []string{"GOCACHE", "OPVET_CACHE", "STATICCHECK_CACHE", "GOLANGCI_LINT_CACHE"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(caches, name))
	}
	return cmd
}

// goCommand is for preparation, and uses the user's own caches.
func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return out, nil
}
