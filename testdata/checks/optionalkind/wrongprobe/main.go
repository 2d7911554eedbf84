// The entry is behind a probe for an unrelated group.
package main

import (
	"log"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	monitoring, err := probe.HasKind(ctrl.GetConfigOrDie(), "monitoring.coreos.com/v1", "ServiceMonitor")
	if err != nil {
		log.Fatal(err)
	}
	byObject := map[client.Object]cache.ByObject{}
	if monitoring {
		byObject[&monitoringv1.ServiceMonitor{}] = cache.ByObject{}
		byObject[&routev1.Route{}] = cache.ByObject{} // want "Route"
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache:  cache.Options{ByObject: byObject},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(idle.Reconciler{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
