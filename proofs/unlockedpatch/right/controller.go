// Package right patches with the optimistic lock.
package right

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile taints the Node that is named after the Widget's namespace.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var node corev1.Node
	if err := r.Get(ctx, client.ObjectKey{Name: widget.Namespace}, &node); err != nil {
		return ctrl.Result{}, err
	}
	if slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == widget.Name }) {
		return ctrl.Result{}, nil
	}
	// excerpt:begin
	patch := client.MergeFromWithOptions(node.DeepCopy(), client.MergeFromWithOptimisticLock{})
	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: widget.Name, Effect: corev1.TaintEffectNoSchedule})
	return ctrl.Result{}, r.Patch(ctx, &node, patch)
	// excerpt:end
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
