// Package rivals has two controllers that each keep a finalizer on the same Widget.
package rivals

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

func keep(ctx context.Context, c client.Client, w *v1.Widget, finalizer string) error {
	patch := client.MergeFrom(w.DeepCopy()) // want "the Widget's Finalizers"
	if w.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(w, finalizer)
	} else {
		controllerutil.RemoveFinalizer(w, finalizer)
	}
	return c.Patch(ctx, w, patch)
}

// Volumes holds the Widget for its volumes.
type Volumes struct{ client.Client }

func (r *Volumes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, keep(ctx, r.Client, w, "apps.example.com/volumes")
}

func SetupVolumes(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Volumes{Client: mgr.GetClient()})
}

// Routes holds it for its routes.
type Routes struct{ client.Client }

func (r *Routes) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, keep(ctx, r.Client, w, "apps.example.com/routes")
}

func SetupRoutes(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Routes{Client: mgr.GetClient()})
}
