// Only a test repeats the call.
package main

import (
	"context"
	"log"
	"sync/atomic"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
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
	r := &Reconciler{Client: mgr.GetClient(), discovery: dc}
	if err := r.refresh(); err != nil {
		log.Fatal(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func servesMonitoring(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("monitoring.coreos.com/v1") // want "."
	return err == nil, client.IgnoreNotFound(err)
}

type Reconciler struct {
	client.Client
	discovery  discovery.DiscoveryInterface
	monitoring atomic.Bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !r.monitoring.Load() {
		return ctrl.Result{}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, monitor))
}

func (r *Reconciler) refresh() error {
	served, err := servesMonitoring(r.discovery)
	if err == nil {
		r.monitoring.Store(served)
	}
	return err
}
