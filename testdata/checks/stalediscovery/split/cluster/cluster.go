// Package cluster holds the fault; the reconciler, its set-up and two binaries are elsewhere.
package cluster

import (
	"sync"

	"k8s.io/client-go/discovery"
)

// Info remembers which groups the cluster serves.
type Info struct {
	Discovery discovery.DiscoveryInterface
	mu        sync.RWMutex
	groups    map[string]bool
}

// Fetch asks the API server.
func (i *Info) Fetch() error {
	list, err := i.Discovery.ServerGroups() // want "."
	if err != nil {
		return err
	}
	groups := map[string]bool{}
	for _, group := range list.Groups {
		groups[group.Name] = true
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.groups = groups
	return nil
}

// HasMonitoring gives the last answer.
func (i *Info) HasMonitoring() bool {
	i.mu.RLock()
	defer i.mu.RUnlock()
	return i.groups["monitoring.coreos.com"]
}
