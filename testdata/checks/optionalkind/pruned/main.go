// Quiet: a kind that is not served is taken out of the table of watches.
package main

import (
	"context"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/kinds"
	"example.com/fixtures/optionalkind/idle"
)

func main() {
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Scheme: kinds.Scheme})
	utilruntime.Must(err)
	watched := map[string]client.Object{"secrets": &corev1.Secret{}, "monitors": &monitoringv1.ServiceMonitor{}}
	err = mgr.GetAPIReader().List(context.Background(), &monitoringv1.ServiceMonitorList{})
	if meta.IsNoMatchError(err) {
		delete(watched, "monitors")
	} else {
		utilruntime.Must(err)
	}
	widgets := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	for _, object := range watched {
		widgets.Owns(object)
	}
	utilruntime.Must(widgets.Complete(idle.Reconciler{}))
	utilruntime.Must(mgr.Start(ctrl.SetupSignalHandler()))
}
