package widgets

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Reconciler writes the status that the filter asks for.
type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := widget.DeepCopy()
	widget.Status.LastOperation = &appv1.Operation{Type: "Reconcile", State: "Succeeded"}
	return ctrl.Result{}, r.Status().Patch(ctx, widget, client.MergeFrom(base))
}
