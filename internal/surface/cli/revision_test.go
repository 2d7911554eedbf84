package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p *project) git(args ...string) string {
	p.t.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir = p.dir
	command.Env = append(command.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_OPTIONAL_LOCKS=0")
	out, err := command.CombinedOutput()
	require.NoError(p.t, err, "%s", out)
	return string(out)
}

func (p *project) commit() {
	p.t.Helper()
	p.git("init", "--quiet")
	p.git("add", ".")
	p.git("commit", "--quiet", "--message=Change")
}

func TestNewFromRev(t *testing.T) {
	p := newProject(t)
	p.write(".gitattributes", "* export-ignore\n")
	p.code("cmd", `plain("A")`)
	p.code("lib", `plain("B")`, `mendable("C")`)
	p.commit()
	p.run("-new-from-rev=HEAD").expect(t, 0, "")

	p.git("mv", "lib", "moved")
	p.code("cmd", `plain("D")`, `plain("A")`, `mendable("E")`)
	status, index := p.git("status", "--porcelain", "--ignored"), p.read(".git/index")
	const added = "cmd/code.go:4:2: bad D (plain)\n"
	r := p.run("-new-from-rev", "HEAD", p.dir+"/...").expect(t, 1, added+"cmd/code.go:6:2: bad E (mendable)\n")
	assert.Contains(t, r.stderr, "2 findings (3 already in HEAD)")
	assert.Equal(t, index, p.read(".git/index"))
	assert.Equal(t, status, p.git("status", "--porcelain", "--ignored"))

	p.run("-new-from-rev=HEAD", "-fix").expect(t, 1, added)
	assert.Contains(t, p.read("moved/code.go"), `mendable("C")`, "an old finding is left alone")
	p.code("fresh", `plain("A")`)
	p.run("-new-from-rev=HEAD", "-C", filepath.Join(p.dir, "fresh")).expect(t, 1, "code.go:4:2: bad A (plain)\n")
}

func TestNewFromRevBorrowsWhatGitDoesNotHave(t *testing.T) {
	outer := newProject(t)
	outer.write("shared/go.mod", "module example.com/shared\n")
	outer.code("shared", `fine("")`)
	p := &project{t, filepath.Join(outer.dir, "operator"), analyse}
	p.write("go.mod", "module m\n\ngo 1.26\n\nrequire example.com/shared v0.0.0\n\nreplace example.com/shared => ../shared\n")
	p.write(".gitignore", "zz_*\n")
	p.write("cmd/zz_generated.go", "package main\n\nfunc generated() {}\n")
	p.write("cmd/import.go", "package main\n\nimport _ \"example.com/shared\"\n")
	p.code("cmd", `plain("A")`, "generated()")
	p.commit()
	assert.NotContains(t, p.run("-new-from-rev=HEAD").expect(t, 0, "").stderr, "could be analysed")
	assert.Contains(t, outer.read("shared/go.mod"), "shared", "the copy's links are not followed when it is removed")
}

func TestNewFromRevThatIsMissingOrBroken(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A")`, "missing()")
	assert.Contains(t, p.run("-new-from-rev=HEAD").expect(t, 2, "").stderr, "not a git repository")
	p.commit()
	p.code("cmd", `plain("A")`)
	p.commit()
	r := p.run("-new-from-rev=HEAD~1").expect(t, 1, "cmd/code.go:4:2: bad A (plain)\n")
	assert.Regexp(t, `not everything at HEAD~1 could be analysed(?s:.*)undefined: missing`, r.stderr)
	for _, name := range []string{"absent", "--all"} {
		assert.Contains(t, p.run("-new-from-rev="+name).expect(t, 2, "").stderr, `unknown revision "`+name)
	}

	shallow := &project{t, t.TempDir(), analyse}
	shallow.git("clone", "--quiet", "--depth=1", "file://"+p.dir, ".")
	assert.Contains(t, shallow.run("-new-from-rev=HEAD~1").expect(t, 2, "").stderr, "not in this shallow clone")
}

func TestBaselineSetting(t *testing.T) {
	p := newProject(t)
	p.code("cmd", `plain("A")`)
	p.write(".opvet.yml", "baseline: b.yml")
	assert.Contains(t, p.run().expect(t, 2, "").stderr, "create it with -write-baseline")
	p.run("-write-baseline=b.yml").expect(t, 0, "")
	p.run("-C", filepath.Join(p.dir, "cmd")).expect(t, 0, "")
	p.write("none.yml", "")
	p.run("-baseline=none.yml").expect(t, 1, "cmd/code.go:4:2: bad A (plain)\n")
}
