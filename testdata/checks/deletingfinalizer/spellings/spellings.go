// Package spellings adds finalizers in less usual ways.
package spellings

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// Literal writes the list out.
type Literal struct{ client.Client }

func (r *Literal) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if len(w.Finalizers) == 0 {
		w.Finalizers = []string{finalizer} // want "is being deleted"
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func SetupLiteral(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Literal{Client: mgr.GetClient()})
}

// Set goes through a set, which it also removes the finalizer with.
type Set struct{ client.Client }

func (r *Set) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if held := sets.New(w.Finalizers...); !held.Has(finalizer) {
		held.Insert(finalizer)
		w.Finalizers = sets.List(held) // want "is being deleted"
		return ctrl.Result{}, r.Update(ctx, w)
	}
	if !w.DeletionTimestamp.IsZero() {
		kept := sets.New(w.Finalizers...)
		kept.Delete(finalizer)
		w.Finalizers = sets.List(kept)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func SetupSet(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Set{Client: mgr.GetClient()})
}

// Mutate has CreateOrPatch save it.
type Mutate struct{ client.Client }

func (r *Mutate) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	_, err := controllerutil.CreateOrPatch(ctx, r.Client, w, func() error { // want "is being deleted"
		controllerutil.AddFinalizer(w, finalizer)
		return nil
	})
	if err != nil || w.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(w, finalizer)
	return ctrl.Result{}, r.Update(ctx, w)
}

func SetupMutate(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&Mutate{Client: mgr.GetClient()})
}
