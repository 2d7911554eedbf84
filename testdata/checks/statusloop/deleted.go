package statusloop

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: the object is deleted right after the write.
type DeletesItself struct{ client.Client }

func (r *DeletesItself) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, w))
}

func (r *DeletesItself) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

// MayDeleteItself loops for as long as it is not paused.
type MayDeleteItself struct{ client.Client }

func (r *MayDeleteItself) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Attempts++
	if err := r.Status().Update(ctx, w); err != nil { // want "for ever"
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, w))
	}
	return ctrl.Result{}, nil
}

func (r *MayDeleteItself) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
