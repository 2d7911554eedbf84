// Quiet: a flag switches on a feature with all its entries, built-in kinds too.
package main

import (
	"flag"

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
	monitoring := flag.Bool("monitoring", false, "create Services and ServiceMonitors")
	flag.Parse()
	options := ctrl.Options{Scheme: kinds.Scheme}
	if *monitoring {
		options.Cache.ByObject = map[client.Object]cache.ByObject{&corev1.Service{}: {}, &monitoringv1.ServiceMonitor{}: {}}
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), options)
	utilruntime.Must(err)
	utilruntime.Must(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(idle.Reconciler{}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
