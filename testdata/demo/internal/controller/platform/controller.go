// Package platform applies the settings for all Sites.
package platform

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	webv1 "example.com/site-operator/api/v1"
	"example.com/site-operator/internal/images"
)

// Reconciler follows the Platform.
type Reconciler struct {
	client.Client
}

// SetupWithManager registers the controller.
func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&webv1.Platform{}).Complete(r)
}

// +kubebuilder:rbac:groups=web.example.com,resources=platforms,verbs=get;list;watch

// Reconcile loads the settings.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, images.Refresh(ctx, r.Client, req.NamespacedName)
}
