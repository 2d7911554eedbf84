// Package platform holds the fault; the set-up and main are elsewhere.
package platform

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// Serves answers no when it cannot tell.
func Serves(config *rest.Config, groupVersion schema.GroupVersion) bool {
	dc := discovery.NewDiscoveryClientForConfigOrDie(config)
	_, err := dc.ServerResourcesForGroupVersion(groupVersion.String()) // want "."
	return err == nil
}
