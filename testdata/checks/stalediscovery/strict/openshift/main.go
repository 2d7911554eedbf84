// Quiet even with strict: a cluster does not become OpenShift.
package main

import (
	"context"
	"log"

	routev1 "github.com/openshift/api/route/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	_, err = dc.ServerResourcesForGroupVersion("route.openshift.io/v1")
	if client.IgnoreNotFound(err) != nil {
		log.Fatal(err)
	}
	if err == nil {
		if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Owns(&routev1.Route{}).Complete(&Reconciler{Client: mgr.GetClient()}); err != nil { // want "deadwatch"
			log.Fatal(err)
		}
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	route := &routev1.Route{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, route))
}
