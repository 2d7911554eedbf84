// Package images names the images that Sites run.
package images

import (
	"context"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	webv1 "example.com/site-operator/api/v1"
)

var (
	mu       sync.RWMutex
	registry = "registry.example.com"
)

// Refresh takes the registry from the Platform.
func Refresh(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	platform := &webv1.Platform{}
	if err := c.Get(ctx, key, platform); err != nil {
		return client.IgnoreNotFound(err)
	}
	mu.Lock()
	defer mu.Unlock()
	registry = platform.Spec.Registry
	return nil
}

// Qualify puts the registry in front of an image's name.
func Qualify(image string) string {
	mu.RLock()
	defer mu.RUnlock()
	return registry + "/" + image
}
