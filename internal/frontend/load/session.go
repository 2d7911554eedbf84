package load

import (
	"context"
	"sync"

	"github.com/opvet/opvet/internal/frontend/load/outline"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/support/cache"
)

// Session loads one project again and again, and keeps in memory what an edit leaves alone. Its results
// are those of Load. The zero value is ready, for one load at a time.
type Session struct {
	// outlines are those of dependencies, by import path.
	outlines sync.Map
	// types are the declarations of dependencies as they were last type-checked for arch, by import path.
	types sync.Map
	arch  string
	// previous has the packages of the last load, with their decoded summaries and what was derived from them.
	previous map[string]*Package
	// models is the digest of the user's models under which that was derived.
	models string
}

type keptOutline struct {
	key     cache.Key
	outline *outline.Outline
}

// Load is the function Load. A nil session keeps nothing.
func (s *Session) Load(ctx context.Context, config Config) (*Program, error) {
	return load(ctx, config, s)
}

func (s *Session) outline(n *node, key cache.Key) *outline.Outline {
	if s == nil {
		return nil
	}
	if kept, ok := s.outlines.Load(n.ImportPath); ok && kept.(keptOutline).key == key {
		return kept.(keptOutline).outline
	}
	return nil
}

func (s *Session) keepOutline(n *node, key cache.Key) {
	if s != nil {
		s.outlines.Store(n.ImportPath, keptOutline{key, n.outline})
	}
}

// keepSummaries hands out an earlier summary only if the same goes for all its imports, since what was
// derived from it points into theirs.
func (s *Session) keepSummaries(nodes []*node, program *Program) {
	if s == nil {
		return
	}
	if models := library.Digest(); models != s.models {
		s.previous, s.models = nil, models
	}
	changed := map[string]bool{}
	for _, n := range nodes {
		then, now := s.previous[n.ImportPath], program.Packages[n.ImportPath]
		if then == nil || now == nil {
			changed[n.ImportPath] = then != now
			continue
		}
		differs := then.Digest != now.Digest
		for _, path := range now.Imports {
			differs = differs || changed[path]
		}
		if changed[n.ImportPath] = differs; !differs {
			now.summary = then.summary
		}
	}
	s.previous = program.Packages
}
