// Quiet: SelectorsByObject needs only the scheme, and never asks the cluster for the kind.
package main

import (
	"context"
	"log"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr010/api/v1"
	"example.com/cr010/kinds"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: kinds.Scheme,
		NewCache: cache.BuilderWithOptions(cache.Options{SelectorsByObject: cache.SelectorsByObject{
			&monitoringv1.ServiceMonitor{}: {Label: labels.SelectorFromSet(labels.Set{"app": "widgets"})},
		}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	c, err := controller.New("widgets", mgr, controller.Options{Reconciler: reconcile.Func(idle)})
	if err != nil {
		log.Fatal(err)
	}
	if err := c.Watch(&source.Kind{Type: &appv1.Widget{}}, &handler.EnqueueRequestForObject{}); err != nil {
		log.Fatal(err)
	}
	if err := mgr.Start(ctrl.SetupSignalHandler()); err != nil {
		log.Fatal(err)
	}
}

func idle(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
