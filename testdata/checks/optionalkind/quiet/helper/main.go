// Quiet: the key is given to a helper that guards.
package main

import (
	"log"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	byObject := map[client.Object]cache.ByObject{}
	if err := addIfServed(byObject, &monitoringv1.ServiceMonitor{}); err != nil {
		log.Fatal(err)
	}
	if err := addIfServed(byObject, &routev1.Route{}); err != nil {
		log.Fatal(err)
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

func addIfServed(byObject map[client.Object]cache.ByObject, obj client.Object) error {
	gvk, err := apiutil.GVKForObject(obj, kinds.Scheme)
	if err != nil {
		return err
	}
	served, err := probe.HasKind(ctrl.GetConfigOrDie(), gvk.GroupVersion().String(), gvk.Kind)
	if !served {
		return err
	}
	byObject[obj] = cache.ByObject{}
	return nil
}
