package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/surface/cli"
	"github.com/opvet/opvet/internal/surface/driver"
)

// The models in use are those of the whole process, so this test is not parallel.
func TestModels(t *testing.T) {
	t.Cleanup(func() { library.Use(nil) })
	dir := t.TempDir()
	settings, file := filepath.Join(dir, ".opvet.yml"), filepath.Join(dir, "model.yml")
	run := func(setting, model string) ran {
		require.NoError(t, os.WriteFile(settings, []byte("version: 1\nmodels: "+setting+"\n"), 0o644))
		require.NoError(t, os.WriteFile(file, []byte(model), 0o644))
		var stdout, stderr strings.Builder
		command := cli.Command{Checks: analyzers.Checks(), Analyse: driver.Run, Stdout: &stdout, Stderr: &stderr}
		code := command.Run(t.Context(), []string{"-C", "../../../testdata/checks", "-config", settings, "./_modelled"})
		return ran{code, stdout.String(), stderr.String()}
	}
	const pkg = "example.com/fixtures/_modelled"
	inFile := func(row string) ran {
		return run("[model.yml]", "version: 1\npackages:\n  - path: "+pkg+"\n    rows:\n      - "+row+"\n")
	}
	inline := func(row string) ran { return run("[{version: 1, packages: [{path: "+pkg+", rows: ["+row+"]}]}]", "") }

	run("[]", "").expect(t, 0, "")
	for place, with := range map[string]func(string) ran{"model.yml:5: ": inFile, ".opvet.yml:2: ": inline} {
		found := with("{names: Save, effect: request, verb: update, client: 1, object: 2}")
		assert.Equal(t, 1, found.code, found.stderr)
		assert.Contains(t, found.stdout, "lostwrite")

		// The answer to the first model is not used again.
		with("{names: Save, effect: request, verb: update, client: 1, object: 2, subresource: status}").expect(t, 0, "")

		for row, message := range map[string]string{
			"{names: Safe, effect: none}":                          `has no Safe; did you mean "Save"?`,
			"{names: Save, effect: reqest}":                        `unknown effect "reqest"; did you mean "request"?`,
			"{names: Save, effect: request, verb: get, object: 3}": "needs argument 3 of Save, which has only 3",
			"{names: Reconciler, effect: log, kind: Pod}":          `unknown key "kind"`,
		} {
			stderr := with(row).expect(t, 2, "").stderr
			assert.Contains(t, stderr, place, row)
			assert.Contains(t, stderr, message, row)
		}
	}
	assert.Contains(t, run("[absent.yml]", "").expect(t, 2, "").stderr, "absent.yml")
}
