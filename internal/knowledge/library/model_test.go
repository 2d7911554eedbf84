package library_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/knowledge/library"
)

const header = "version: 1\npackages:\n  - path: example.com/lib\n    rows:\n"

func read(t *testing.T, text string) (*library.Model, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("model.yml", []byte(text), 0o644))
	return library.ReadModel("model.yml")
}

func use(t *testing.T, text string) {
	t.Helper()
	model, err := read(t, text)
	require.NoError(t, err)
	library.Use([]*library.Model{model})
	t.Cleanup(func() { library.Use(nil) })
}

func TestBuiltInModelsAreValidAsAUsersWouldBe(t *testing.T) {
	files, err := filepath.Glob("models/*")
	require.NoError(t, err)
	require.Len(t, files, len(library.BuiltIn()))
	described := map[string]string{}
	for _, file := range files {
		model, err := library.ReadModel(file)
		require.NoError(t, err)
		for _, row := range model.Rows {
			if row.Call.Role == library.None && !row.Call.Inert {
				continue
			}
			for name := range row.Qualified() {
				assert.Empty(t, described[name], "%s has an effect in %s too", name, file)
				described[name] = file
			}
		}
	}
}

func TestMalformedRows(t *testing.T) {
	for row, message := range map[string]string{
		`{names: F, effect: run.pol}`:                       `unknown effect "run.pol"; did you mean "run.poll"?`,
		`{names: F, effect: run.poll}`:                      `the key "function" is missing`,
		`{names: F, effect: log, object: 1}`:                `unknown key "object"`,
		`{names: F, effect: run.poll, function: two}`:       `function: expected the number of an argument`,
		`{names: F, effect: run.poll, function: -2}`:        `function: expected the number of an argument`,
		`{names: F, effect: run.poll, function: }`:          `function: expected the number of an argument`,
		`{names: F, effect: request, verb: put, object: 1}`: `unknown verb "put"`,
		`{names: F, effect: request, verb: get}`:            `the key "object" is missing`,
		`{names: F, effect: none, runs: soon}`:              `unknown timing "soon"`,
		`{names: F, effect: [log]}`:                         `effect: expected text`,
		`{names: F, effect: log, effect: clock}`:            `the key "effect" is given twice`,
		`{names: F, is: fatl}`:                              `unknown trait "fatl"; did you mean "fatal"?`,
		`{names: F, is: {fatal: very}}`:                     `the trait "fatal" takes no detail`,
		`{names: F, is: {event: Rename}}`:                   `unknown detail "Rename"`,
		`{names: F}`:                                        `the row says nothing`,
		`{effect: log}`:                                     `the key "names" is missing`,
		`{names: [], effect: log}`:                          `names: expected a name`,
		`{names: "(*T).M", effect: log}`:                    `names: expected a name`,
		`{names: [F, F], effect: log}`:                      `example.com/lib.F already has an effect, from line 5`,
		`F`:                                                 `expected "key: value" pairs`,
	} {
		_, err := read(t, header+"      - "+row+"\n")
		assert.ErrorContains(t, err, "model.yml:5: "+message, row)
	}
}

func TestMalformedFiles(t *testing.T) {
	for text, message := range map[string]string{
		"":                          `model.yml:1: the key "version" is missing`,
		"version: 2\nsomething: 1":  "model.yml:1: format version 2 needs a newer opvet",
		"version: 1\npackage: []\n": `model.yml:2: unknown key "package"; did you mean "packages"?`,
		"version: 1\npackages:\n  - {path: a b, rows: []}": "model.yml:3: path: expected an import path",
		strings.Repeat("#", library.MaxSize+1):             "model.yml: the file is larger than the limit",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, message)
	}
}

func TestModelAsEditorsSaveIt(t *testing.T) {
	text := header + "      - {names: Nap, effect: wait.sleep}\n"
	plain, err := read(t, text)
	require.NoError(t, err)
	saved, err := read(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	require.NoError(t, err)
	assert.Equal(t, plain, saved)
}

func TestWhichRowCounts(t *testing.T) {
	use(t, header+`
      - {names: "*", effect: log}
      - {names: Nap, effect: wait.sleep}
      - {of: "*", names: Die*, is: fatal}
  - path: example.com/lib/v3
    rows: [{names: Nap, effect: clock}]
  - path: example.com/tree/...
    rows: [{names: Nap, effect: wait.sleep}]
  - path: time
    rows: [{names: Sle*, effect: none}]
`)
	for name, role := range map[string]library.Role{
		"example.com/lib.Nap":         library.Sleep,
		"example.com/lib.T.Nap":       library.Log,
		"example.com/lib/v2.Nap":      library.Sleep,
		"example.com/lib/v3.Nap":      library.Clock,
		"example.com/lib/v1.Nap":      library.None,
		"example.com/library.Nap":     library.None,
		"example.com/tree.Nap":        library.Sleep,
		"example.com/tree/v2/a/b.Nap": library.Sleep,
		"example.com/treetop.Nap":     library.None,
		"time.Sleep":                  library.None,
		"time.Now":                    library.Clock,
	} {
		assert.Equal(t, role, library.Lookup(name).Role, name)
	}
	assert.True(t, library.Has("example.com/lib.T.DieNow", library.Fatal))
	assert.Equal(t, library.Log, library.Lookup("example.com/lib.T.DieNow").Role)
	assert.False(t, library.Has("example.com/lib.DieNow", library.Fatal))
}

func TestDigestFollowsTheModels(t *testing.T) {
	assert.Empty(t, library.Digest())
	use(t, header+"      - {names: Nap, effect: wait.sleep}\n")
	first := library.Digest()
	use(t, header+"      - {names: Nap, effect: clock}\n")
	assert.NotEqual(t, first, library.Digest())
	library.Use(nil)
	assert.Empty(t, library.Digest())
	assert.Equal(t, library.None, library.Lookup("example.com/lib.Nap").Role)
}
