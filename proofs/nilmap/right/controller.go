// Package right makes the map first.
package right

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile annotates the Widget.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	if widget.Annotations == nil {
		widget.Annotations = map[string]string{}
	}
	widget.Annotations["proofs.example.com/seen"] = "true"
	// excerpt:end
	return ctrl.Result{}, r.Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
