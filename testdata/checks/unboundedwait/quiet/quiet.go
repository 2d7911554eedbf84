// Package quiet waits, but not for ever or not on a worker.
package quiet

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	appv1 "example.com/fixtures/api/v1"
)

func isGone(ctx context.Context, c client.Reader, key client.ObjectKey) (bool, error) {
	err := c.Get(ctx, key, &appsv1.Deployment{})
	return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
}

// Timeout gives the poll a timeout.
type Timeout struct{ client.Client }

func (r *Timeout) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Timeout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// OldTimeout does so in the older form.
type OldTimeout struct{ client.Client }

func (r *OldTimeout) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *OldTimeout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollImmediate(time.Second, time.Minute, func() (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// Steps bounds the attempts with a backoff.
type Steps struct{ client.Client }

func (r *Steps) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Steps) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, Steps: 5}, func(ctx context.Context) (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// LongDeadline has a deadline, however long.
type LongDeadline struct{ client.Client }

func (r *LongDeadline) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *LongDeadline) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, 24*time.Hour)
	defer cancel()
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// DeadlineChannel passes on the channel of a context with a deadline.
type DeadlineChannel struct{ client.Client }

func (r *DeadlineChannel) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *DeadlineChannel) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithDeadline(ctx, time.Now().Add(time.Minute))
	defer cancel()
	err := wait.PollImmediateUntil(time.Second, func() (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	}, ctx.Done())
	return ctrl.Result{}, err
}

// CallersDeadline sets the deadline that its helper observes, and derives a further context.
type CallersDeadline struct{ client.Client }

func (r *CallersDeadline) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CallersDeadline) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ctx = ctrl.LoggerInto(ctx, ctrl.Log.WithName("deletion"))
	return ctrl.Result{}, awaitDeletion(ctx, r.Client, req.NamespacedName)
}

func awaitDeletion(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return isGone(ctx, c, key)
	})
}

// ReconciliationTimeout gets its deadline from the controller's options.
type ReconciliationTimeout struct{ client.Client }

func (r *ReconciliationTimeout) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).
		WithOptions(controller.Options{ReconciliationTimeout: time.Minute}).
		Complete(r)
}

func (r *ReconciliationTimeout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// CacheSync waits for a cache under a deadline.
type CacheSync struct {
	client.Client
	Remote cache.Cache
}

func (r *CacheSync) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CacheSync) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if !r.Remote.WaitForCacheSync(ctx) {
		return ctrl.Result{}, errors.New("timed out")
	}
	return ctrl.Result{}, nil
}

// Counted bounds its attempts.
type Counted struct{ client.Client }

func (r *Counted) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Counted) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for attempt := 0; attempt < 10; attempt++ {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, errors.New("timed out")
}

// CountedInside tests its counter in the body.
type CountedInside struct{ client.Client }

func (r *CountedInside) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *CountedInside) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for attempt := 0; ; attempt++ {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		if attempt >= 10 {
			return ctrl.Result{}, errors.New("timed out")
		}
		time.Sleep(time.Second)
	}
}

// ClockInCondition checks the clock in the loop condition.
type ClockInCondition struct{ client.Client }

func (r *ClockInCondition) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ClockInCondition) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	deadline := time.Now().Add(time.Minute)
	for time.Now().Before(deadline) {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, errors.New("timed out")
}

// ClockInBody checks the clock in the body.
type ClockInBody struct{ client.Client }

func (r *ClockInBody) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ClockInBody) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	start := time.Now()
	for {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		if time.Since(start) > time.Minute {
			return ctrl.Result{}, errors.New("timed out")
		}
		time.Sleep(time.Second)
	}
}

// ClockInPoll checks the clock in the polled function.
type ClockInPoll struct{ client.Client }

func (r *ClockInPoll) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ClockInPoll) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	start := time.Now()
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if time.Since(start) > time.Minute {
			return false, errors.New("timed out")
		}
		return isGone(ctx, r.Client, req.NamespacedName)
	})
	return ctrl.Result{}, err
}

// ContextInLoop observes a deadline in its sleep loop.
type ContextInLoop struct{ client.Client }

func (r *ContextInLoop) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *ContextInLoop) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for ctx.Err() == nil {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, ctx.Err()
}

// Timer selects on a timer.
type Timer struct{ client.Client }

func (r *Timer) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Timer) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	timeout := time.After(time.Minute)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		if gone, err := isGone(ctx, r.Client, req.NamespacedName); gone || err != nil {
			return ctrl.Result{}, err
		}
		select {
		case <-timeout:
			return ctrl.Result{}, errors.New("timed out")
		case <-ticker.C:
		}
	}
}

// Paced sleeps between the items of a list.
type Paced struct{ client.Client }

func (r *Paced) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Paced) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var pods corev1.PodList
	if err := r.List(ctx, &pods, client.InNamespace(req.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	for i := range pods.Items {
		if err := r.Delete(ctx, &pods.Items[i]); err != nil {
			return ctrl.Result{}, err
		}
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, nil
}

// Goroutine waits in a goroutine of its own.
type Goroutine struct{ client.Client }

func (r *Goroutine) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Goroutine) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	go func() {
		err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
			return isGone(ctx, r.Client, req.NamespacedName)
		})
		ctrl.LoggerFrom(ctx).Info("wait over", "error", err)
	}()
	return ctrl.Result{}, nil
}

// AddRunnable waits outside Reconcile.
func AddRunnable(mgr ctrl.Manager, key client.ObjectKey) error {
	return mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		mgr.GetCache().WaitForCacheSync(ctx)
		return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
			return isGone(ctx, mgr.GetClient(), key)
		})
	}))
}

// Migration has a Reconcile that is no reconciler.
type Migration struct{ Finished func() bool }

func (m Migration) Reconcile() {
	for !m.Finished() {
		time.Sleep(time.Second)
	}
}
