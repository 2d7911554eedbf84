package analyzers_test

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

// TestRewrites changes how every fixture is written, but not what it does, and expects the same verdicts.
// To read a rewritten module: go test ./analyzers -run Rewrites/nest -keep-programs FOLDER
// OPVET_REWRITE_ONLY, a regular expression, narrows it to the folders of some checks.
func TestRewrites(t *testing.T) {
	t.Parallel()
	var folders []string
	for _, c := range analyzers.Checks() {
		if regexp.MustCompile(os.Getenv("OPVET_REWRITE_ONLY")).MatchString(c.Name) {
			folders = append(folders, "./"+c.Name+"/...")
		}
	}
	verdicts := func(t *testing.T, dir string) []finding {
		return filter(analyse(t, driver.Request{Dir: dir, Patterns: folders, Checks: analyzers.Checks()}), isEnabled)
	}
	original := verdicts(t, testdata("checks"))
	for i, r := range fixtureRewrites {
		t.Run(r.name, func(t *testing.T) {
			root := filepath.Join(cmp.Or(*keepPrograms, t.TempDir()), r.name)
			require.NoError(t, os.CopyFS(root, os.DirFS(testdata("checks"))))
			rewriteModule(t, root, r.apply, rand.New(rand.NewPCG(*seed, uint64(i))))
			failOn(t, changedVerdicts(original, verdicts(t, root)))
		})
	}
}

// changedVerdicts compares how many findings each check has in each fixture. A finding may move to a new helper.
func changedVerdicts(before, after []finding) (problems []string) {
	balance := map[string]int{}
	key := func(f finding) string { return f.Check + " in " + filepath.Dir(f.file) }
	for _, f := range before {
		balance[key(f)]--
	}
	for _, f := range after {
		balance[key(f)]++
	}
	for change, sides := range map[string][2][]finding{"lost": {before, after}, "gained": {after, before}} {
		for _, f := range sides[0] {
			isSame := func(other finding) bool {
				return other.Check == f.Check && other.file == f.file && other.Pos.Line == f.Pos.Line
			}
			if balance[key(f)] != 0 && len(filter(sides[0], isSame)) > len(filter(sides[1], isSame)) {
				problems = append(problems, fmt.Sprintf("%s: %s:%d: %s: %s", f.Check, f.file, f.Pos.Line, change, f.Message))
			}
		}
	}
	slices.Sort(problems)
	return problems
}

// sourceFile is a fixture under rewrite. No edit adds a line, so findings keep theirs.
type sourceFile struct {
	text   string
	tokens *token.File
	random *rand.Rand
	edits  []textEdit
}

type textEdit struct {
	start, end int
	text       string
}

func (f *sourceFile) source(node ast.Node) string {
	return f.text[f.tokens.Offset(node.Pos()):f.tokens.Offset(node.End())]
}

func (f *sourceFile) replace(start, end token.Pos, text string) {
	f.edits = append(f.edits, textEdit{f.tokens.Offset(start), f.tokens.Offset(end), text})
}

func (f *sourceFile) insert(at token.Pos, text string) { f.replace(at, at, text) }

func (f *sourceFile) wrap(node ast.Node, function string) {
	f.insert(node.Pos(), function+"(")
	f.insert(node.End(), ")")
}

func (f *sourceFile) edited() string {
	slices.SortStableFunc(f.edits, func(a, b textEdit) int { return a.start - b.start })
	var text strings.Builder
	done := 0
	for _, edit := range f.edits {
		text.WriteString(f.text[done:edit.start] + edit.text)
		done = edit.end
	}
	return text.String() + f.text[done:]
}

func rewriteModule(t *testing.T, root string, apply func(*sourceFile, ast.Node) bool, random *rand.Rand) {
	t.Helper()
	edits := 0
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || checkOf(name) == "" || !strings.HasSuffix(name, ".go") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		fset := token.NewFileSet()
		syntax, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
		require.NoError(t, err)
		file := &sourceFile{text: string(text), tokens: fset.File(syntax.Pos()), random: random}
		ast.Inspect(syntax, func(node ast.Node) bool { return apply(file, node) })
		edits += len(file.edits)
		if strings.Contains(file.edited(), "rewritten.") {
			file.insert(syntax.Name.End(), `; import "example.com/fixtures/rewritten"`)
		}
		if strings.Contains(file.edited(), "stdlog.") {
			file.insert(syntax.Name.End(), `; import stdlog "log"`)
		}
		return os.WriteFile(filepath.Join(root, name), []byte(file.edited()), 0o644)
	}))
	require.Positive(t, edits, "the rewrite applies nowhere")
	require.NoError(t, os.CopyFS(filepath.Join(root, "rewritten"), os.DirFS(testdata("rewritten"))))
}
