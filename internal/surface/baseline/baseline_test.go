package baseline

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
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
	version1 = Baseline{{secret, AnyPath}: 2, {route, AnyPath}: 1, {field, AnyPath}: 1}
)

func finding(id report.Identity, line int) report.Finding {
	return report.Finding{Check: id.Check, Location: report.Location{File: id.File, Line: line}, Identity: id}
}

// testdata/v1.yml must stay readable for ever: never edit it.
func TestVersion1(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.yml")
	require.NoError(t, err)
	clean := string(data)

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

func TestVersion1KnewFewerKinds(t *testing.T) {
	for subject, fails := range map[string]int{"secrets": 0, "object": 0, "ConfigMap": 1} {
		old := secret
		old.Subject = subject
		code := functions{secret.File + ":" + secret.Func}
		fresh, _ := Baseline{{old, AnyPath}: 1}.Filter([]report.Finding{finding(secret, 1)}, code)
		assert.Len(t, fresh, fails, subject)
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
	fresh, unused := version1.Filter([]report.Finding{
		finding(route, 1), finding(secret, 10), finding(otherKind, 15), finding(secret, 20), finding(secret, 30),
	}, nil)
	require.Len(t, fresh, 2)
	assert.Equal(t, finding(otherKind, 15), fresh[0])
	assert.Equal(t, 30, fresh[1].Line)
	require.Len(t, fresh[1].Related, 2, "either of the others may be the new one")
	assert.Equal(t, 10, fresh[1].Related[0].Line)
	assert.Equal(t, Baseline{{field, AnyPath}: 1}, unused)
}

func TestVersion2(t *testing.T) {
	b := Baseline{{secret, "main > setUp"}: 2}
	const text = heading + `
version: 2
findings:
  - {file: "internal/controller/widget.go", func: "Reconciler.Reconcile", check: "notfoundrequeue", ` +
		`subject: "Secret", via: "main > setUp", count: 2}
`
	assert.Equal(t, text, string(b.encode(false)), "a changed format needs a new version")
	read, err := parse([]byte(text))
	require.NoError(t, err)
	assert.Equal(t, b, read)
}

// findingsAt reads places such as "a.go:R.get", each with the callers that follow it, one for each path.
func findingsAt(places ...string) (findings []report.Finding) {
	for _, place := range places {
		words := strings.Fields(place)
		file, function, _ := strings.Cut(words[0], ":")
		f := finding(report.Identity{File: file, Func: function, Check: "c", Subject: "Secret"}, 1)
		for _, caller := range words[1:] {
			f.Paths = append(f.Paths, report.CallPath{Callers: []string{caller}, Message: "from " + caller})
		}
		findings = append(findings, f)
	}
	return findings
}

// functions is a project that has those of the places, and whose steps all lie in R.get.
type functions []string

func (f functions) Declares(file, function string) bool {
	return slices.ContainsFunc(f, func(place string) bool { return strings.HasPrefix(place, file+":"+function) })
}

func (functions) FuncAt(report.Location) string { return "R.get" }

func TestFindingMovesBetweenAHelperAndItsCallers(t *testing.T) {
	code := functions{"a.go:R.get", "b.go:A", "b.go:B"}
	inHelper, atCalls := findingsAt("a.go:R.get B"), findingsAt("b.go:A", "b.go:B")
	for i := range atCalls {
		atCalls[i].Related = []report.Step{{Location: report.Location{Path: "/m/a.go"}}}
	}
	fresh, unused := New(inHelper).Filter(atCalls, code)
	require.Len(t, fresh, 1)
	assert.Equal(t, "A", fresh[0].Identity.Func)
	assert.Empty(t, unused)

	fresh, _ = New(atCalls).Filter(inHelper, code)
	assert.Empty(t, fresh, "one caller was removed")
}

func TestRenamesAndCallers(t *testing.T) {
	for name, c := range map[string]struct {
		now []string
		// clean is a function without a finding, and fails the function and message of what is new.
		clean, fails string
	}{
		"file renamed":        {now: []string{"x/b.go:R.get A"}},
		"function renamed":    {now: []string{"a.go:R.read A"}},
		"receiver renamed":    {now: []string{"a.go:S.get B"}},
		"all three renamed":   {now: []string{"b.go:S.read B"}},
		"function moved":      {now: []string{"b.go:R.get A"}, clean: "a.go:other"},
		"caller renamed":      {now: []string{"a.go:R.get B"}},
		"new caller":          {now: []string{"a.go:R.get B A"}, fails: "R.get from B"},
		"renamed, new caller": {now: []string{"a.go:R.read B A"}, fails: "R.read from B"},
		"mended, and another": {now: []string{"a.go:R.read A"}, clean: "a.go:R.get", fails: "R.read "},
		"gone, and another":   {now: []string{"b.go:read A"}, clean: "a.go:other", fails: "read "},
		"renamed and another": {now: []string{"a.go:first A", "a.go:S.get A"}, fails: "first "},
	} {
		now := findingsAt(c.now...)
		declares := functions(append(c.now, c.clean))
		fresh, _ := New(findingsAt("a.go:R.get A")).Filter(now, declares)
		var fails string
		for _, f := range fresh {
			fails += f.Identity.Func + " " + f.Message
		}
		assert.Equal(t, c.fails, fails, name)

		old := Baseline{{findingsAt("a.go:R.get")[0].Identity, AnyPath}: 1}
		fresh, _ = old.Filter(now, declares)
		assert.Equal(t, c.fails != "" && !strings.Contains(name, "new caller"), len(fresh) > 0, "version 1: "+name)
	}
}

func TestErrors(t *testing.T) {
	const start = "version: 1\nfindings:\n"
	for text, want := range map[string]string{
		"version: 3\nentries: []":                   ":1: format version 3 needs a newer opvet",
		`{"findings": []}`:                          `:1: a baseline needs the keys "version" and "findings"`,
		start + "- {file: a}":                       `:3: an entry needs a "file" and a "check"`,
		start + "- {file: a, chek: b}":              `:3: findings: unknown key "chek"; did you mean "check"?`,
		start + "- {file: a, check: b, count: 0}":   ":3: count must be at least 1",
		start + "- {file: a, check: b, count: 1.5}": ":3: findings.count: expected a whole number",
		start + "- {file: \"a":                      ":3: invalid YAML",
		start + "<<<<<<< HEAD":                      `<<<<<<< HEAD"`,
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
		heading + "\nversion: 3\n":                false,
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
		fresh, unused := read.Filter(findings, nil)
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
