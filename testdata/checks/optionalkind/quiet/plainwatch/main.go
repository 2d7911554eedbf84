// Quiet: nothing says that the kind of this watch and index is optional.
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
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	err = mgr.GetFieldIndexer().IndexField(context.Background(), &monitoringv1.ServiceMonitor{}, "spec.jobLabel", byJobLabel)
	if err != nil {
		log.Fatal(err)
	}
	err = ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Owns(&monitoringv1.ServiceMonitor{}).
		Complete(idle.Reconciler{})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func byJobLabel(obj client.Object) []string {
	return []string{obj.(*monitoringv1.ServiceMonitor).Spec.JobLabel}
}
