// The answer is obtained in main and kept in a field of the reconciler.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/cr010/api/v1"
	"example.com/cr010/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	_, err = discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()).ServerResourcesForGroupVersion("monitoring.coreos.com/v1") // want "."
	if client.IgnoreNotFound(err) != nil {
		log.Fatal(err)
	}
	monitoring := err == nil
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Reconciler{Client: mgr.GetClient(), monitoring: monitoring}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

type Reconciler struct {
	client.Client
	monitoring bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !r.monitoring {
		return ctrl.Result{}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, r.Create(ctx, monitor)
}
