package adapter

import (
	"sync/atomic"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/runner"
	"github.com/opvet/opvet/internal/summary"
)

// unit is the result of the facts analyzer, shared by all checks of one package. If there is nothing
// to analyse, only err may be set.
type unit struct {
	err error

	root    *summary.Package
	engine  *runner.Unit
	imports map[string]*packedSummary
	sources *sources
	damage  atomic.Pointer[error]
}

func newUnit(root *summary.Package, imports map[string]*packedSummary, sources *sources) *unit {
	u := &unit{root: root, imports: imports, sources: sources}
	u.engine = runner.NewUnit(root, u.lookup)
	return u
}

func (u *unit) lookup(path string) *summary.Package {
	if path == u.root.Path {
		return u.root
	}
	packed := u.imports[path]
	if packed == nil {
		return nil
	}
	p, err := packed.unpack()
	if err != nil {
		u.damage.Store(&err)
	}
	return p
}

func (u *unit) run(c *check.Check, settings check.Settings) (findings []check.Finding, err error) {
	defer recoverAsError(&err)
	findings, err = u.engine.RunOwn(c, settings)
	if damage := u.damage.Load(); damage != nil {
		return nil, *damage
	}
	return findings, err
}
