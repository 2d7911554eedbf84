// Package driver is the standalone driver: it loads packages without compiling them and runs checks.
package driver

import (
	"context"
	"sync"

	"github.com/opvet/opvet/internal/check"
	"github.com/opvet/opvet/internal/frontend/declared"
	"github.com/opvet/opvet/internal/frontend/load"
	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/directive"
	"github.com/opvet/opvet/internal/surface/audit"
	"github.com/opvet/opvet/internal/surface/opmap"
)

// Request says what to analyse.
type Request struct {
	Dir      string
	Patterns []string
	Tags     string
	Checks   []*check.Check
	Settings check.Settings
	// Models are the project's own.
	Models []*library.Model
	// Map asks for Result.Units.
	Map bool
	// Permissions asks for Result.Permissions.
	Permissions bool
	// Progress, if set, is told what is going on, one short line a call, from any goroutine.
	Progress func(status string)
}

// Result is what could be analysed, and why the rest could not.
type Result struct {
	// Findings are free of duplicates and not yet suppressed.
	Findings []check.Finding
	// Packages are all first-party packages that loaded, by import path.
	Packages    map[string]Package
	Controllers int
	Coverage    check.Coverage
	// Overlay gives each file as it was analysed.
	Overlay golist.Overlay
	// Units has one entry for each requested package, sorted by path.
	Units []opmap.Unit
	// Permissions has one entry for each requested package too.
	Permissions []audit.Package
	// Problems name, with cause and place, each thing that was asked for but not analysed.
	Problems []string
	// NestedModules are the folders of modules that a "..." pattern left out.
	NestedModules []string
}

// Package is a first-party package that loaded.
type Package struct {
	Dir             string // absolute
	ModuleDir       string // absolute
	Requested, Main bool
	Directives      []directive.Directive
}

// Run analyses the requested packages. An error means that nothing could be analysed.
func Run(ctx context.Context, request Request) (*Result, error) {
	if err := declared.Verify(ctx, request.Dir, request.Tags, request.Models, request.Patterns...); err != nil {
		return nil, err
	}
	library.Use(request.Models)
	modules := newModules()
	var indexing sync.WaitGroup
	indexing.Go(func() { modules.indexAround(request.Dir) })
	defer indexing.Wait()
	program, err := load.Load(ctx, load.Config{Dir: request.Dir, Patterns: request.Patterns, Tags: request.Tags, Progress: request.Progress})
	if err != nil {
		return nil, err
	}
	return analyse(ctx, program, modules, request)
}
