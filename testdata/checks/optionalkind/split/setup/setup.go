package setup

import (
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/optionalkind/idle"
	"example.com/fixtures/optionalkind/probe"
)

func Controllers(mgr ctrl.Manager) error {
	monitoring, err := probe.HasKind(mgr.GetConfig(), "monitoring.coreos.com/v1", "ServiceMonitor")
	if err != nil {
		return err
	}
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if monitoring {
		b = b.Owns(&monitoringv1.ServiceMonitor{})
	}
	return b.Complete(idle.Reconciler{})
}
