// Package unboundedwait uses the wait functions of this version.
package unboundedwait

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/cr015/api/v1"
)

func secretExists(ctx context.Context, c client.Reader, key client.ObjectKey) wait.ConditionFunc {
	return func() (bool, error) {
		err := c.Get(ctx, key, &corev1.Secret{})
		return err == nil, client.IgnoreNotFound(err)
	}
}

// Unbounded polls until the manager stops.
type Unbounded struct{ client.Client }

func (r *Unbounded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Unbounded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, wait.PollImmediateUntil(time.Second, secretExists(ctx, r, req.NamespacedName), ctx.Done()) // want "."
}

// Bounded is quiet: it gives a timeout.
type Bounded struct{ client.Client }

func (r *Bounded) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).For(&appv1.Widget{}).Complete(r)
}

func (r *Bounded) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	return ctrl.Result{}, wait.PollImmediate(time.Second, time.Minute, secretExists(ctx, r, req.NamespacedName))
}
