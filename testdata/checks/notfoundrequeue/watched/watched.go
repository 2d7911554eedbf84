// Package watched ends on NotFound where an event will come. Only the set-up differs between its controllers.
package watched

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
)

func awaitSecret(ctx context.Context, r client.Client, req ctrl.Request) (ctrl.Result, error) {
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

func sameName(_ context.Context, obj client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
}

// Watches watches the kind.
type Watches struct{ client.Client }

func (r *Watches) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(sameName)).
		Complete(r)
}

func (r *Watches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// Owns owns the kind.
type Owns struct{ client.Client }

func (r *Owns) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		Owns(&corev1.Secret{}).
		Complete(r)
}

func (r *Owns) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// RawSource watches the kind through a source.
type RawSource struct{ client.Client }

func (r *RawSource) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WatchesRawSource(source.Kind(mgr.GetCache(), &corev1.Secret{}, &handler.TypedEnqueueRequestForObject[*corev1.Secret]{})).
		Complete(r)
}

func (r *RawSource) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

func watchAll(b *builder.Builder, objects ...client.Object) *builder.Builder {
	for _, obj := range objects {
		b = b.Watches(obj, handler.EnqueueRequestsFromMapFunc(sameName))
	}
	return b
}

// Wrapper watches the kind through a wrapper.
type Wrapper struct{ client.Client }

func (r *Wrapper) SetupWithManager(mgr ctrl.Manager) error {
	return watchAll(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}), &corev1.ConfigMap{}, &corev1.Secret{}).Complete(r)
}

func (r *Wrapper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

func watchKind[T client.Object](mgr ctrl.Manager, c controller.Controller, obj T) error {
	return c.Watch(source.Kind(mgr.GetCache(), obj, &handler.TypedEnqueueRequestForObject[T]{}))
}

// Manual uses controller.New and a generic wrapper of Watch.
type Manual struct{ client.Client }

func (r *Manual) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("manual", mgr, controller.Options{Reconciler: r})
	if err != nil {
		return err
	}
	return errors.Join(watchKind(mgr, c, &appv1.Widget{}), watchKind(mgr, c, &corev1.Secret{}))
}

func (r *Manual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// AfterBuild adds the watch to the controller that the builder made.
type AfterBuild struct{ client.Client }

func (r *AfterBuild) SetupWithManager(mgr ctrl.Manager) error {
	c, err := ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Build(r)
	if err != nil {
		return err
	}
	return watchKind(mgr, c, &corev1.Secret{})
}

func (r *AfterBuild) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// Periodic is fed by a ticker.
type Periodic struct{ client.Client }

func (r *Periodic) SetupWithManager(mgr ctrl.Manager) error {
	events := make(chan event.GenericEvent)
	err := mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			var widgets appv1.WidgetList
			if err := r.List(ctx, &widgets); err != nil {
				return
			}
			for i := range widgets.Items {
				events <- event.GenericEvent{Object: &widgets.Items[i]}
			}
		}, time.Minute)
		return nil
	}))
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WatchesRawSource(source.Channel(events, &handler.EnqueueRequestForObject{})).
		Complete(r)
}

func (r *Periodic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// UnknownWatches lets its caller add watches, so nothing shows that one is missing.
type UnknownWatches struct{ client.Client }

func (r *UnknownWatches) SetupWithManager(mgr ctrl.Manager, extra ...client.Object) error {
	return watchAll(ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}), extra...).Complete(r)
}

func (r *UnknownWatches) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}

// NoSetup is set up by code that is not here.
type NoSetup struct{ client.Client }

func (r *NoSetup) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return awaitSecret(ctx, r.Client, req)
}
