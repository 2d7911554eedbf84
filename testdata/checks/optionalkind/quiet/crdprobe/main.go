// Quiet: the probe is a Get of the CRD.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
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
	err = live.Get(context.Background(), client.ObjectKey{Name: "servicemonitors.monitoring.coreos.com"}, &apiextensionsv1.CustomResourceDefinition{})
	if client.IgnoreNotFound(err) != nil {
		log.Fatal(err)
	}
	monitoring := err == nil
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
