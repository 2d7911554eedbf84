package adapter

import (
	"os"
	"sync"
	"sync/atomic"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/check/runner"
	"github.com/opvet/opvet/internal/check/source"
	"github.com/opvet/opvet/internal/knowledge/manifest"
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

	parsing sync.Mutex
	parsed  *source.Files
}

func newUnit(root *summary.Package, imports map[string]*packedSummary, sources *sources) *unit {
	u := &unit{root: root, imports: imports, sources: sources}
	u.engine = runner.NewUnit(root, u.lookup)
	u.parsed = source.NewFiles(u.dir, os.ReadFile)
	u.engine.ModuleFiles = openModule(sources.moduleDir(root))
	return u
}

// modules lets the packages of one run share the manifests of their module, by its folder.
var modules sync.Map

func openModule(dir string) *manifest.Module {
	module, _ := modules.LoadOrStore(dir, manifest.Open(dir, nil))
	return module.(*manifest.Module)
}

func (u *unit) dir(path string) (dir string) {
	if p := u.lookup(path); p != nil {
		dir, _ = u.sources.packageDir(p)
	}
	return dir
}

// resolve fits a finding's offers and wordings to its source.
func (u *unit) resolve(f check.Finding) check.Finding {
	u.parsing.Lock()
	defer u.parsing.Unlock()
	return u.parsed.Resolve(f)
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
