// Quiet: the entry, the index and the watch are behind a probe for the kind.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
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
	byObject := map[client.Object]cache.ByObject{&corev1.Secret{}: {}}
	if monitoring {
		byObject[&monitoringv1.ServiceMonitor{}] = cache.ByObject{}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache:  cache.Options{ByObject: byObject},
	})
	if err != nil {
		log.Fatal(err)
	}
	if monitoring {
		err = mgr.GetFieldIndexer().IndexField(context.Background(), &monitoringv1.ServiceMonitor{}, "spec.jobLabel", byJobLabel)
		if err != nil {
			log.Fatal(err)
		}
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
