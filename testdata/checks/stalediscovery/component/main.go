// The answer decides whether the reconciler gets a component, which it tests for nil.
package main

import (
	"context"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	served, err := discovery.IsResourceEnabled(dc, monitoringv1.SchemeGroupVersion.WithResource("servicemonitors")) // want "monitoring.coreos.com"
	utilruntime.Must(err)
	r := &Reconciler{}
	if served {
		r.monitors = &monitors{mgr.GetClient()}
	}
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}

type monitors struct{ client.Client }

type Reconciler struct{ monitors *monitors }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if r.monitors == nil {
		return ctrl.Result{}, nil
	}
	monitor := &monitoringv1.ServiceMonitor{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.monitors.Create(ctx, monitor))
}
