// Package wrong only logs a clean-up that has failed.
package wrong

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// Reconcile deletes the Widget's ConfigMap along with it.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(&widget, finalizer) {
			return ctrl.Result{}, r.Update(ctx, &widget)
		}
		return ctrl.Result{}, nil
	}
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name}}
	// excerpt:begin
	if err := r.Delete(ctx, configMap); client.IgnoreNotFound(err) != nil {
		ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
	}
	controllerutil.RemoveFinalizer(&widget, finalizer)
	return ctrl.Result{}, r.Update(ctx, &widget)
	// excerpt:end
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
