// Package probe asks discovery about whatever its caller names.
package probe

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// HasKind reports whether the cluster serves the kind.
func HasKind(config *rest.Config, groupVersion, kind string) (bool, error) {
	dc, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return false, err
	}
	list, err := dc.ServerResourcesForGroupVersion(groupVersion)
	if err != nil {
		return false, client.IgnoreNotFound(err)
	}
	for _, resource := range list.APIResources {
		if resource.Kind == kind {
			return true, nil
		}
	}
	return false, nil
}

// HasGroup reports whether the cluster serves the group.
func HasGroup(config *rest.Config, name string) (bool, error) {
	dc, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return false, err
	}
	list, err := dc.ServerGroups()
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(list.Groups, func(group metav1.APIGroup) bool { return group.Name == name }), nil
}
