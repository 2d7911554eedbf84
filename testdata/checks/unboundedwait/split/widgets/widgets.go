package widgets

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/unboundedwait/split/deletion"
)

// Reconciler waits for its Widget to disappear, which another finalizer can prevent.
type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, "apps.example.com/cleanup")
	if err := r.Update(ctx, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, deletion.Await(ctx, r.Client, widget)
}
