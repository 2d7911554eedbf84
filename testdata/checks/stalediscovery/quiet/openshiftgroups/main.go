// Quiet: the list of groups is searched only for OpenShift's own.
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
	list, err := dc.ServerGroups()
	if err != nil {
		log.Fatal(err)
	}
	r := &Reconciler{Client: mgr.GetClient()}
	for _, group := range list.Groups {
		switch group.Name {
		case "security.openshift.io":
			r.openShift = true
		}
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type Reconciler struct {
	client.Client
	openShift bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !r.openShift {
		return ctrl.Result{}, nil
	}
	route := &routev1.Route{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, route))
}
