// Routes are made only on OpenShift, but watched everywhere.
package main

import (
	"context"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	groups, err := dc.ServerGroups()
	utilruntime.Must(err)
	r := &Reconciler{Client: mgr.GetClient()}
	for _, group := range groups.Groups {
		if group.Name == "config.openshift.io" {
			r.onOpenShift = true
		}
	}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&routev1.Route{}, &handler.EnqueueRequestForObject{}). // want "Route"
		// Quiet: the reconcile needs this kind whatever the probe says.
		Watches(&monitoringv1.ServiceMonitor{}, &handler.EnqueueRequestForObject{}).
		Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct {
	client.Client
	onOpenShift bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	name := metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}
	objects := []client.Object{&monitoringv1.ServiceMonitor{ObjectMeta: name}}
	if r.onOpenShift {
		objects = append(objects, &routev1.Route{ObjectMeta: name})
	}
	for _, object := range objects {
		if err := r.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}
