package integration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// finding is what all drivers agree on. File is relative to the fixture.
type finding struct {
	Check, File  string
	Line, Column int
	Message      string
}

// operator returns a fresh copy of the fixture. Its new path also keeps go vet from replaying
// another test's results.
func operator(t *testing.T) shell {
	t.Helper()
	s := newShell(t)
	require.NoError(t, os.CopyFS(s.dir, os.DirFS("testdata/operator")))
	return s
}

// repair applies the remedy of every finding in the fixture.
func repair(s shell) {
	s.t.Helper()
	s.replace("internal/store/write.go", "recording pods: %v", "recording pods: %w")
	s.replace("internal/store/write.go", "\t\t//opvet:ignore lostwrite\n", "")
	s.replace("internal/store/write.go", "\t\tmetav1.SetMetaDataAnnotation(&service.ObjectMeta, \"example.com/certificate\"",
		`		if err := c.Get(ctx, client.ObjectKeyFromObject(service), service); err != nil {
			return err
		}
		metav1.SetMetaDataAnnotation(&service.ObjectMeta, "example.com/certificate"`)
	s.replace("internal/store/read.go", `client.MatchingFields{"spec.subdomain"`, `client.MatchingLabels{"subdomain"`)
	s.replace("internal/setup/setup.go", "For(&corev1.Service{}).", "For(&corev1.Service{}).\n\t\tOwns(&corev1.Secret{}).")
}

// standalone runs an opvet binary on the fixture, and requires each of the fixture's faults once.
func standalone(s shell, opvet string) []finding {
	s.t.Helper()
	var report struct{ Findings []finding }
	o := s.expect(1, opvet, "-format=json", "./...")
	require.NoError(s.t, json.Unmarshal([]byte(o.stdout), &report))
	var checks []string
	for _, f := range report.Findings {
		checks = append(checks, f.Check)
		if f.Check == "missingindex" {
			// Only main can find it, so every driver has to reach across three imports.
			require.Equal(s.t, "internal/store/read.go", f.File)
		}
	}
	require.ElementsMatch(s.t, []string{"retryreuse", "notfoundrequeue", "missingindex", "maskedconflict", "directive"}, checks, "%s", o)
	return report.Findings
}

// release is the tag of the repository that published makes.
const release = "v0.0.1"

// published returns a git repository that holds the working tree, committed or not.
func published(t *testing.T) string {
	t.Helper()
	source, repository := newShell(t), newShell(t)
	source.dir = project(t, ".")
	files := source.expect(0, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").stdout
	for name := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		if info, err := os.Stat(filepath.Join(source.dir, name)); err == nil && info.Mode().IsRegular() {
			repository.write(name, source.read(name))
		}
	}
	repository.expect(0, "git", "init", "--quiet")
	repository.expect(0, "git", "add", ".")
	repository.expect(0, "git", "commit", "--quiet", "--message=Release")
	repository.expect(0, "git", "tag", release)
	return repository.dir
}
