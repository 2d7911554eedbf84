// The program probes for the group, and watches it whatever the answer.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr015/api/v1"
	"example.com/cr015/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	if err != nil {
		log.Fatal(err)
	}
	_, err = discovery.NewDiscoveryClientForConfigOrDie(mgr.GetConfig()).ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
	if client.IgnoreNotFound(err) != nil {
		log.Fatal(err)
	}
	monitoring := err == nil
	c, err := controller.New("widgets", mgr, controller.Options{Reconciler: reconcile.Func(idle)})
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}), &handler.EnqueueRequestForObject{}); err != nil {
		log.Fatal(err)
	}
	if monitoring {
		if err := c.Watch(source.Kind(mgr.GetCache(), &monitoringv1.PrometheusRule{}), &handler.EnqueueRequestForObject{}); err != nil {
			log.Fatal(err)
		}
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &monitoringv1.ServiceMonitor{}), &handler.EnqueueRequestForObject{}); err != nil { // want "ServiceMonitor"
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func idle(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
