// Package strict is analysed with the setting strict.
package strict

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

// Finalizer may undo the finalizer of another.
type Finalizer struct{ client.Client }

func (r *Finalizer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	patch := client.MergeFrom(w.DeepCopy()) // want "a merge patch replaces the Widget's Finalizers whole"
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, "apps.example.com/hold")
	} else {
		controllerutil.RemoveFinalizer(w, "apps.example.com/hold")
	}
	return ctrl.Result{}, r.Patch(ctx, w, patch)
}

func SetupFinalizer(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Finalizer{Client: mgr.GetClient()})
}
