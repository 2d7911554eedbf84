package analyzers_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
)

var updateExcerpts = flag.Bool("update", false, "copy the proofs' excerpts into each check's doc.go")

const proofsDir = "../proofs"

// The Wrong and Right sections of a check's documentation are code that its proof has run.
func TestExcerpts(t *testing.T) {
	for _, c := range analyzers.Checks() {
		t.Run(c.Name, func(t *testing.T) {
			wrong, right := twinExcerpt(t, c.Name, "wrong"), twinExcerpt(t, c.Name, "right")
			require.NotEqual(t, wrong, right, "the excerpts must show where the twins differ")

			want := withSection(t, withSection(t, c.Doc, "Wrong", wrong), "Right", right)
			if *updateExcerpts {
				require.NoError(t, os.WriteFile(filepath.Join(c.Name, "doc.go"), []byte(want), 0o644))
				return
			}
			assert.Equal(t, want, c.Doc, "run: go test ./analyzers -run TestExcerpts -update")
		})
	}
}

func TestEveryCheckHasAProof(t *testing.T) {
	for _, c := range analyzers.Checks() {
		proof, err := os.ReadFile(filepath.Join(proofsDir, c.Name+"_test.go"))
		require.NoError(t, err)
		assert.Contains(t, string(proof), `prove(t, "`+c.Name+`"`)
		if c.NeedsMain {
			assert.FileExists(t, filepath.Join(proofsDir, c.Name, "wrong", "cmd", "main.go"))
			assert.FileExists(t, filepath.Join(proofsDir, c.Name, "right", "cmd", "main.go"))
		}
	}
}

// markedRegion captures the indentation of an excerpt's first marker, and the code between the two.
var markedRegion = regexp.MustCompile(`(?ms)^(\t*)// excerpt:begin\n(.*?)^\t*// excerpt:end$`)

// twinExcerpt returns the marked regions of a twin, with "// ..." for the code between them.
func twinExcerpt(t *testing.T, check, twin string) string {
	files, err := filepath.Glob(filepath.Join(proofsDir, check, twin, "*.go"))
	require.NoError(t, err)
	var regions []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		matches := markedRegion.FindAllStringSubmatch(string(source), -1)
		require.Len(t, matches, strings.Count(string(source), "// excerpt:begin"), "%s lacks an excerpt:end", file)
		for _, match := range matches {
			dedented := strings.ReplaceAll("\n"+match[2], "\n"+match[1], "\n")
			regions = append(regions, strings.Trim(dedented, "\n"))
		}
	}
	require.NotEmpty(t, regions, "the %s twin marks no excerpt", twin)
	return strings.Join(regions, "\n// ...\n")
}

// withSection replaces what stands between a heading of doc.go and the next with a code block.
func withSection(t *testing.T, doc, title, code string) string {
	heading := "// # " + title + "\n//\n"
	before, rest, found := strings.Cut(doc, heading)
	require.True(t, found, "doc.go has no section %q", title)
	const nextHeading = "//\n// # "
	_, after, found := strings.Cut(rest, nextHeading)
	require.True(t, found, "no section follows %q in doc.go", title)

	var block strings.Builder
	for line := range strings.SplitSeq(code, "\n") {
		block.WriteString(strings.TrimRight("//\t"+line, "\t") + "\n")
	}
	return before + heading + block.String() + nextHeading + after
}
