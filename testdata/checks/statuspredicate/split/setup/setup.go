package setup

import (
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/statuspredicate/split/filters"
	"example.com/fixtures/statuspredicate/split/widgets"
)

func Controllers(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WithEventFilter(predicate.And(filters.Requested(), filters.Idle())).
		Complete(&widgets.Reconciler{Client: mgr.GetClient()})
}
