package integration

import (
	"encoding/json"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func withExampleConfig(s shell, cache string) shell {
	s.t.Helper()
	s.write(".golangci.yml", readFile(s.t, project(s.t, ".golangci.example.yml")))
	s.replace(".golangci.yml", "min-severity: warning", "min-severity: note")
	return s.with("GOLANGCI_LINT_CACHE=" + cache)
}

func runGolangci(s shell, args ...string) outcome {
	s.t.Helper()
	return s.run(project(s.t, ".tools/golangci-lint"), slices.Concat([]string{"run", "--allow-parallel-runners"}, args)...)
}

func golangciFindings(s shell, args ...string) []finding {
	s.t.Helper()
	o := runGolangci(s, append(args, "--output.json.path=stdout", "--show-stats=false", "--path-mode=abs")...)
	var report struct {
		Issues []struct {
			FromLinter, Text string
			Pos              token.Position
		}
	}
	require.NoError(s.t, json.Unmarshal([]byte(o.stdout), &report), "%s", o)
	require.Equal(s.t, min(len(report.Issues), 1), o.status, "%s", o)
	var findings []finding
	for _, issue := range report.Issues {
		assert.Equal(s.t, "opvet", issue.FromLinter, issue.Text)
		file, err := filepath.Rel(s.dir, issue.Pos.Filename)
		require.NoError(s.t, err)
		check, message, _ := strings.Cut(issue.Text, ": ")
		findings = append(findings, finding{Check: check, File: file, Line: issue.Pos.Line, Column: issue.Pos.Column, Message: message})
	}
	return findings
}

// The steps share a cache, and run in order: only the first pays for the dependencies.
func TestGolangciLint(t *testing.T) {
	cache := t.TempDir()
	first := withExampleConfig(operator(t), cache)
	want := standalone(first, project(t, "bin/opvet"))

	assert.ElementsMatch(t, want, golangciFindings(first), "cold cache")
	assert.ElementsMatch(t, want, golangciFindings(first), "warm cache")

	t.Run("second checkout", func(t *testing.T) {
		s := withExampleConfig(operator(t), cache)
		assert.ElementsMatch(t, want, golangciFindings(s))

		// Now main is analysed anew, from the facts that the first checkout left in the cache.
		s.write("cmd/manager/edit.go", "package main\n")
		assert.ElementsMatch(t, want, golangciFindings(s), "after an edit")
	})

	t.Run("fix", func(t *testing.T) {
		s := withExampleConfig(operator(t), cache)
		const file = "internal/store/write.go"
		before := s.read(file)
		rest := slices.DeleteFunc(slices.Clone(want), func(f finding) bool { return f.Check == "maskedconflict" })

		assert.ElementsMatch(t, rest, golangciFindings(s, "--fix"))
		assert.Equal(t, strings.Replace(before, "%v", "%w", 1), s.read(file))
		assert.ElementsMatch(t, rest, golangciFindings(s), "after the fix")
	})

	t.Run("repaired", func(t *testing.T) {
		s := withExampleConfig(operator(t), cache)
		repair(s)
		assert.Empty(t, golangciFindings(s))
	})
}

// Other settings mean a cold cache, so this module has no dependencies.
func TestGolangciLintSettings(t *testing.T) {
	s := withExampleConfig(newShell(t), t.TempDir())
	s.write("go.mod", "module example.com/small\n\ngo 1.26\n")
	s.write("kept/kept.go", "package kept\n\n//opvet:ignore retryreuse\n")
	s.write("legacy/legacy.go", "package legacy\n\n//opvet:ignore retryreuse\n")
	assert.Len(t, golangciFindings(s), 2)

	s.replace(".golangci.yml", "min-severity: note", "min-severity: warning")
	assert.Empty(t, golangciFindings(s))
	s.replace(".golangci.yml", "min-severity: warning", "min-severity: note")

	s.replace(".golangci.yml", "exclude: []", "exclude: [legacy/**]")
	findings := golangciFindings(s)
	require.Len(t, findings, 1)
	assert.Equal(t, "kept/kept.go", findings[0].File)

	s.replace(".golangci.yml", "disable: []", "disable: [retryresue]")
	o := runGolangci(s)
	assert.Greater(t, o.status, 1)
	assert.Contains(t, o.stderr, `did you mean "retryreuse"?`)
}
