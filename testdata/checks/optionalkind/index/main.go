// The watch is behind a probe, and the index is not.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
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
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	err = mgr.GetFieldIndexer().IndexField(context.Background(), &monitoringv1.ServiceMonitor{}, "spec.jobLabel", byJobLabel) // want "ServiceMonitor"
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

func byJobLabel(obj client.Object) []string {
	return []string{obj.(*monitoringv1.ServiceMonitor).Spec.JobLabel}
}
