// One map holds two answers, and only one of them is renewed.
package main

import (
	"context"

	"k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

type Reconciler struct {
	client.Client
	discovery discovery.DiscoveryInterface
	served    map[string]bool
}

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	runtime.Must(err)
	r := &Reconciler{mgr.GetClient(), discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()), map[string]bool{}}
	runtime.Must(r.ask("monitoring.coreos.com/v1"))
	runtime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	runtime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

func (r *Reconciler) ask(groupVersion string) error {
	_, err := r.discovery.ServerResourcesForGroupVersion(groupVersion) // want "whether monitoring.coreos.com is"
	r.served[groupVersion] = err == nil
	return client.IgnoreNotFound(err)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.ask("cert-manager.io/v1"); err != nil {
		return ctrl.Result{}, err
	}
	if !r.served["cert-manager.io/v1"] || !r.served["monitoring.coreos.com/v1"] {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Note{}))
}
