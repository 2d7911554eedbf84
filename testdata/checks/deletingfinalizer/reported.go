// Package deletingfinalizer adds finalizers.
package deletingfinalizer

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"example.com/fixtures/api/v1"
)

const finalizer = "apps.example.com/clean-up"

// AddsFirst adds the finalizer before it looks at the timestamp.
type AddsFirst struct{ client.Client }

func (r *AddsFirst) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(w, finalizer) { // want "the finalizer is added even to a Widget that is being deleted"
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func SetupAddsFirst(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&AddsFirst{Client: mgr.GetClient()})
}

// FallsThrough goes on from the removal to the code that adds it.
type FallsThrough struct{ client.Client }

func (r *FallsThrough) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if w.GetDeletionTimestamp() != nil && controllerutil.RemoveFinalizer(w, finalizer) {
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	if controllerutil.AddFinalizer(w, finalizer) { // want "the finalizer is added even to a Widget that is being deleted"
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

func SetupFallsThrough(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&FallsThrough{Client: mgr.GetClient()})
}

// ByHand appends to the list in a helper.
type ByHand struct{ client.Client }

func (r *ByHand) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := hold(ctx, r.Client, w); err != nil { // want "the finalizer is added even to a Widget that is being deleted"
		return ctrl.Result{}, err
	}
	if isDeleting(w) {
		controllerutil.RemoveFinalizer(w, finalizer)
		return ctrl.Result{}, r.Update(ctx, w)
	}
	return ctrl.Result{}, nil
}

func SetupByHand(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(&ByHand{Client: mgr.GetClient()})
}

func hold(ctx context.Context, c client.Client, obj client.Object) error {
	if slices.Contains(obj.GetFinalizers(), finalizer) {
		return nil
	}
	obj.SetFinalizers(append(obj.GetFinalizers(), finalizer))
	return c.Update(ctx, obj)
}

func isDeleting(obj metav1.Object) bool { return obj.GetDeletionTimestamp() != nil }

// Migrates serves Widgets and the Gadgets that replace them.
type Migrates struct{ client.Client }

func (r *Migrates) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	g := &v1.Gadget{}
	if err := r.Get(ctx, req.NamespacedName, g); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if controllerutil.AddFinalizer(g, finalizer) { // want "added even to a Gadget"
		return ctrl.Result{}, r.Update(ctx, g)
	}
	if !g.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(g, finalizer)
		return ctrl.Result{}, r.Update(ctx, g)
	}
	return ctrl.Result{}, nil
}

func SetupMigrates(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Watches(&v1.Gadget{}, &handler.EnqueueRequestForObject{}).
		Complete(&Migrates{Client: mgr.GetClient()})
}
