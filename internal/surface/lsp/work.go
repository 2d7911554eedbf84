package lsp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"
)

// pause lets a burst of changes end, as from a paste or a checkout.
const pause = 20 * time.Millisecond

// bringForward makes the module of a file the next to be analysed. It reports false for a file outside
// the workspace, such as a dependency's that the user has jumped to.
func (s *server) bringForward(path string) bool {
	dir := moduleOf(path)
	inWorkspace := slices.ContainsFunc(s.folders, func(folder string) bool {
		return within(dir, folder) || within(folder, dir)
	})
	if dir == "" || !inWorkspace {
		return false
	}
	p := &project{dir: dir}
	if i := slices.IndexFunc(s.projects, func(p *project) bool { return p.dir == dir }); i >= 0 {
		p = s.projects[i]
		s.projects = slices.Delete(s.projects, i, i+1)
	}
	s.projects = slices.Insert(s.projects, 0, p)
	return true
}

// moduleOf returns the folder of the nearest go.mod above a file, or "".
func moduleOf(path string) string {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

func within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// work analyses every project after each change, since one module may use another's files.
func (s *server) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		time.Sleep(pause)
		s.mutex.Lock()
		select {
		case <-s.changed:
		default:
		}
		projects := slices.Clone(s.projects)
		s.mutex.Unlock()
		for _, p := range projects {
			if !s.refresh(ctx, p) {
				break
			}
		}
	}
}

// refresh reports false if a newer edit made it stop.
func (s *server) refresh(ctx context.Context, p *project) bool {
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	s.mutex.Lock()
	unsaved := map[string][]byte{}
	for path, b := range s.buffers {
		unsaved[path] = b.text
	}
	// The first analysis is the long one. Typing must not keep it from ending.
	first := !p.analysed
	if !first {
		s.interrupt = cancel
	}
	s.mutex.Unlock()

	findings, trouble, severe := p.analyse(running, s.options, unsaved)
	if running.Err() != nil {
		return false
	}
	if trouble != p.trouble && trouble != "" {
		// While the user types, code that does not compile is no news.
		if severe || first {
			_ = s.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: trouble})
		} else {
			_ = s.client.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: trouble})
		}
	}
	s.mutex.Lock()
	p.findings, p.trouble, p.analysed = findings, trouble, true
	updates := s.updates()
	s.mutex.Unlock()
	for _, update := range updates {
		// If the client is gone, reading ends the session.
		_ = s.client.PublishDiagnostics(ctx, update)
	}
	return true
}

// updates has the diagnostics of each file that has or had any, or is open.
func (s *server) updates() []*protocol.PublishDiagnosticsParams {
	v := s.view()
	byFile := map[string][]protocol.Diagnostic{}
	for path := range s.shown {
		byFile[path] = []protocol.Diagnostic{}
	}
	for path := range s.buffers {
		byFile[path] = []protocol.Diagnostic{}
	}
	s.shown = map[string]bool{}
	for _, f := range s.findings() {
		s.shown[f.Path] = true
		byFile[f.Path] = append(byFile[f.Path], v.diagnostic(f))
	}
	var updates []*protocol.PublishDiagnosticsParams
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		update := &protocol.PublishDiagnosticsParams{URI: v.uri(path), Diagnostics: byFile[path]}
		if b, open := s.buffers[path]; open {
			update.Version = protocol.NewOptional(b.version)
		}
		updates = append(updates, update)
	}
	return updates
}

// findings has those of all projects, and only once one that several make in a module that they share.
func (s *server) findings() []finding {
	type key struct {
		path, check, subject string
		line, column         int
	}
	var all []finding
	seen := map[key]bool{}
	for _, p := range s.projects {
		for _, f := range p.findings {
			if k := (key{f.Path, f.Check, f.Identity.Subject, f.Line, f.Column}); !seen[k] {
				seen[k] = true
				all = append(all, f)
			}
		}
	}
	return all
}
