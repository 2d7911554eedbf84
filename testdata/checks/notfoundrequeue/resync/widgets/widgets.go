// Package widgets cannot know that its manager resyncs often.
package widgets

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

func SetUp(mgr ctrl.Manager) error {
	if err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(&Resynced{mgr.GetClient()}); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).Named("filtered").For(&appv1.Widget{}).
		WithEventFilter(predicate.GenerationChangedPredicate{}).Complete(&Filtered{mgr.GetClient()})
}

// Quiet: Resynced looks for the Secret again within a minute.
type Resynced struct{ client.Client }

func (r *Resynced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}

// Filtered never hears of a resync.
type Filtered struct{ client.Client }

func (r *Filtered) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Get(ctx, client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}, &corev1.Secret{}); err != nil { // want "Secret"
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	widget.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, widget)
}
