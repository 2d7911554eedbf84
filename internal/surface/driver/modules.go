package driver

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/opvet/opvet/internal/knowledge/manifest"
	"github.com/opvet/opvet/internal/support/cache"
)

// modules holds the manifests of each module in a run.
type modules struct {
	cache func() *cache.Cache
	byDir sync.Map // to *manifest.Module
}

func newModules() *modules {
	return &modules{cache: sync.OnceValue(func() *cache.Cache { return cache.Open("") })}
}

func (m *modules) in(dir string) *manifest.Module {
	module, _ := m.byDir.LoadOrStore(dir, manifest.Open(dir, m.cache()))
	return module.(*manifest.Module)
}

// indexAround indexes the module that dir lies in, ahead of need.
func (m *modules) indexAround(dir string) {
	defer func() { _ = recover() }() // the module panics again for whoever needs it
	dir, err := filepath.Abs(dir)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			m.in(dir).Digest()
			return
		}
	}
}
