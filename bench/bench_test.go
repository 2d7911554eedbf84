package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditsGoToTheMostImportedPackageOfTheCopy(t *testing.T) {
	original := t.TempDir()
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	require.NoError(t, os.CopyFS(original, fstest.MapFS{
		"api/go.mod":         file("module api\ngo 1.26\n"),
		"api/api.go":         file("package api\n"),
		"m/go.mod":           file("module m\ngo 1.26\nrequire api v0.0.0\nreplace api => ../api\n"),
		"m/a.go":             file("package m\nimport _ `m/shared`\n"),
		"m/a_test.go":        file("package m\n"),
		"m/shared/shared.go": file("package shared\nimport _ `api`\n"),
	}))
	s, err := copySubject(t.Context(), filepath.Join(original, "m"), t.TempDir(), []string{"./...", "api"})
	require.NoError(t, err)
	assert.Equal(t, "m/shared", s.edited.ImportPath)
	assert.NoFileExists(t, filepath.Join(s.dir, "a_test.go"))

	require.NoError(t, s.addFunction())
	for dir, edited := range map[string]bool{s.dir: true, filepath.Join(original, "m"): false} {
		text, err := os.ReadFile(filepath.Join(dir, "shared", "shared.go"))
		require.NoError(t, err)
		assert.Equal(t, edited, string(text) != "package shared\nimport _ `api`\n", dir)
	}
}

func TestGeneratedOperatorsTypeCheck(t *testing.T) {
	dirs := []string{t.TempDir()}
	require.NoError(t, generateWide(dirs[0], "..", 1))
	for _, shape := range shapes {
		dir, err := long{shape, 2}.generate(t.TempDir(), "..")
		require.NoError(t, err)
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		size, err := factBytes(t.Context(), dir)
		require.NoError(t, err)
		assert.Positive(t, size)
	}
}

func TestAMissedTargetIsMarked(t *testing.T) {
	var r report
	r.atLeast("speed", 51, 50, "x")
	assert.False(t, r.missed)
	r.atMost("memory", 601, 600, " MB")
	assert.True(t, r.missed)
	assert.Contains(t, r.String(), "| speed | 51.00x | at least 50x | met |\n| memory | 601.00 MB | at most 600 MB | MISSED |\n")
}

func TestBadArguments(t *testing.T) {
	for want, args := range map[string][]string{
		`unknown row "warm"`:   {"-rows=warm", "."},
		`unknown peer "gopls"`: {"-peers=gopls", "."},
		"no directory with a":  {"absent"},
		"needs golangci-lint":  {"-golangci-lint=absent", "."},
	} {
		_, err := parse(args)
		assert.ErrorContains(t, err, want)
	}
}
