// The condition around the entries is about a namespace, and says nothing of their kinds.
package main

import (
	"os"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	options := ctrl.Options{Scheme: kinds.Scheme}
	if namespace := os.Getenv("WATCH_NAMESPACE"); namespace != "" {
		only := cache.ByObject{Namespaces: map[string]cache.Config{namespace: {}}}
		options.Cache.ByObject = map[client.Object]cache.ByObject{
			&corev1.Secret{}:               only,
			&monitoringv1.ServiceMonitor{}: only, // want "ServiceMonitor"
		}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(idle.Reconciler{}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
