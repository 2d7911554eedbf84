// Quiet: the process exits when the CRD appears.
package main

import (
	"context"
	"log"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	dc := discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())
	monitoring, err := servesMonitoring(dc)
	if err != nil {
		log.Fatal(err)
	}
	err = ctrl.NewControllerManagedBy(mgr).
		For(&apiextensionsv1.CustomResourceDefinition{}).
		Complete(reconcile.Func(func(_ context.Context, req ctrl.Request) (ctrl.Result, error) {
			if !monitoring && req.Name == "servicemonitors.monitoring.coreos.com" {
				os.Exit(0)
			}
			return ctrl.Result{}, nil
		}))
	if err != nil {
		log.Fatal(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Reconciler{Client: mgr.GetClient(), monitoring: monitoring}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func servesMonitoring(dc discovery.DiscoveryInterface) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
	return err == nil, client.IgnoreNotFound(err)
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
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, monitor))
}
