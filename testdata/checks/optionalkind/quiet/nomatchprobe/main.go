// Quiet: the probe is a read that is tested for NoMatch.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	live, err := client.New(ctrl.GetConfigOrDie(), client.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	monitoring := !meta.IsNoMatchError(live.List(context.Background(), &monitoringv1.ServiceMonitorList{}, client.Limit(1)))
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
