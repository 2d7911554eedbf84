package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
)

const clientset = vendoring + `
-- vendor/example.com/dep/dep.go --
package dep
import "example.com/dep/inner"
type Interface interface {
	AppsV1() inner.AppsV1Interface
	BatchV1() inner.BatchV1Interface
}
type Clientset struct {
	appsV1  *inner.AppsV1Client
	batchV1 *inner.BatchV1Client
}
func (c *Clientset) AppsV1() inner.AppsV1Interface { return c.appsV1 }
func (c *Clientset) BatchV1() inner.BatchV1Interface { return c.batchV1 }
-- vendor/example.com/dep/inner/inner.go --
package inner
type AppsV1Interface interface{ Deployments() int }
type BatchV1Interface interface{ Jobs() int }
type AppsV1Client struct{ AppsV1Interface }
type BatchV1Client struct{ BatchV1Interface }
type Batch interface{ BatchV1() BatchV1Interface }
-- wrap/wrap.go --
package wrap
import ("example.com/dep"; "example.com/dep/inner")
type Clients struct{ *dep.Clientset }
var All dep.Interface = Clients{}
var Batch inner.Batch = All
func Deployments() int { return All.AppsV1().Deployments() }
`

func TestASummaryIsTheSameWhicheverGroupsOfAClientsetAreInUse(t *testing.T) {
	tr := newTree(t, clientset)
	alone := tr.loadCleanly().Lookup("example.com/m/wrap").Encode()

	tr.write("-- jobs/jobs.go --\npackage jobs\nimport \"example.com/m/wrap\"\nvar Jobs = wrap.Batch.BatchV1().Jobs()\n")
	assert.Equal(t, []string{"example.com/m/jobs"}, tr.loadCleanly().Lowered)
	tr.write("-- top/top.go --\npackage top\nimport \"example.com/m/jobs\"\nvar More = jobs.Jobs + 1\n")
	assert.Equal(t, []string{"example.com/m/top"}, tr.loadCleanly().Lowered)

	t.Setenv("OPVET_CACHE", "off")
	assert.Equal(t, alone, tr.loadCleanly().Lookup("example.com/m/wrap").Encode())
}

func TestASessionSeesChangesInTheTypesOfDependencies(t *testing.T) {
	tr := newTree(t, clientset)
	var session load.Session
	problems := func() []string {
		program, err := session.Load(t.Context(), load.Config{Dir: tr.dir})
		require.NoError(t, err)
		return program.Problems
	}
	require.Empty(t, problems())
	use := func(expression string) {
		tr.write("-- wrap/more.go --\npackage wrap\nvar More int = " + expression + "\n")
	}
	use("All.AppsV1().Deployments()")
	require.Empty(t, problems(), "the same declarations")
	use("All.BatchV1().Jobs()")
	require.Empty(t, problems(), "more of them")

	tr.write(`-- vendor/example.com/dep/inner/inner.go --
package inner
type AppsV1Interface interface{ Deployments() int }
type BatchV1Interface interface{ Jobs() string }
type Batch interface{ BatchV1() BatchV1Interface }
`)
	require.NotEmpty(t, problems(), "a change in an indirect import")
	assert.Regexp(t, `^wrap/more.go:2:16: cannot use .* as int`, problems()[0])
}
