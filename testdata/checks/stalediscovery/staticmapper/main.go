// A static mapper is built once. That is one fault, though it also keeps an answer.
package main

import (
	"context"
	"log"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/restmapper"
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
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	resources, err := restmapper.GetAPIGroupResources(dc)
	if err != nil {
		log.Fatal(err)
	}
	mapper := restmapper.NewDiscoveryRESTMapper(resources) // want "."
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Reconciler{Client: mgr.GetClient(), mapper: mapper}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type Reconciler struct {
	client.Client
	mapper meta.RESTMapper
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	mapping, err := r.mapper.RESTMapping(schema.ParseGroupKind(widget.Spec.Options["kind"]))
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = mapping.Resource.Resource
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
