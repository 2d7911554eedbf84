// Package cli is the opvet command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/support/terminal"
	"github.com/opvet/opvet/internal/surface/config"
	"github.com/opvet/opvet/internal/surface/driver"
	"github.com/opvet/opvet/internal/surface/lint"
	"github.com/opvet/opvet/internal/surface/report"
)

// The exit codes.
const (
	ExitClean    = 0
	ExitFindings = 1
	ExitFailure  = 2 // something that was asked for could not be done
)

// Command is opvet with everything that it needs from outside.
type Command struct {
	Checks         []*check.Check
	Analyse        func(context.Context, driver.Request) (*driver.Result, error)
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Version is the release. If it is empty, the build information gives it.
	Version string
}

// Run runs the command line args, without the program's name, and returns the exit code.
func (c Command) Run(ctx context.Context, args []string) (code int) {
	s := &session{Command: c}
	defer func() {
		if cause := recover(); cause != nil {
			s.say("%v", internalError(cause))
			code = ExitFailure
		}
	}()
	code, err := s.run(ctx, args)
	if err == nil {
		return code
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	s.say("%v", err)
	return ExitFailure
}

// session is one run of the command.
type session struct {
	Command
	options
	// workDir is absolute, and follows -C.
	workDir string
}

func (s *session) run(ctx context.Context, args []string) (int, error) {
	var err error
	if s.options, err = parseArgs(args); err != nil {
		return ExitFailure, err
	}
	if s.workDir, err = workDir(s.dir); err != nil {
		return ExitFailure, err
	}
	return s.command.run(s, ctx)
}

func workDir(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("finding the working directory: %w", err)
	}
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		return "", fmt.Errorf("-C %s: no such folder", dir)
	}
	return absolute, nil
}

// path resolves a file named on the command line as the go command does: after -C.
func (s *session) path(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

// lintOptions are those of the command line.
func (s *session) lintOptions() lint.Options {
	return lint.Options{
		Dir: s.workDir, Patterns: s.patterns(), Tags: s.tags, Checks: s.Checks, Analyse: s.analyse,
		ConfigFile: s.path(s.configFile), BaselineFile: s.path(s.baselineFile),
		Enable: s.enable, Disable: s.disable, MinSeverity: s.minSeverity, NewFromRev: s.newFromRev,
	}
}

// settings returns the configuration, and the checks that it and the flags select.
func (s *session) settings() (*config.Config, []*check.Check, error) {
	options := s.lintOptions()
	options.NoBaseline = true
	job, err := lint.New(options)
	if err != nil {
		return nil, nil, err
	}
	return job.Config, job.Selected, nil
}

// analyse runs the driver on the packages of the command line, with progress on a terminal.
func (s *session) analyse(ctx context.Context, request driver.Request) (*driver.Result, error) {
	if request.Dir == "" {
		request.Dir, request.Patterns, request.Tags = s.workDir, s.patterns(), s.tags
	}
	if terminal.Is(s.Stderr) {
		progress := terminal.StartProgress(s.Stderr)
		defer progress.Stop()
		request.Progress = progress.Set
	}
	result, err := untilInterrupted(ctx, func() (*driver.Result, error) { return s.Analyse(ctx, request) })
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, s.commandHint())
	}
	return result, ctx.Err()
}

func (s *session) locator(result *driver.Result) report.Locator {
	return lint.Locator(s.workDir, result)
}

func (s *session) style() terminal.Style {
	auto := s.colour == "auto" && terminal.Is(s.Stdout) && os.Getenv("NO_COLOR") == ""
	return terminal.Style{Colour: auto || s.colour == "always"}
}

// say writes a message on standard error, where a failure to write has nowhere to be told.
func (s *session) say(format string, args ...any) {
	_, _ = fmt.Fprintf(s.Stderr, "opvet: %s\n", terminal.EscapeLines(fmt.Sprintf(format, args...), "    "))
}
