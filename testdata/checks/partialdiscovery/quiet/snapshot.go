package quiet

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/client-go/restmapper"
)

// Quiet: this mapper asks the server nothing, so it cannot fail for a while.
func knowsMonitors(groups []*restmapper.APIGroupResources) bool {
	_, err := restmapper.NewDiscoveryRESTMapper(groups).KindFor(monitoringv1.SchemeGroupVersion.WithResource("servicemonitors"))
	return err == nil
}
