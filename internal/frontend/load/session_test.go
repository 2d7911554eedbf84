package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opvet/opvet/internal/frontend/load"
)

func TestASessionKeepsTheSummariesThatAnEditCannotAffect(t *testing.T) {
	tr := newTree(t, goMod+`
-- top/top.go --
package top
import "example.com/m/middle"
var _ = middle.F
-- middle/middle.go --
package middle
import "example.com/m/bottom"
func F() { bottom.F() }
-- bottom/bottom.go --
package bottom
import "strings"
func F() { strings.ToUpper("") }
`)
	var session load.Session
	before, err := session.Load(t.Context(), load.Config{Dir: tr.dir})
	require.NoError(t, err)
	tr.write("-- middle/more.go --\npackage middle\nimport \"strings\"\nvar _ = strings.ToLower(``)\n")
	after, err := session.Load(t.Context(), load.Config{Dir: tr.dir})
	require.NoError(t, err)

	t.Setenv("OPVET_CACHE", "off")
	fresh := tr.loadCleanly()
	for name, kept := range map[string]bool{"bottom": true, "middle": false, "top": false} {
		path := "example.com/m/" + name
		assert.Equal(t, kept, before.Lookup(path) == after.Lookup(path), name)
		assert.Equal(t, fresh.Lookup(path).Encode(), after.Lookup(path).Encode(), name)
	}
}
