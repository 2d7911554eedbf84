// Quiet: any OpenShift probe guards every OpenShift group.
package main

import (
	"log"

	consolev1 "github.com/openshift/api/console/v1"
	routev1 "github.com/openshift/api/route/v1"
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
	openShift, err := probe.HasGroup(ctrl.GetConfigOrDie(), "security.openshift.io")
	if err != nil {
		log.Fatal(err)
	}
	byObject := map[client.Object]cache.ByObject{&corev1.Secret{}: {}}
	if openShift {
		byObject[&routev1.Route{}] = cache.ByObject{}
		byObject[&consolev1.ConsolePlugin{}] = cache.ByObject{}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache:  cache.Options{ByObject: byObject},
	})
	if err != nil {
		log.Fatal(err)
	}
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if openShift {
		b = b.Owns(&routev1.Route{})
	}
	if err := b.Complete(idle.Reconciler{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}
