// Package golist asks the go command which packages there are, and remembers the answer for as long
// as nothing that it rests on has changed.
package golist

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Tool is the go command, as configured for one directory.
type Tool struct {
	Dir string // absolute
	// Env holds the settings that decide which files make up a package.
	Env map[string]string
	// Overlay replaces files, for the go command and for whoever reads what it lists.
	Overlay  Overlay
	tags     string
	progress func(string)
	// forceCgo lists cgo files although there is no C compiler.
	forceCgo bool
}

var settings = []string{
	"GOMOD", "GOWORK", "GOROOT", "GOVERSION", "GOMODCACHE", "GOFLAGS", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED", "CC", "GOOS", "GOARCH",
	"GO386", "GOAMD64", "GOARM", "GOARM64", "GOMIPS", "GOMIPS64", "GOPPC64", "GORISCV64", "GOWASM",
}

// New fails unless dir is in a module or a workspace.
func New(ctx context.Context, dir, tags string, progress func(string)) (*Tool, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: no such directory", dir)
	}
	t := &Tool{Dir: dir, tags: tags, progress: progress}
	out, _, err := t.run(ctx, append([]string{"env", "-json", "GOCACHE"}, settings...))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, &t.Env); err != nil {
		return nil, fmt.Errorf("reading the output of go env: %w", err)
	}
	if t.Env["GOMOD"] == "" {
		return nil, errors.New("no module: opvet needs Go modules, and GO111MODULE turns them off here")
	}
	if t.Env["GOMOD"] == os.DevNull && t.workFile() == "" {
		return nil, fmt.Errorf("no module: there is no go.mod in %s or any directory above it", dir)
	}
	// Without a compiler the go command turns cgo off, and the types of cgo dependencies would vanish.
	t.forceCgo = t.Env["CGO_ENABLED"] == "0" && os.Getenv("CGO_ENABLED") == "" && t.findCompiler() != nil
	t.Overlay, err = t.flagOverlay()
	return t, err
}

// With returns a tool that sees these files on top of t's overlay.
func (t *Tool) With(files Overlay, progress func(string)) *Tool {
	with := *t
	with.Overlay, with.progress = maps.Clone(t.Overlay), progress
	maps.Copy(with.Overlay, files)
	return &with
}

// firstWord matches the program in CC, which may be quoted and may have arguments.
var firstWord = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)

func (t *Tool) findCompiler() error {
	_, err := exec.LookPath(strings.Trim(firstWord.FindString(t.Env["CC"]), `"'`))
	return err
}

func (t *Tool) workFile() string {
	if path := t.Env["GOWORK"]; path != "off" {
		return path
	}
	return ""
}

// tuning makes `go list` cheaper. It comes first in the environment, so the user's own settings win.
func (t *Tool) tuning() []string {
	env := []string{"GOGC=400"}
	// On a fresh machine the go command would index every module whole, which pays only in later runs.
	if entries, _ := os.ReadDir(t.Env["GOCACHE"]); len(entries) == 0 {
		env = append(env, "GODEBUG=goindex=0")
	}
	return env
}

var requiredGo = regexp.MustCompile(`requires go >= ([0-9.]*[0-9])|download go([0-9.]*[0-9])`)

// run returns the command's output, and the lines of its standard error other than progress.
func (t *Tool) run(ctx context.Context, args []string) (out []byte, notes []string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = t.Dir
	if t.forceCgo {
		cmd.Env = append(cmd.Environ(), "CGO_ENABLED=1")
	}
	if args[0] == "list" {
		cmd.Env = append(t.tuning(), cmd.Environ()...)
	}
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return nil, nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, nil, fmt.Errorf("opvet needs the go command: %w", err)
	}
	// A child of the go command may hold the pipe open after the command itself is killed.
	defer context.AfterFunc(ctx, func() { _ = stderr.Close() })()
	for lines := bufio.NewReader(stderr); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		if line = strings.TrimRight(line, "\r\n"); strings.HasPrefix(line, "go: downloading ") {
			t.progress(strings.TrimPrefix(line, "go: "))
		} else if line != "" {
			notes = append(notes, line)
		}
	}
	err = cmd.Wait()
	switch message := strings.Join(notes, "\n"); {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case err == nil:
		return stdout.Bytes(), notes, nil
	case message == "":
		return nil, nil, fmt.Errorf("go %s: %w", args[0], err)
	default:
		if match := requiredGo.FindStringSubmatch(message); match != nil {
			return nil, nil, errors.Join(errors.New(message), Supported("this code", match[1]+match[2]))
		}
		return nil, nil, errors.New(message)
	}
}
