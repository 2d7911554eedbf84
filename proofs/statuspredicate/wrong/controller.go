// Package wrong ignores updates to a Widget that has no status.
package wrong

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile publishes the message of a Widget that is not paused.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Paused {
		return ctrl.Result{}, nil
	}
	widget.Status.Message = widget.Spec.Message
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	// excerpt:begin
	idle := predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			widget, ok := e.ObjectNew.(*widgetv1.Widget)
			return ok && widget.Status.Phase == "Ready"
		},
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&widgetv1.Widget{}, builder.WithPredicates(idle)).
		Complete(r)
	// excerpt:end
}
