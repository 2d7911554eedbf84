package setup

import (
	ctrl "sigs.k8s.io/controller-runtime"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/unboundedwait/split/widgets"
)

func Controllers(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&widgets.Reconciler{Client: mgr.GetClient()})
}
