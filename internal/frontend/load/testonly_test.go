package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTestCodeIsToldByEvidence(t *testing.T) {
	tr := newTree(t, goMod+`
-- main.go --
package main
import ("testing"; "example.com/m/tests/mock"; _ "example.com/m/shared")
func main() { if !testing.Testing() { mock.Run() } }
-- main_test.go --
package main
import (_ "example.com/m/shared"; _ "example.com/m/double"; _ "example.com/m/exported")
-- tests/mock/mock.go --
package mock
import "testing"
func Run() {}
func RunFaster(testing.TB) {}
-- tests/mock/expect.go --
package mock
import ("testing"; "example.com/m/samples")
func Expect(*testing.T) { samples.F() }
-- samples/samples.go --
package samples
func F() {}
-- shared/shared.go --
package shared
-- double/double.go --
package double
import _ "example.com/m/double/below"
-- double/below/below.go --
package below
-- exported/controller.go --
package exported
type R struct{}
func (R) Reconcile() {}
-- library/library.go --
package library
-- library/library_test.go --
package library_test
import _ "example.com/m/library"
-- suite/suite_test.go --
//go:build e2e

package suite
import _ "example.com/m/steps"
-- steps/steps.go --
package steps
-- harness/harness.go --
package harness
import "testing"
var T *testing.T
-- harness/plain.go --
package harness
`)
	for range 2 {
		program := tr.loadCleanly()
		assert.Equal(t, []string{"m", "m/exported", "m/library", "m/shared", "m/tests/mock"}, loaded(program))
		assert.ElementsMatch(t, []string{"m/double", "m/double/below", "m/harness", "m/samples", "m/steps"},
			short(program.TestCode))
		var functions []string
		for _, path := range []string{"example.com/m", "example.com/m/tests/mock"} {
			for _, f := range program.Lookup(path).Funcs {
				functions = append(functions, f.Name)
			}
		}
		assert.Subset(t, short(functions), []string{"m.main", "m/tests/mock.Run"})
		assert.NotContains(t, short(functions), "m/tests/mock.Expect")
	}
	assert.Contains(t, loaded(tr.loadCleanly(".", "./double")), "m/double", "its importers may be among the rest")
}
