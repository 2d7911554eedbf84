// Package reported can block a worker for ever.
package reported

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/fixtures/api/v1"
)

func isGone(ctx context.Context, c client.Reader, key client.ObjectKey) (bool, error) {
	err := c.Get(ctx, key, &appsv1.Deployment{})
	return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
}

// Poll polls on the context of the reconcile, which has no deadline.
type Poll struct{ client.Client }

func (r *Poll) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Poll) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// Infinite polls with no context at all.
type Infinite struct{ client.Client }

func (r *Infinite) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Infinite) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollImmediateInfinite(time.Second, func() (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// StopChannel polls until the context of the reconcile is done.
type StopChannel struct{ client.Client }

func (r *StopChannel) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *StopChannel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollImmediateUntil(time.Second, func() (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	}, ctx.Done())
	return ctrl.Result{}, err
}

// CancelOnly derives a context, but one with no deadline.
type CancelOnly struct{ client.Client }

func (r *CancelOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CancelOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// OtherContext has a deadline that the wait does not observe.
type OtherContext struct{ client.Client }

func (r *OtherContext) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OtherContext) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := r.Get(ctx, req.NamespacedName, &appv1.Widget{}); err != nil {
		return ctrl.Result{}, err
	}
	err := wait.PollUntilContextCancel(context.Background(), time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// SleepLoop sleeps until the object is gone.
type SleepLoop struct{ client.Client }

func (r *SleepLoop) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *SleepLoop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Second) // want "."
	}
}

// SleepWhile has the awaited state for its loop condition.
type SleepWhile struct{ client.Client }

func (r *SleepWhile) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *SleepWhile) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	gadget := &appv1.Gadget{}
	for !gadget.Status.Ready {
		time.Sleep(time.Second) // want "."
		if err := client.IgnoreNotFound(r.Get(ctx, req.NamespacedName, gadget)); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// CountedOnly counts its attempts, and sets no limit on them.
type CountedOnly struct{ client.Client }

func (r *CountedOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CountedOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for attempt := 1; ; attempt++ {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		ctrl.LoggerFrom(ctx).Info("still there", "attempt", attempt)
		time.Sleep(time.Second) // want "."
	}
}

// CacheSync waits for the cache of controller-runtime.
type CacheSync struct {
	client.Client
	Remote cache.Cache
}

func (r *CacheSync) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CacheSync) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !r.Remote.WaitForCacheSync(ctx) { // want "."
		return ctrl.Result{}, errors.New("the cache did not sync")
	}
	return ctrl.Result{}, nil
}

// InformerSync waits for one of client-go's informers.
type InformerSync struct {
	client.Client
	Informer toolscache.SharedInformer
}

func (r *InformerSync) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *InformerSync) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if !toolscache.WaitForCacheSync(ctx.Done(), r.Informer.HasSynced) { // want "."
		return ctrl.Result{}, errors.New("the informer did not sync")
	}
	return ctrl.Result{}, nil
}

// FactorySync waits for an informer factory.
type FactorySync struct {
	client.Client
	Factory informers.SharedInformerFactory
}

func (r *FactorySync) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *FactorySync) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	r.Factory.Start(wait.NeverStop)
	r.Factory.WaitForCacheSync(wait.NeverStop) // want "."
	return ctrl.Result{}, nil
}

// OneCallerUnbounded gives a helper a deadline in one call, and none in another.
type OneCallerUnbounded struct{ client.Client }

func (r *OneCallerUnbounded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OneCallerUnbounded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if widget.Spec.Paused {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		return ctrl.Result{}, awaitDeletion(ctx, r.Client, req.NamespacedName)
	}
	return ctrl.Result{}, awaitDeletion(ctx, r.Client, req.NamespacedName)
}

func awaitDeletion(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, c, key)
	})
}

type drainer interface {
	drain(ctx context.Context, c client.Reader, key client.ObjectKey) error
}

type pollingDrainer struct{}

func (pollingDrainer) drain(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, c, key)
	})
}

// Interface waits behind an interface of the project.
type Interface struct {
	client.Client
	drainer drainer
}

func (r *Interface) SetupWithManager(mgr ctrl.Manager) error {
	r.drainer = pollingDrainer{}
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Interface) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, r.drainer.drain(ctx, r.Client, req.NamespacedName)
}

// MethodValue waits in a method that it calls as a value.
type MethodValue struct{ client.Client }

func (r *MethodValue) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *MethodValue) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	step := r.await
	return ctrl.Result{}, step(ctx, r.Client, req.NamespacedName)
}

func (r *MethodValue) await(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, c, key)
	})
}

func awaitState[T client.Object](ctx context.Context, c client.Reader, key client.ObjectKey, obj T, reached func(T) bool) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		err := c.Get(ctx, key, obj)
		return err == nil && reached(obj), client.IgnoreNotFound(err)
	})
}

// Generic waits in a generic helper.
type Generic struct{ client.Client }

func (r *Generic) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Generic) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, awaitState(ctx, r.Client, req.NamespacedName, &appv1.Gadget{}, func(gadget *appv1.Gadget) bool {
		return gadget.Status.Ready
	})
}

// Manual is set up with controller.New, and no timeout.
type Manual struct{ client.Client }

func (r *Manual) SetupWithManager(mgr ctrl.Manager) error {
	c, err := controller.New("manual", mgr, controller.Options{Reconciler: r, MaxConcurrentReconciles: 4})
	if err != nil {
		return err
	}
	return c.Watch(source.Kind(mgr.GetCache(), &appv1.Widget{}, &handler.TypedEnqueueRequestForObject[*appv1.Widget]{}))
}

func (r *Manual) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "."
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}
