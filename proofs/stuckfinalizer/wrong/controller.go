// Package wrong needs the Secret even to let the Widget go.
package wrong

import (
	"context"

	corev1 "k8s.io/api/core/v1"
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

// Reconcile holds a Widget whose Secret exists.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// excerpt:begin
	var secret corev1.Secret
	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
	if err := r.Get(ctx, key, &secret); err != nil {
		return ctrl.Result{}, err
	}
	if !widget.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(&widget, finalizer)
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	// excerpt:end
	if controllerutil.AddFinalizer(&widget, finalizer) {
		return ctrl.Result{}, r.Update(ctx, &widget)
	}
	return ctrl.Result{}, nil
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
