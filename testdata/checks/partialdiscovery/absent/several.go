package absent

import "k8s.io/client-go/discovery"

// AddOns asks for two APIs through one call, and the finding names both.
func AddOns(d discovery.DiscoveryInterface) (certificates, monitors bool) {
	return servesAddOn(d, "cert-manager.io/v1"), servesAddOn(d, "monitoring.coreos.com/v1")
}

func servesAddOn(d discovery.DiscoveryInterface, groupVersion string) bool {
	_, err := d.ServerResourcesForGroupVersion(groupVersion) // want "cert-manager.io or monitoring.coreos.com"
	return err == nil
}
