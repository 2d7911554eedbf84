// Package notfoundrequeue declares watches in the forms of this version.
package notfoundrequeue

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr015/api/v1"
)

// Unwatched uses the three-argument Watch, for Widgets only.
type Unwatched struct{ client.Client }

func (r *Unwatched) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("unwatched", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}), &handler.EnqueueRequestForObject{}, predicate.GenerationChangedPredicate{})
}

func (r *Unwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Watched is quiet: it watches Secrets too.
type Watched struct{ client.Client }

func (r *Watched) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("watched", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	if err := c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}), &handler.EnqueueRequestForObject{}); err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &corev1.Secret{}), handler.EnqueueRequestForOwner(mgr.GetScheme(), mgr.GetRESTMapper(), &appv1.Widget{}, handler.OnlyControllerOwner()))
}

func (r *Watched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// BuilderUnwatched watches another kind through the builder.
type BuilderUnwatched struct{ client.Client }

func (r *BuilderUnwatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Watches(&corev1.ConfigMap{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *BuilderUnwatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// BuilderWatched is quiet: it watches Secrets through the builder.
type BuilderWatched struct{ client.Client }

func (r *BuilderWatched) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, &handler.EnqueueRequestForObject{}).
		Complete(r)
}

func (r *BuilderWatched) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = len(secret.Data) > 0
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
