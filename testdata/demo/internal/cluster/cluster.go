// Package cluster finds out what the cluster offers.
package cluster

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// Info says which optional APIs the cluster serves.
type Info struct {
	Monitoring bool
	OpenShift  bool
}

// Detect asks the API server.
func Detect(config *rest.Config) (*Info, error) {
	dc, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	monitoring, err := hasMonitoring(dc)
	if err != nil {
		return nil, err
	}
	return &Info{Monitoring: monitoring, OpenShift: isOpenShift(dc)}, nil
}

func hasMonitoring(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

func isOpenShift(dc discovery.DiscoveryInterface) bool {
	_, err := dc.ServerResourcesForGroupVersion("security.openshift.io/v1")
	return err == nil
}
