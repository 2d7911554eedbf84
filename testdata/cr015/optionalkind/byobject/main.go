// This version accepts the entry, so the message says from which one it fails.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr015/api/v1"
	"example.com/cr015/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&corev1.Secret{}:               {},
			&monitoringv1.ServiceMonitor{}: {}, // want `ServiceMonitor.*v0\.16`
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	c, err := controller.New("widgets", mgr, controller.Options{Reconciler: reconcile.Func(idle)})
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}), &handler.EnqueueRequestForObject{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func idle(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
