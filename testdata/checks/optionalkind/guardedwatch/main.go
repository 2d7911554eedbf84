// The watch is behind a probe, and the entry is not.
package main

import (
	"log"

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
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&monitoringv1.ServiceMonitor{}: {}, // want "ServiceMonitor"
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if monitoring {
		b = b.Owns(&monitoringv1.ServiceMonitor{})
	}
	if err := b.Complete(idle.Reconciler{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
