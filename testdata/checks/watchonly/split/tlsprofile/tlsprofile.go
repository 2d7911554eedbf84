// Package tlsprofile holds the fault; the reconciler, its set-up and main are elsewhere.
package tlsprofile

import (
	"context"
	"sync"

	configv1 "github.com/openshift/api/config/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var (
	mu      sync.RWMutex
	profile *configv1.TLSSecurityProfile
)

// Refresh copies the cluster's profile into memory.
func Refresh(ctx context.Context, c client.Reader) error {
	server := &configv1.APIServer{}
	if err := c.Get(ctx, client.ObjectKey{Name: "cluster"}, server); err != nil {
		return err
	}
	mu.Lock()
	defer mu.Unlock()
	profile = server.Spec.TLSSecurityProfile // want "APIServer"
	return nil
}

// Current returns the profile that was read last.
func Current() *configv1.TLSSecurityProfile {
	mu.RLock()
	defer mu.RUnlock()
	return profile
}
