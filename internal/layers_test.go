package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/opvet/opvet/"

// Each layer may import itself and those before it.
var layers = []string{
	"internal/support", "internal/summary", "internal/knowledge", "internal/frontend", "internal/engine",
	"internal/operator", "internal/question", "internal/check", "analyzers", "internal/surface",
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return isUnder(dir, layer) })
}

func isUnder(dir string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return dir == root || strings.HasPrefix(dir, root+"/") })
}

// eachSource visits the files of the layers, apart from tests.
func eachSource(t *testing.T, visit func(name, text string)) {
	t.Helper()
	root := os.DirFS("..")
	for _, top := range []string{"internal", "analyzers"} {
		require.NoError(t, fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			isSource := strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
			if err != nil || !isSource || strings.Contains(name, "/testdata/") {
				return err
			}
			text, err := fs.ReadFile(root, name)
			visit(name, string(text))
			return err
		}))
	}
}

func TestLayersImportOnlyThoseBeforeThem(t *testing.T) {
	eachSource(t, func(name, text string) {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		require.NoError(t, err)
		dir := path.Dir(name)
		require.GreaterOrEqual(t, layerOf(dir), 0, "%s is in no layer", name)
		for _, spec := range file.Imports {
			quoted, _ := strconv.Unquote(spec.Path.Value)
			imported, isOwn := strings.CutPrefix(quoted, module)
			if !isOwn {
				continue
			}
			allowed := layerOf(imported) <= layerOf(dir)
			if isCheck := path.Dir(dir) == "analyzers"; isCheck {
				allowed = isUnder(imported, "internal/operator", "internal/question", "internal/check")
			}
			assert.True(t, allowed, "%s imports %s", name, imported)
		}
	})
}

func TestChecksLeaveTheEvaluatorToQuestions(t *testing.T) {
	eachSource(t, func(name, text string) {
		if isUnder(name, "analyzers") && path.Base(name) != "doc.go" {
			assert.False(t, strings.Contains(text, ".Machine") || strings.Contains(text, ".Instr()"), "%s reaches into the engine", name)
		}
	})
}

func TestOnlyTheModelsNameALibrary(t *testing.T) {
	eachSource(t, func(name, text string) {
		if layer := layerOf(name); layer < layerOf("internal/engine") || layer > layerOf("analyzers") || path.Base(name) == "doc.go" {
			return
		}
		for line := range strings.Lines(text) {
			code, _, _ := strings.Cut(line, "// ")
			// The text of a fix names the packages that it imports, in braces.
			isNamed := strings.Contains(code, `"k8s.io/`) || strings.Contains(code, `"sigs.k8s.io/`)
			assert.False(t, isNamed, "%s names a library: %s", name, strings.TrimSpace(line))
		}
	})
}
