// Only a yes is remembered, so a missing API is asked for again.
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
	runtime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	runtime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

func (r *Reconciler) serves(groupVersion string) (bool, error) {
	if r.served[groupVersion] {
		return true, nil
	}
	_, err := r.discovery.ServerResourcesForGroupVersion(groupVersion)
	r.served[groupVersion] = err == nil
	return err == nil, client.IgnoreNotFound(err)
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if ok, err := r.serves("monitoring.coreos.com/v1"); !ok || err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, &appv1.Note{}))
}
