// Package indirect loses delays and errors at one more remove.
package indirect

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// FromField keeps its number in a field.
type FromField struct {
	client.Client
	Interval time.Duration
}

func (r *FromField) SetupWithManager(mgr ctrl.Manager) error {
	r.Interval = 60
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *FromField) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{RequeueAfter: r.Interval}, nil // want "nanoseconds"
}

// FromSpec takes a count from the spec for a duration.
type FromSpec struct{ client.Client }

func (r *FromSpec) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *FromSpec) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{RequeueAfter: time.Duration(w.Spec.Replicas)}, nil // want "nanoseconds"
}

// Quiet: FromInt64 may hold nanoseconds.
type FromInt64 struct{ client.Client }

func (r *FromInt64) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *FromInt64) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{RequeueAfter: time.Duration(w.Status.ObservedGeneration)}, nil
}

// SharedResult pairs a package-level Result with an error.
type SharedResult struct{ client.Client }

func (r *SharedResult) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *SharedResult) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.Update(ctx, w); err != nil {
		return later, err // want "beside an error"
	}
	return ctrl.Result{}, nil
}

var later = ctrl.Result{RequeueAfter: 30 * time.Second}

// OnlyOnError returns the step's Result when it is ignored, and another step may requeue.
type OnlyOnError struct{ client.Client }

func (r *OnlyOnError) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *OnlyOnError) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := r.step(ctx, w); err != nil { // want "is dropped, and"
		return res, err
	}
	return r.other(ctx, w)
}

func (r *OnlyOnError) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *OnlyOnError) other(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// TestsDelayOnly looks at the field that the step does not set.
type TestsDelayOnly struct{ client.Client }

func (r *TestsDelayOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *TestsDelayOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if res, err := r.step(ctx, w); err != nil || res.RequeueAfter > 0 { // want "is dropped, and"
		return res, err
	}
	return r.other(ctx, w)
}

func (r *TestsDelayOnly) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{Requeue: true}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *TestsDelayOnly) other(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if w.Spec.Paused {
		return ctrl.Result{RequeueAfter: time.Hour}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// NamedResults discards a delay before its deferred write.
type NamedResults struct{ client.Client }

func (r *NamedResults) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *NamedResults) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return r.run(ctx, w)
}

func (r *NamedResults) run(ctx context.Context, w *appv1.Widget) (result ctrl.Result, failure error) {
	defer func() {
		if err := r.Status().Update(ctx, w); err != nil {
			result, failure = ctrl.Result{}, errors.Join(failure, err)
		}
	}()
	if _, err := r.step(w); err != nil { // want "is dropped, and"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *NamedResults) step(w *appv1.Widget) (ctrl.Result, error) {
	w.Status.Ready = true
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Gathers takes the soonest of several Results, one of which has been emptied.
type Gathers struct{ client.Client }

func (r *Gathers) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Gathers) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var result ctrl.Result
	var errs []error
	for range w.Spec.Options {
		next, err := r.part(ctx, w)
		if errs = append(errs, err); result.RequeueAfter == 0 {
			result = next
		}
	}
	return result, errors.Join(errs...)
}

func (r *Gathers) part(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if _, err := r.step(ctx, w); err != nil { // want "is dropped, and"
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, nil
}

func (r *Gathers) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: KeptForLater returns the Result once the rest is done.
type KeptForLater struct{ client.Client }

func (r *KeptForLater) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *KeptForLater) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	res, err := r.step(ctx, w)
	if err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	if err := r.Update(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	return res, nil
}

func (r *KeptForLater) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// ErrorOnly has a helper with no Result, and nothing else requeues.
type ErrorOnly struct{ client.Client }

func (r *ErrorOnly) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *ErrorOnly) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.ensure(ctx, w)
}

func (r *ErrorOnly) ensure(ctx context.Context, w *appv1.Widget) error {
	_, err := r.step(ctx, w) // want "is dropped, and"
	return err
}

func (r *ErrorOnly) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// Quiet: ErrorOnlyPolling comes back by itself.
type ErrorOnlyPolling struct{ client.Client }

func (r *ErrorOnlyPolling) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *ErrorOnlyPolling) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if err := r.ensure(ctx, w); err != nil {
		return ctrl.Result{}, err
	}
	if w.Spec.Paused {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

func (r *ErrorOnlyPolling) ensure(ctx context.Context, w *appv1.Widget) error {
	_, err := r.step(ctx, w)
	return err
}

func (r *ErrorOnlyPolling) step(ctx context.Context, w *appv1.Widget) (ctrl.Result, error) {
	if !w.Status.Ready {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, w)
}
