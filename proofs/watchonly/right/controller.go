// Package right also refreshes its setting from the API server on a timer.
package right

import (
	"context"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// greeting is the current value of the setting.
var greeting atomic.Value

// SettingsReconciler keeps the operator's settings in memory.
type SettingsReconciler struct {
	APIReader client.Reader
}

// Reconcile loads the settings.
func (r *SettingsReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// excerpt:begin
	var settings corev1.ConfigMap
	if err := r.APIReader.Get(ctx, req.NamespacedName, &settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	greeting.Store(settings.Data["greeting"])
	return ctrl.Result{RequeueAfter: time.Second}, nil
	// excerpt:end
}

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
}

// Reconcile publishes the configured greeting.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Message, _ = greeting.Load().(string)
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds both controllers to the manager.
func Setup(mgr ctrl.Manager) error {
	isSettings := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.GetName() == "settings"
	})
	err := ctrl.NewControllerManagedBy(mgr).
		For(&corev1.ConfigMap{}, builder.WithPredicates(isSettings)).
		Complete(&SettingsReconciler{APIReader: mgr.GetAPIReader()})
	if err != nil {
		return err
	}
	r := &Reconciler{Client: mgr.GetClient()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
