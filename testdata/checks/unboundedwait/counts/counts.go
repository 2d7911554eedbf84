// Package counts tells a count of attempts from other arithmetic, at any distance from the pause.
package counts

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

func ready(ctx context.Context, c client.Client, req ctrl.Request) bool {
	g := &appv1.Gadget{}
	return c.Get(ctx, req.NamespacedName, g) == nil && g.Status.Ready
}

func backOff() { pause(time.Second) }

func pause(d time.Duration) {
	time.Sleep(d) // want "sleep loop"
}

// DeepSleep sleeps two helpers below its loop.
type DeepSleep struct{ client.Client }

func (r *DeepSleep) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *DeepSleep) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for !ready(ctx, r, req) {
		backOff()
	}
	return ctrl.Result{}, nil
}

// ZeroTimeout gives the timeout that stands for none.
type ZeroTimeout struct{ client.Client }

func (r *ZeroTimeout) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *ZeroTimeout) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := wait.PollImmediate(time.Second, 0, func() (bool, error) { return ready(ctx, r, req), nil }) // want "poll"
	return ctrl.Result{}, err
}

// CountsPods counts, but not its attempts.
type CountsPods struct{ client.Client }

func (r *CountsPods) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *CountsPods) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for {
		var pods corev1.PodList
		if err := r.List(ctx, &pods); err != nil {
			return ctrl.Result{}, err
		}
		running := 0
		for _, pod := range pods.Items {
			if pod.Status.Phase == corev1.PodRunning {
				running++
			}
		}
		if running >= 3 {
			return ctrl.Result{}, nil
		}
		time.Sleep(time.Second) // want "sleep loop"
	}
}

// Quiet: CountsInPoll gives up at its tenth attempt.
type CountsInPoll struct{ client.Client }

func (r *CountsInPoll) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *CountsInPoll) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	attempts := 0
	return ctrl.Result{}, wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		if attempts++; attempts >= 10 {
			return false, errors.New("not ready")
		}
		return ready(ctx, r, req), nil
	})
}

// Quiet: CountsInSwitch gives up at its fifth.
type CountsInSwitch struct{ client.Client }

func (r *CountsInSwitch) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *CountsInSwitch) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	for attempt := 1; !ready(ctx, r, req); attempt++ {
		switch attempt {
		case 5:
			return ctrl.Result{RequeueAfter: time.Minute}, nil
		default:
			time.Sleep(time.Second)
		}
	}
	return ctrl.Result{}, nil
}

type budget struct{ left int }

func (b *budget) spend() bool {
	b.left--
	return b.left > 0
}

// Quiet: CountsInHelper leaves the counting to a method.
type CountsInHelper struct{ client.Client }

func (r *CountsInHelper) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *CountsInHelper) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	attempts := &budget{left: 5}
	for !ready(ctx, r, req) && attempts.spend() {
		time.Sleep(time.Second)
	}
	return ctrl.Result{}, nil
}

// Quiet: a lock is not looked at.
type Locks struct {
	client.Client
	mutex sync.Mutex
}

func (r *Locks) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

func (r *Locks) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return ctrl.Result{}, nil
}
