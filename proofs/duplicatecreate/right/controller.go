// Package right gives the ConfigMap a name that a second one would clash with.
package right

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile creates a ConfigMap unless the Widget's namespace has one.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	var existing corev1.ConfigMapList
	if err := r.List(ctx, &existing, client.InNamespace(widget.Namespace)); err != nil || len(existing.Items) > 0 {
		return ctrl.Result{}, err
	}
	record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace}}
	record.Name = widget.Name
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, record))
	// excerpt:end
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
