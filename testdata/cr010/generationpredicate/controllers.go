// Package generationpredicate filters watches that are declared with source.Kind as a struct.
package generationpredicate

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr010/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: w.Spec.SecretName}, secret); err != nil {
		return ctrl.Result{}, err
	}
	w.SetAnnotations(map[string]string{"example.com/user": string(secret.Data["user"])})
	return ctrl.Result{}, r.Update(ctx, w)
}

// EventFilter reaches Watches, which takes a source in this version.
func (r *Reconciler) EventFilter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&source.Kind{Type: &corev1.Secret{}}, &handler.EnqueueRequestForObject{}). // want "Secret"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// WithoutBuilder gives the filter to Watch.
func (r *Reconciler) WithoutBuilder(mgr ctrl.Manager) error {
	c, err := controller.New("widget", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	// Quiet: a Widget counts generations.
	if err := c.Watch(&source.Kind{Type: &appv1.Widget{}}, &handler.EnqueueRequestForObject{}, predicate.GenerationChangedPredicate{}); err != nil {
		return err
	}
	return c.Watch(&source.Kind{Type: &corev1.Secret{}}, &handler.EnqueueRequestForObject{}, predicate.GenerationChangedPredicate{}) // want "Secret"
}
