// Quiet: the index is itself the probe.
package main

import (
	"context"
	"log"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	err = mgr.GetFieldIndexer().IndexField(context.Background(), &monitoringv1.ServiceMonitor{}, "all", func(client.Object) []string { return nil })
	if err != nil && !meta.IsNoMatchError(err) {
		log.Fatal(err)
	}
	if os.Getenv("MONITORING") != "" {
		if err := ctrl.NewControllerManagedBy(mgr).For(&monitoringv1.ServiceMonitor{}).Complete(idle.Reconciler{}); err != nil {
			log.Fatal(err)
		}
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
