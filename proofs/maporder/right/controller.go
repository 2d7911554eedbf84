// Package right lists the labels in sorted order.
package right

import (
	"context"
	"maps"
	"slices"
	"strings"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile copies the Widget's labels to its status.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	var labels []string
	for _, key := range slices.Sorted(maps.Keys(widget.Labels)) {
		labels = append(labels, key+"="+widget.Labels[key])
	}
	widget.Status.Message = strings.Join(labels, ",")
	// excerpt:end
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
