// The reconciler tolerates NoMatch for a kind that controller.New watches regardless.
package main

import (
	"context"
	"log"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	c, err := controller.New("monitors", mgr, controller.Options{Reconciler: &Reconciler{Client: mgr.GetClient()}})
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{})); err != nil {
		log.Fatal(err)
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &monitoringv1.ServiceMonitor{}, &handler.TypedEnqueueRequestForObject[*monitoringv1.ServiceMonitor]{})); err != nil { // want "ServiceMonitor"
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.Get(ctx, req.NamespacedName, &monitoringv1.ServiceMonitor{})
	if meta.IsNoMatchError(err) {
		ctrl.LoggerFrom(ctx).Info("monitoring is not installed")
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, client.IgnoreNotFound(err)
}
