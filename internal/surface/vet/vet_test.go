package vet

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	if Invoked(os.Args[1:]) {
		Main()
	}
	os.Exit(m.Run())
}

func TestInvoked(t *testing.T) {
	for _, args := range [][]string{{"-V=full"}, {"-flags"}, {"-enable=all", "-json", "/tmp/b001/vet.cfg"}} {
		assert.True(t, Invoked(args), args)
	}
	for _, args := range [][]string{nil, {"./..."}, {"version"}, {"-config", "opvet.cfg"}} {
		assert.False(t, Invoked(args), args)
	}
}

func TestReplacedByFolder(t *testing.T) {
	for dir, want := range map[string]bool{
		"/src/operator/api/v1":                       true,
		"/var/jenkins/job@2/api/v1":                  true,
		"/src/operator/vendor/example.com/api/v1":    false,
		"/go/pkg/mod/example.com/api@v0.1.0/v1":      false,
		"/go/pkg/mod/example.com/fork@v0.0.0-1-a/v1": false,
	} {
		assert.Equal(t, want, replacedByFolder(unit{Dir: dir, ImportPath: "example.com/api/v1", ModuleVersion: "v0.1.0"}), dir)
	}
	assert.False(t, replacedByFolder(unit{Dir: "/usr/local/go/src/fmt", ImportPath: "fmt"}))
}

// module is a project with a malformed directive, which shows whether a package was analysed.
type module struct {
	t   *testing.T
	dir string
}

func newModule(t *testing.T) module {
	m := module{t, t.TempDir()}
	m.write("go.mod", "module example.com/app\ngo 1.26\nrequire example.com/api v0.1.0\nreplace example.com/api => ./api\n")
	m.write("legacy/legacy.go", "package legacy\nimport _ \"example.com/api\"\n//opvet:ignore retryreuse\n")
	m.write("api/go.mod", "module example.com/api\ngo 1.26\n")
	m.write("api/api.go", "package api\n//opvet:ignore lostwrite\n")
	return m
}

func (m module) write(name, content string) {
	path := filepath.Join(m.dir, name)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m.t, os.WriteFile(path, []byte(content), 0o666))
}

func (m module) vet(args ...string) (string, error) {
	self, err := os.Executable()
	require.NoError(m.t, err)
	cmd := exec.Command("go", append([]string{"vet", "-vettool=" + self}, args...)...)
	cmd.Dir = m.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestChangedSettingsAreNotReplayed(t *testing.T) {
	m := newModule(t)
	out, err := m.vet("./...")
	require.Error(t, err)
	assert.Regexp(t, `^legacy/legacy.go:3:1: .* gives no reason.* \(directive\)\n$`, out)

	m.write(".opvet.yml", "exclude: [legacy]\n")
	out, err = m.vet("./...")
	require.NoError(t, err, out)

	m.write(".opvet.yml", "exlude: [legacy]\n")
	out, err = m.vet("./...")
	require.Error(t, err)
	assert.Contains(t, out, `did you mean "exclude"?`)
}

func TestUnknownCheckInFlag(t *testing.T) {
	out, err := newModule(t).vet("-enable=wachonly", "./...")
	require.Error(t, err)
	assert.Contains(t, out, `did you mean "watchonly"?`)
}

func TestReplacedModuleIsFirstParty(t *testing.T) {
	out, err := newModule(t).vet("example.com/api")
	require.Error(t, err)
	assert.Contains(t, out, "lostwrite gives no reason")
}
