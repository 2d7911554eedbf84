// Package right takes only NotFound for "not served".
package right

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "github.com/opvet/opvet/proofs/api/v1"
)

// Reconciler reconciles Widgets.
type Reconciler struct {
	client.Client
	Discovery discovery.DiscoveryInterface
}

// Reconcile turns autoscaling on where the cluster serves the metrics API.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var widget widgetv1.Widget
	if err := r.Get(ctx, req.NamespacedName, &widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	served, err := r.servesMetrics()
	if err != nil {
		return ctrl.Result{}, err
	}
	widget.Status.Message = "autoscaling off"
	if served {
		widget.Status.Message = "autoscaling on"
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Update(ctx, &widget)
}

// excerpt:begin

func (r *Reconciler) servesMetrics() (bool, error) {
	_, err := r.Discovery.ServerResourcesForGroupVersion("metrics.k8s.io/v1beta1")
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// excerpt:end

// Setup adds the controller to the manager.
func Setup(mgr ctrl.Manager) error {
	discoveryClient, err := discovery.NewDiscoveryClientForConfig(mgr.GetConfig())
	if err != nil {
		return err
	}
	r := &Reconciler{Client: mgr.GetClient(), Discovery: discoveryClient}
	return ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(r)
}
