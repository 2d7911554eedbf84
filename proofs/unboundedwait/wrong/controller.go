// Package wrong waits in Reconcile with no deadline.
package wrong

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	APIReader client.Reader
}

// Reconcile marks the Widget ready once its Deployment is available.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	available := func(ctx context.Context) (bool, error) {
		var deployment appsv1.Deployment
		if err := r.APIReader.Get(ctx, req.NamespacedName, &deployment); err != nil {
			return false, err
		}
		return deployment.Status.AvailableReplicas > 0, nil
	}
	// excerpt:begin
	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, available)
	if err != nil {
		return ctrl.Result{}, err
	}
	// excerpt:end
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	r := &Reconciler{Client: mgr.GetClient(), APIReader: mgr.GetAPIReader()}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
