package checkdoc_test

import (
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/surface/checkdoc"
)

var update = flag.Bool("update", false, "rewrite docs/checks.md")

func TestReferenceIsUpToDate(t *testing.T) {
	const path = "../../../docs/checks.md"
	docs, err := checkdoc.ParseAll(analyzers.Checks())
	require.NoError(t, err)
	want := checkdoc.Reference(docs)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.True(t, want == string(got), "docs/checks.md is stale; run go test ./internal/surface/checkdoc -update")
}

func TestEveryCheckHasTheSections(t *testing.T) {
	docs, err := checkdoc.ParseAll(append(analyzers.Checks(), checkdoc.Directive))
	require.NoError(t, err)
	for _, doc := range docs {
		sections := slices.DeleteFunc(doc.Sections(), func(title string) bool { return title == "Settings" })
		assert.Equal(t, []string{"Fault", "Wrong", "Right", "Limits"}, sections, doc.Check.Name)
	}
}

func TestRendering(t *testing.T) {
	doc, err := checkdoc.Parse(&check.Check{Name: "demo", OptIn: true, Doc: `// Package demo reports a call of
// mgr.Start on a *Manager. It is rare.
//
// # Wrong
//
//	if x {
//		y()
//	}
package demo
`})
	require.NoError(t, err)
	assert.Equal(t, "Reports a call of mgr.Start on a *Manager.", doc.Summary)
	assert.Equal(t, "Reports a call of mgr.Start on a \\*Manager. Off by default: turn it on with -enable=demo.\n\n"+
		"It is rare.\n\n### Wrong\n\n```go\nif x {\n\ty()\n}\n```\n", doc.Markdown(3))
	assert.Contains(t, doc.Text(func(title string) string { return "<" + title + ">" }), "It is rare.\n\n<# Wrong>\n\n    if x {\n        y()\n    }\n")

	_, err = checkdoc.Parse(&check.Check{Name: "demo", Doc: "package demo"})
	assert.ErrorContains(t, err, `must start with "Package demo"`)
}
