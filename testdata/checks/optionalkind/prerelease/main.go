// Built-in alpha and beta APIs are off by default.
package main

import (
	"log"

	apiserverinternalv1alpha1 "k8s.io/api/apiserverinternal/v1alpha1"
	coordinationv1beta1 "k8s.io/api/coordination/v1beta1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&apiserverinternalv1alpha1.StorageVersion{}: {}, // want "StorageVersion"
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	err = ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Owns(&coordinationv1beta1.LeaseCandidate{}). // want "LeaseCandidate"
		Complete(idle.Reconciler{})
	if err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
