// The answer is kept in a sync.Map.
package main

import (
	"context"
	"sync"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

var features sync.Map

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	served, err := discovery.IsResourceEnabled(dc, monitoringv1.SchemeGroupVersion.WithResource("servicemonitors")) // want "monitoring.coreos.com"
	utilruntime.Must(err)
	features.Store("monitoring", served)
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Reconciler{mgr.GetClient()}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if served, _ := features.Load("monitoring"); !served.(bool) {
		return ctrl.Result{}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, monitor))
}
