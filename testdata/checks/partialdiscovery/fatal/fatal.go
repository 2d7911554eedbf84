// Package fatal fails when any one group does, however unrelated.
package fatal

import (
	"fmt"
	"log"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
)

// Returned returns any error of ServerGroupsAndResources.
func Returned(dc discovery.DiscoveryInterface) (bool, error) {
	groups, _, err := dc.ServerGroupsAndResources() // want "."
	if err != nil {
		return false, err
	}
	for _, group := range groups {
		if group.Name == "security.openshift.io" {
			return true, nil
		}
	}
	return false, nil
}

// Wrapped wraps any error of ServerPreferredResources.
func Wrapped(dc discovery.DiscoveryInterface, kind string) (string, error) {
	lists, err := dc.ServerPreferredResources() // want "."
	if err != nil {
		return "", fmt.Errorf("listing resources: %w", err)
	}
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if resource.Kind == kind {
				return resource.Name, nil
			}
		}
	}
	return "", fmt.Errorf("no resource has kind %s", kind)
}

// Exits ends the process on any error of ServerPreferredNamespacedResources.
func Exits(cs *kubernetes.Clientset) bool {
	lists, err := cs.ServerPreferredNamespacedResources() // want "."
	if err != nil {
		log.Fatal(err)
	}
	return slices.ContainsFunc(lists, func(list *metav1.APIResourceList) bool {
		return list.GroupVersion == "monitoring.coreos.com/v1"
	})
}

// PackageFunction makes the call through the function of the discovery package.
func PackageFunction(dc discovery.DiscoveryInterface) (bool, error) {
	lists, err := discovery.ServerPreferredResources(dc) // want "."
	if err != nil {
		return false, err
	}
	for _, list := range lists {
		if list.GroupVersion == "monitoring.coreos.com/v1" {
			return true, nil
		}
	}
	return false, nil
}
