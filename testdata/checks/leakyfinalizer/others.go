package leakyfinalizer

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api/v1"
)

type Agent interface {
	Ping(ctx context.Context, address string) error
}

// PingsLivePod goes on with its usual work after it has let go. That it asks about a Pod's deletion does not make
// that work a clean-up.
type PingsLivePod struct {
	client.Client
	Agent Agent
}

func (r *PingsLivePod) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &v1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !w.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(w, finalizer)
		if err := r.Update(ctx, w); err != nil {
			return ctrl.Result{}, err
		}
	}
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return ctrl.Result{}, err
	}
	var live *corev1.Pod
	if isLive(pod) {
		live = pod
	}
	if live == nil {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Agent.Ping(ctx, live.Status.PodIP)
}

func isLive(pod *corev1.Pod) bool { return pod.DeletionTimestamp == nil }

func SetupPingsLivePod(mgr ctrl.Manager, agent Agent) error {
	reconciler := &PingsLivePod{Client: mgr.GetClient(), Agent: agent}
	return ctrl.NewControllerManagedBy(mgr).For(&v1.Widget{}).Complete(reconciler)
}
