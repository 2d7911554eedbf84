// Package widget holds a wrapped reconciler, and one that nothing sets up.
package widget

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
)

// Add sets up the controller.
func Add(mgr ctrl.Manager) error {
	changed := predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(changed)).
		Owns(&corev1.Service{}, builder.OnlyMetadata).
		WatchesRawSource(source.Channel(make(chan event.GenericEvent), &handler.EnqueueRequestForObject{})).
		Complete(timed{&Reconciler{mgr.GetClient()}})
}

type timed struct{ inner reconcile.Reconciler }

func (t timed) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return t.inner.Reconcile(ctx, req)
}

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.List(ctx, &appv1.WidgetList{}); err != nil {
		return ctrl.Result{Requeue: true}, nil
	}
	if err := r.Get(ctx, req.NamespacedName, &corev1.Secret{}); err != nil {
		return ctrl.Result{RequeueAfter: time.Since(w.CreationTimestamp.Time)}, nil
	}
	service := &corev1.Service{}
	service.Name, service.Namespace = w.Name, w.Namespace
	if _, err := controllerutil.CreateOrPatch(ctx, r.Client, service, func() error {
		return ctrl.SetControllerReference(w, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{RequeueAfter: 90 * time.Second}, nil
	}
	if err := r.Status().Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	var result ctrl.Result
	result.RequeueAfter = 2 * time.Hour
	return result, nil
}

// Forgotten belongs to no controller.
type Forgotten struct{}

func (Forgotten) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, nil
}
