// Quiet: the entries of kinds that are not served are taken out again.
package main

import (
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/probe"
)

func main() {
	byObject := map[client.Object]cache.ByObject{&monitoringv1.ServiceMonitor{}: {}}
	for obj := range byObject {
		gvk, _ := apiutil.GVKForObject(obj, kinds.Scheme)
		if served, _ := probe.HasKind(ctrl.GetConfigOrDie(), gvk.GroupVersion().String(), gvk.Kind); !served {
			delete(byObject, obj)
		}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme, Cache: cache.Options{ByObject: byObject}})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}
