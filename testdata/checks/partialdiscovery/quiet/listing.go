package quiet

import (
	"log"

	"k8s.io/client-go/discovery"
)

// The resources are the data that is wanted. Nothing is concluded from their absence.
func StreamMetricNames(dc discovery.DiscoveryInterface, names chan<- string) {
	list, err := dc.ServerResourcesForGroupVersion("custom.metrics.k8s.io/v1beta2")
	if err != nil {
		log.Print(err)
		return
	}
	for _, resource := range list.APIResources {
		names <- resource.Name
	}
}
