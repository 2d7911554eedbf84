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

// openModules starts on the module that dir lies in, so that its manifests are indexed while packages load.
func openModules(dir string) *modules {
	m := &modules{cache: sync.OnceValue(func() *cache.Cache { return cache.Open("") })}
	go func() {
		dir, err := filepath.Abs(dir)
		for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
				m.in(dir).Digest()
				return
			}
		}
	}()
	return m
}

func (m *modules) in(dir string) *manifest.Module {
	module, _ := m.byDir.LoadOrStore(dir, manifest.Open(dir, m.cache()))
	return module.(*manifest.Module)
}
