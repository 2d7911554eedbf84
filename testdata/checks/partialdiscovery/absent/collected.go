package absent

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery"
)

// Which versions are asked for is up to the caller, who looks its kinds up in the result.
func KindsByVersion(dc discovery.DiscoveryInterface, versions []string) map[string]sets.Set[string] {
	kinds := map[string]sets.Set[string]{}
	for _, version := range versions {
		kinds[version] = sets.New[string]()
		list, err := dc.ServerResourcesForGroupVersion(version) // want "KindsByVersion takes any failure"
		if err != nil {
			continue
		}
		for _, resource := range list.APIResources {
			kinds[version].Insert(resource.Kind)
		}
	}
	return kinds
}

func ServedKinds(dc discovery.DiscoveryInterface, versions []string) (map[string]bool, error) {
	served := map[string]bool{}
	for _, version := range versions {
		list, err := dc.ServerResourcesForGroupVersion(version)
		if apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, resource := range list.APIResources {
			served[resource.Kind] = true
		}
	}
	return served, nil
}
