// Quiet: a built-in API and a group that marks the platform come with the cluster.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	list, err := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()).ServerGroups()
	if err != nil {
		log.Fatal(err)
	}
	r := &Reconciler{Client: mgr.GetClient(), groups: map[string]bool{}}
	for _, group := range list.Groups {
		r.groups[group.Name] = true
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct {
	client.Client
	groups map[string]bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if r.groups["networking.gke.io"] || !r.groups["discovery.k8s.io"] {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Create(ctx, &corev1.Service{})
}
