// The entries come from maps that are merged.
package main

import (
	"log"
	"maps"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	byObject := map[client.Object]cache.ByObject{
		&corev1.Secret{}: {},
	}
	maps.Copy(byObject, map[client.Object]cache.ByObject{
		&monitoringv1.ServiceMonitor{}: {}, // want "ServiceMonitor"
	})
	for obj, options := range routes() {
		byObject[obj] = options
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

func routes() map[client.Object]cache.ByObject {
	return map[client.Object]cache.ByObject{
		&routev1.Route{}: {}, // want "Route"
	}
}
