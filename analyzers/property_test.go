package analyzers_test

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/analyzers"
	"github.com/opvet/opvet/internal/surface/driver"
)

var (
	seed         = flag.Uint64("seed", 1, "seed of the generated programs")
	keepPrograms = flag.String("keep-programs", "", "write the generated programs to this new `folder`, and keep them")
)

// TestProperties generates all its programs into one module, since loading the libraries is the cost.
func TestProperties(t *testing.T) {
	t.Parallel()
	root := emptyFixtureModule(t)
	random := rand.New(rand.NewPCG(*seed, 0))
	for _, s := range scenarios {
		for r := range allRewrites + 1 {
			generate(t, root, path.Join(s.check, "faulty", r.String()), r, random, func(p *program) string { return s.source(p, true) })
			generate(t, root, path.Join(s.check, "correct", r.String()), r, random, func(p *program) string { return s.source(p, false) })
		}
	}
	for _, e := range extremes {
		generate(t, root, path.Join("extremes", e.name), 0, random, func(*program) string { return extremeOperator(e.wrap) })
	}
	t.Logf("to read the programs: go test ./analyzers -run Properties -seed %d -keep-programs FOLDER", *seed)

	findings := analyse(t, driver.Request{Dir: root, Checks: analyzers.Checks()})
	under := func(elements ...string) []finding {
		return filter(findings, func(f finding) bool { return strings.HasPrefix(f.file, path.Join(elements...)+"/") })
	}

	for _, s := range scenarios {
		t.Run(s.check+"/a finding survives rewrites", func(t *testing.T) {
			var problems []string
			for r := range allRewrites + 1 {
				found := filter(under(s.check, "faulty", r.String()), func(f finding) bool { return f.Check == s.check })
				if len(found) != 1 {
					problems = append(problems, fmt.Sprintf("%s/faulty/%s: %d findings %q", s.check, r, len(found), describe(found)))
				}
			}
			failOn(t, problems)
		})
		t.Run(s.check+"/rewrites create no finding", func(t *testing.T) {
			failOn(t, describe(under(s.check, "correct")))
		})
	}
	for _, e := range extremes {
		t.Run("extremes/"+e.name, func(t *testing.T) {
			bystander := func(f finding) bool { return f.Check == "unboundedwait" && f.Func == "Bystander.Reconcile" }
			found := under("extremes", e.name)
			assert.Len(t, filter(found, bystander), 1, "the plain fault in the same binary")
			failOn(t, describe(filter(found, func(f finding) bool { return !bystander(f) })))
		})
	}
}

// emptyFixtureModule makes a module with the dependencies and the API of the fixtures.
func emptyFixtureModule(t *testing.T) string {
	t.Helper()
	root := *keepPrograms
	if root == "" {
		root = t.TempDir()
	}
	fixtures := os.DirFS(testdata("checks"))
	for _, dir := range []string{"api", "kinds"} {
		sub, err := fs.Sub(fixtures, dir)
		require.NoError(t, err)
		require.NoError(t, os.CopyFS(filepath.Join(root, dir), sub))
	}
	for _, file := range []string{"go.mod", "go.sum"} {
		content, err := fs.ReadFile(fixtures, file)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(root, file), content, 0o644))
	}
	return root
}

func describe(findings []finding) []string {
	lines := make([]string, len(findings))
	for i, f := range findings {
		lines[i] = fmt.Sprintf("%s:%d: %s (%s)", f.file, f.Pos.Line, f.Message, f.Check)
	}
	return lines
}
