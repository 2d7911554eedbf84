// Package right wraps a conflict so that the retry still sees it.
package right

import (
	"context"
	"fmt"

	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	APIReader client.Reader
}

// Reconcile marks the Widget ready.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	// excerpt:begin
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		var widget widgetv1.Widget
		if err := r.APIReader.Get(ctx, req.NamespacedName, &widget); err != nil {
			return client.IgnoreNotFound(err)
		}
		widget.Status.Phase = "Ready"
		if err := r.Status().Update(ctx, &widget); err != nil {
			return fmt.Errorf("saving status: %w", err)
		}
		return nil
	})
	// excerpt:end
	return ctrl.Result{}, err
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient(), APIReader: mgr.GetAPIReader()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
