// The site operator serves web sites. It is an example for opvet, and its bugs are deliberate.
package main

import (
	"context"
	"fmt"
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	webv1 "example.com/site-operator/api/v1"
	"example.com/site-operator/internal/cluster"
	"example.com/site-operator/internal/controller/platform"
	"example.com/site-operator/internal/controller/site"
)

func main() {
	ctrl.SetLogger(zap.New())
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		ctrl.Log.Error(err, "the operator stopped")
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	kinds := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(kinds))
	utilruntime.Must(monitoringv1.AddToScheme(kinds))
	utilruntime.Must(webv1.AddToScheme(kinds))

	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	info, err := cluster.Detect(config)
	if err != nil {
		return fmt.Errorf("inspecting the cluster: %w", err)
	}

	managed := cache.ByObject{Label: labels.SelectorFromSet(labels.Set{site.ManagedByLabel: site.OperatorName})}
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme: kinds,
		Cache: cache.Options{ByObject: map[client.Object]cache.ByObject{
			&appsv1.Deployment{}:           managed,
			&monitoringv1.ServiceMonitor{}: managed,
		}},
	})
	if err != nil {
		return fmt.Errorf("creating the manager: %w", err)
	}

	if err := (&site.Reconciler{Client: mgr.GetClient(), Cluster: info}).SetupWithManager(mgr); err != nil {
		return err
	}
	if err := (&platform.Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
