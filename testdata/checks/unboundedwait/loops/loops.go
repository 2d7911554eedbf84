// Package loops pauses in loops whose end is not plain to see.
package loops

import (
	"context"
	"errors"
	"time"

	backoff "github.com/cenkalti/backoff/v4"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// Ticking ranges over a ticker.
type Ticking struct{ client.Client }

func (r *Ticking) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Ticking) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	t := time.NewTicker(time.Second)
	defer t.Stop()
	for range t.C { // want "sleep loop"
		if r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil {
			break
		}
	}
	return ctrl.Result{}, nil
}

// Rewinding sets its timer anew in each round.
type Rewinding struct{ client.Client }

func (r *Rewinding) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Rewinding) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	t := time.NewTimer(time.Second)
	for {
		select { // want "sleep loop"
		case <-ctx.Done():
			return ctrl.Result{}, ctx.Err()
		case <-t.C:
		}
		if r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil {
			return ctrl.Result{}, nil
		}
		t.Reset(time.Second)
	}
}

// PerAttempt bounds each request, and not the loop.
type PerAttempt struct{ client.Client }

func (r *PerAttempt) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *PerAttempt) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for {
		c, cancel := context.WithTimeout(ctx, time.Second)
		err := r.Get(c, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{})
		cancel()
		if err == nil {
			return ctrl.Result{}, nil
		}
		time.Sleep(time.Second) // want "sleep loop"
	}
}

// Draining lists until nothing is left.
type Draining struct{ client.Client }

func (r *Draining) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Draining) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	l := &corev1.PodList{}
	if err := r.List(ctx, l); err != nil {
		return ctrl.Result{}, err
	}
	for len(l.Items) > 0 {
		time.Sleep(time.Second) // want "sleep loop"
		if err := r.List(ctx, l); err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// NoTimeoutGiven turns its helper's timeout off.
type NoTimeoutGiven struct{ client.Client }

func (r *NoTimeoutGiven) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *NoTimeoutGiven) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, r.await(ctx, w, 0)
}

func (r *NoTimeoutGiven) await(ctx context.Context, w *appv1.Widget, d time.Duration) error {
	if d > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, d)
		defer cancel()
	}
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { // want "this poll"
		return r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil, nil
	})
}

// Quiet: CountedTicks gives up at its sixth tick.
type CountedTicks struct{ client.Client }

func (r *CountedTicks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *CountedTicks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	n := 0
	for range time.Tick(time.Second) {
		if n++; n > 5 || r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil {
			break
		}
	}
	return ctrl.Result{}, nil
}

// Quiet: IdleTimer gives up when nothing happens.
type IdleTimer struct{ client.Client }

func (r *IdleTimer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *IdleTimer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	t, tick := time.NewTimer(time.Minute), time.NewTicker(time.Second)
	for {
		select {
		case <-t.C:
			return ctrl.Result{}, errors.New("no progress")
		case <-tick.C:
		}
		if r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil {
			t.Reset(time.Minute)
		}
	}
}

// Quiet: BackoffSteps uses up a backoff.
type BackoffSteps struct{ client.Client }

func (r *BackoffSteps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *BackoffSteps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	b := wait.Backoff{Steps: 5, Duration: time.Second}
	for b.Steps > 0 {
		if r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) == nil {
			break
		}
		time.Sleep(b.Step())
	}
	return ctrl.Result{}, nil
}

// Quiet: Busy never pauses, which is not looked for.
type Busy struct{ client.Client }

func (r *Busy) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Busy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for {
		if err := r.Get(ctx, req.NamespacedName, w); err != nil {
			return ctrl.Result{}, err
		}
		if w.Status.Ready {
			break
		}
	}
	return ctrl.Result{}, nil
}

// Quiet: Policy leaves the waiting to a retry library.
type Policy struct{ client.Client }

func (r *Policy) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Policy) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, backoff.Retry(func() error { return r.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "a"}, &corev1.Secret{}) }, backoff.NewConstantBackOff(time.Second))
}
