package setup

import (
	"context"

	routev1 "github.com/openshift/api/route/v1"
	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/partialdiscovery/split/platform"
)

// Controllers asks twice, which is still one finding.
func Controllers(mgr ctrl.Manager) error {
	b := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{})
	if platform.Serves(mgr.GetConfig(), monitoringv1.SchemeGroupVersion) {
		b = b.Owns(&monitoringv1.ServiceMonitor{})
	}
	if platform.Serves(mgr.GetConfig(), routev1.GroupVersion) {
		b = b.Owns(&routev1.Route{})
	}
	return b.Complete(reconcile.Func(func(context.Context, ctrl.Request) (ctrl.Result, error) {
		return ctrl.Result{}, nil
	}))
}
