// Package wrong adds its finalizer before it looks at the deletion timestamp.
package wrong

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

const finalizer = "proofs.example.com/clean-up"

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile holds the Widget until it is deleted.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	if controllerutil.AddFinalizer(&widget, finalizer) {
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(&widget, finalizer)
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	// excerpt:end
	return ctrl.Result{}, nil
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
