package droppedrequeue

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Unitless has delays that can be given their unit, and one that may count milliseconds.
type Unitless struct{ client.Client }

func (r *Unitless) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Unitless) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: 1500}, nil // want "nanoseconds"
	}
	return ctrl.Result{RequeueAfter: 30}, nil // want "nanoseconds"
}
