// Reconcile comes to the same call, but with another question.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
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
	r := &Reconciler{Client: mgr.GetClient(), discovery: discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig())}
	if r.monitoring, err = serves(r.discovery, "monitoring.coreos.com/v1"); err != nil {
		log.Fatal(err)
	}
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r); err != nil {
		log.Fatal(err)
	}
	log.Fatal(mgr.Start(ctrl.SetupSignalHandler()))
}

func serves(dc discovery.DiscoveryInterface, groupVersion string) (bool, error) {
	_, err := dc.ServerResourcesForGroupVersion(groupVersion) // want "whether monitoring.coreos.com is served"
	return err == nil, client.IgnoreNotFound(err)
}

type Reconciler struct {
	client.Client
	discovery  discovery.DiscoveryInterface
	monitoring bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if served, err := serves(r.discovery, "cert-manager.io/v1"); !served || !r.monitoring {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.Create(ctx, &monitoringv1.ServiceMonitor{})
}
