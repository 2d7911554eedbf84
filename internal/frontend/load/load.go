// Package load turns package patterns into summaries of first-party packages, compiling nothing.
//
// A first-party package is type-checked in full and lowered, unless the cache has its summary. Of
// any other package, only the declarations that those can reach are parsed and type-checked.
package load

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/opvet/opvet/internal/frontend/load/golist"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
)

// Config says what to load.
type Config struct {
	Dir      string
	Patterns []string // "./..." if empty
	Tags     string
	// Overlay has the content of files, by absolute path, that counts in place of what is on disk.
	// It lies on top of an -overlay in GOFLAGS.
	Overlay map[string][]byte
	// BuildKey stands in for the identity of the running executable in cache keys. It must change
	// whenever loading, lowering or the form of summaries does.
	BuildKey string
	// Progress, if set, is told what is going on, from any goroutine.
	Progress func(status string)
}

type loader struct {
	tool     *golist.Tool
	cache    *cache.Cache
	session  *Session // may be nil
	progress func(string)
	fset     *token.FileSet
	sizes    types.Sizes
	nodes    []*node // each after its imports
	slots    chan struct{}
	groups   groupsInUse
}

// Load loads the matching packages. An error means that nothing could be loaded.
func Load(ctx context.Context, config Config) (*Program, error) { return load(ctx, config, nil) }

func load(ctx context.Context, config Config, session *Session) (*Program, error) {
	paceCollector()
	if len(config.Patterns) == 0 {
		config.Patterns = []string{"./..."}
	}
	if config.Progress == nil {
		config.Progress = func(string) {}
	}
	go library.BuiltIn() // the models are read while the go command runs
	opened := make(chan *cache.Cache, 1)
	go func() { opened <- cache.Open(config.BuildKey) }()
	tool, err := golist.New(ctx, config.Dir, config.Tags, config.Progress)
	c := <-opened
	if err != nil {
		return nil, err
	}
	defer c.Trim()
	tool = tool.With(config.Overlay, config.Progress)
	listing, err := tool.List(ctx, config.Patterns, c)
	if err != nil {
		return nil, err
	}
	var keeping sync.WaitGroup
	keeping.Go(listing.Keep)
	defer keeping.Wait()
	l := &loader{
		tool: tool, cache: c, session: session, progress: config.Progress, nodes: graph(listing.Packages),
		fset: session.fileSet(tool.Env["GOARCH"]), sizes: types.SizesFor("gc", tool.Env["GOARCH"]),
		slots: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	l.screen()
	l.each(ctx, nil, func(n *node) { l.read(ctx, n) })
	l.markTestOnly(listing.TestImports)
	if c != nil {
		l.each(ctx, (*node).imported, l.recall)
	}
	l.each(ctx, (*node).importers, l.follow)
	if stale := l.markStale(); stale > 0 || slices.ContainsFunc(l.nodes, func(n *node) bool { return n.excerpt != nil }) {
		l.progress("reading dependencies")
		l.groups = l.groupsInUse()
		l.each(ctx, (*node).importers, l.choose)
		l.progress(fmt.Sprintf("type-checking %d of %d packages", stale, l.countFirstParty()))
		l.each(ctx, (*node).imported, l.check)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	program := l.program(listing)
	if !slices.ContainsFunc(l.nodes, func(n *node) bool { return !n.DepOnly && n.FirstParty() && len(n.Files()) > 0 }) {
		if len(program.Problems) == 0 {
			return nil, fmt.Errorf("no packages match %s, other than tests", strings.Join(config.Patterns, " "))
		}
		for _, dir := range program.NestedModules {
			program.Problems = append(program.Problems, dir+" is a module of its own: run opvet there")
		}
		return nil, errors.New(strings.Join(program.Problems, "\n"))
	}
	session.keepSummaries(l.nodes, program)
	return program, nil
}

// each runs step for every package that has no problem yet, in parallel, but each one only once it
// has ended for the packages that after gives.
func (l *loader) each(ctx context.Context, after func(*node) []*node, step func(*node)) {
	for _, n := range l.nodes {
		done := make(chan struct{})
		n.done, n.release = done, sync.OnceFunc(func() { close(done) })
	}
	var all sync.WaitGroup
	for _, n := range l.nodes {
		all.Go(func() {
			defer n.release()
			if after != nil {
				for _, other := range after(n) {
					<-other.done
				}
			}
			l.slots <- struct{}{}
			defer func() {
				<-l.slots
				if r := recover(); r != nil {
					n.fail("%s: internal error: %v", n.ImportPath, r)
				}
			}()
			if ctx.Err() == nil && n.problems == nil && !n.blocked {
				step(n)
			}
		})
	}
	all.Wait()
	l.block()
}

func (l *loader) countFirstParty() int {
	count := 0
	for _, n := range l.nodes {
		if len(n.sources) > 0 {
			count++
		}
	}
	return count
}
