package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/summary"
	"github.com/opvet/opvet/internal/surface/cli"
	"github.com/opvet/opvet/internal/surface/driver"
)

func testCheck(name string, optIn, needsMain bool) *check.Check {
	doc := "// Package " + name + " reports a call of " + name + ".\n//\n// # Fault\n//\n// It is called.\npackage " + name
	return &check.Check{Name: name, Doc: doc, OptIn: optIn, NeedsMain: needsMain}
}

// Each of these checks reports the calls of the function that has its name.
var checks = []*check.Check{
	testCheck("plain", false, false), testCheck("optin", true, false), testCheck("whole", false, true),
	testCheck("mendable", false, false), testCheck("botched", false, false),
}

var (
	replacements = map[string]string{"mendable": "fine", "botched": "undeclared"}
	markedCall   = regexp.MustCompile(`^\t(\w+)\("(\w*)"\)`)
)

// analyse loads with the real driver, and stands in for the engine.
func analyse(ctx context.Context, request driver.Request) (*driver.Result, error) {
	selected := request.Checks
	request.Checks = nil
	result, err := driver.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	for path, pkg := range result.Packages {
		data, err := os.ReadFile(filepath.Join(pkg.Dir, "code.go"))
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(data), "\n") {
			call := markedCall.FindStringSubmatch(line)
			if call == nil || !slices.ContainsFunc(selected, func(c *check.Check) bool { return c.Name == call[1] }) {
				continue
			}
			start := summary.Pos{Pkg: path, File: "code.go", Line: i + 1, Col: 2}
			finding := check.Finding{Check: call[1], Pos: start, Message: "bad " + call[2], Func: "main", Subject: call[2]}
			_ = finding.Severity.UnmarshalText([]byte(call[2])) // plain("note") is a note
			if text, ok := replacements[call[1]]; ok {
				end := start
				end.Col += len(call[1])
				finding.Fix = &check.Fix{Edits: []check.Edit{{Start: start, End: end, Text: "// Mended.\n" + text}}}
			}
			result.Findings = append(result.Findings, finding)
		}
	}
	return result, nil
}

// project is a module in a temporary folder.
type project struct {
	t       *testing.T
	dir     string
	analyse func(context.Context, driver.Request) (*driver.Result, error)
}

func newProject(t *testing.T) *project {
	t.Parallel()
	p := &project{t, t.TempDir(), analyse}
	p.write("go.mod", "module example.com/m\n\ngo 1.26\n")
	return p
}

func (p *project) write(name, content string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(p.t, os.WriteFile(path, []byte(content), 0o644))
}

func (p *project) read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	require.NoError(p.t, err)
	return string(data)
}

// code writes a package whose statements start on line 4. The one in cmd is a main package.
func (p *project) code(dir string, statements ...string) {
	p.t.Helper()
	name := strings.Replace(filepath.Base(dir), "cmd", "main", 1)
	p.write(dir+"/code.go", "package "+name+"\n\nfunc main() {\n\t"+strings.Join(statements, "\n\t")+
		"\n}\n\nvar plain, optin, whole, mendable, botched, fine func(string)\n")
}

type ran struct {
	code           int
	stdout, stderr string
}

func (p *project) run(args ...string) ran { return p.runUntil(p.t.Context(), args...) }

func (p *project) runUntil(ctx context.Context, args ...string) ran {
	var stdout, stderr strings.Builder
	command := cli.Command{Checks: checks, Analyse: p.analyse, Stdout: &stdout, Stderr: &stderr, Version: "v1.2.3"}
	code := command.Run(ctx, append([]string{"-C", p.dir}, args...))
	return ran{code, stdout.String(), stderr.String()}
}

func (r ran) expect(t *testing.T, code int, stdout string) ran {
	t.Helper()
	require.Equal(t, stdout, r.stdout, r.stderr)
	require.Equal(t, code, r.code, r.stderr)
	return r
}
