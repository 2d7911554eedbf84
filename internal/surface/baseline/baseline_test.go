package baseline

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/surface/report"
)

var (
	secret   = report.Identity{File: "internal/controller/widget.go", Func: "Reconciler.Reconcile", Check: "notfoundrequeue", Subject: "Secret"}
	route    = report.Identity{File: "cmd/main.go", Check: "optionalkind", Subject: "Route.route.openshift.io"}
	field    = report.Identity{File: "internal/controller/widget.go", Func: "save", Check: "retryreuse", Subject: `field "état"`}
	version1 = Baseline{secret: 2, route: 1, field: 1}
)

func finding(id report.Identity, line int) report.Finding {
	return report.Finding{Check: id.Check, Location: report.Location{File: id.File, Line: line}, Identity: id}
}

// testdata/v1.yml must stay readable for ever: never edit it.
func TestVersion1(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.yml")
	require.NoError(t, err)
	clean := string(data)
	assert.Equal(t, clean, string(version1.encode(false)), "a changed format needs a new version")

	lines := strings.SplitAfter(clean, "\n")
	for _, text := range []string{
		clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", " # why\n"),
		strings.ReplaceAll(clean, ", count: 1", ""), clean + lines[4], "// why\n" + string(version1.encode(true)),
	} {
		got, err := parse([]byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, version1, got, text)
	}
}

func TestEmptyBaselines(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("\ufeff# none\r\n"), Baseline{}.encode(false), Baseline{}.encode(true)} {
		got, err := parse(data)
		require.NoError(t, err)
		assert.Empty(t, got)
	}
}

func TestFilter(t *testing.T) {
	otherKind := secret
	otherKind.Subject = "ConfigMap"
	fresh, unused := version1.Filter([]report.Finding{finding(route, 1), finding(secret, 10), finding(otherKind, 15), finding(secret, 20), finding(secret, 30)})
	require.Len(t, fresh, 2)
	assert.Equal(t, finding(otherKind, 15), fresh[0])
	assert.Equal(t, 30, fresh[1].Line)
	require.Len(t, fresh[1].Related, 2, "either of the others may be the new one")
	assert.Equal(t, 10, fresh[1].Related[0].Line)
	assert.Equal(t, Baseline{field: 1}, unused)
}

func TestErrors(t *testing.T) {
	const start = "version: 1\nfindings:\n"
	for text, want := range map[string]string{
		"version: 2\nentries: []":                   ":1: format version 2 needs a newer opvet",
		`{"findings": []}`:                          `:1: a baseline needs the keys "version" and "findings"`,
		start + "- {file: a}":                       `:3: an entry needs a "file" and a "check"`,
		start + "- {file: a, chek: b}":              `:3: findings: unknown key "chek"; did you mean "check"?`,
		start + "- {file: a, check: b, count: 0}":   ":3: count must be at least 1",
		start + "- {file: a, check: b, count: 1.5}": ":3: findings.count: expected a whole number",
		start + "- {file: \"a":                      ":3: invalid YAML",
		start + "<<<<<<< HEAD":                      ":3: unresolved merge conflict",
		strings.Repeat(" ", MaxSize+1):              "larger than the limit of 4096 KiB",
	} {
		path := filepath.Join(t.TempDir(), "baseline.yml")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		_, err := Load(path)
		assert.ErrorContains(t, err, want, "%.60q", text)
	}
	_, err := Load(filepath.Join(t.TempDir(), "absent.yml"))
	assert.ErrorContains(t, err, "create it with -write-baseline")
}

func TestOnlyBaselinesAreReplaced(t *testing.T) {
	const conflict = "<<<<<<< HEAD\n"
	for text, replaceable := range map[string]bool{
		"":                             true,
		string(version1.encode(false)): true,
		string(version1.encode(false)) + conflict: true,
		string(version1.encode(true)) + conflict:  true,
		heading + "\nversion: 2\n":                false,
		"package main\n":                          false,
		"version: 1\n":                            false,
	} {
		path := filepath.Join(t.TempDir(), "file")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		assert.Equal(t, replaceable, CheckReplaceable(path) == nil, text)
	}
}

func acceptsAfterRoundTrip(t *testing.T, findings []report.Finding) {
	t.Helper()
	assert.True(t, json.Valid(New(findings).encode(true)))
	for _, asJSON := range []bool{false, true} {
		read, err := parse(New(findings).encode(asJSON))
		require.NoError(t, err)
		fresh, unused := read.Filter(findings)
		assert.Empty(t, fresh)
		assert.Empty(t, unused)
	}
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", " ", "\n", "\r", "\t", `"`, `\`, "#", "}", ": ", "null", "\x00", "\x7f", "\u0085", "\u2028", "\ufeff", "\xff", "é", "😀"}
	text := func() (s string) {
		for range random.IntN(4) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	var findings []report.Finding
	for line := range 500 {
		findings = append(findings, finding(report.Identity{File: text() + ".go", Func: text(), Check: "c", Subject: text()}, line))
	}
	acceptsAfterRoundTrip(t, findings)
}

func FuzzParse(f *testing.F) {
	f.Add(version1.encode(false))
	f.Add(version1.encode(true))
	f.Fuzz(func(t *testing.T, data []byte) {
		acceptsAfterRoundTrip(t, []report.Finding{finding(report.Identity{File: "a.go", Check: "c", Subject: string(data)}, 1)})
		if read, err := parse(data); err == nil {
			again, err := parse(read.encode(false))
			require.NoError(t, err)
			assert.Equal(t, read, again)
		}
	})
}
