// Package right compares two statuses.
package right

import (
	"context"
	"reflect"

	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile marks the Widget ready, unless it is.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	status := ptr.To(widget.Status)
	status.Phase = "Ready"
	if reflect.DeepEqual(widget.Status, *status) {
		return ctrl.Result{}, nil
	}
	// excerpt:end
	widget.Status = *status
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
