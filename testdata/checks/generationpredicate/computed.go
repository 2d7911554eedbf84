package generationpredicate

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
	"example.com/fixtures/generationpredicate/watch"
)

// ComparesReplicas computes its status from that of a Deployment, with no branch.
type ComparesReplicas struct{ client.Client }

func (r *ComparesReplicas) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	deployment := &appsv1.Deployment{}
	if err := r.Get(ctx, req.NamespacedName, deployment); err != nil {
		return ctrl.Result{}, err
	}
	w.Status.Ready = deployment.Status.ReadyReplicas == w.Spec.Replicas
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *ComparesReplicas) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appsv1.Deployment{}). // want "status of a Deployment"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// SometimesRequeues fills in its Result on some paths, which is not to requeue always.
type SometimesRequeues struct{ client.Client }

func (r *SometimesRequeues) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	var result ctrl.Result
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return result, err
	}
	w.Spec.Image = string(secret.Data["image"])
	if w.Spec.Paused {
		requeueWithin(&result, time.Minute)
	}
	return result, deploy(ctx, r.Client, w)
}

func requeueWithin(result *ctrl.Result, delay time.Duration) {
	if result.RequeueAfter <= 0 || delay < result.RequeueAfter {
		result.RequeueAfter = delay
	}
}

func (r *SometimesRequeues) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, watch.SameName()). // want "stays 0"
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}

// Quiet: whichever delay it takes, every reconcile requeues.
type RequeuesEitherWay struct {
	client.Client
	usual, paused time.Duration
}

func (r *RequeuesEitherWay) Reconcile(ctx context.Context, req ctrl.Request) (result ctrl.Result, _ error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return result, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); err != nil {
		return result, err
	}
	w.Spec.Image = string(secret.Data["image"])
	if result.RequeueAfter = r.usual; w.Spec.Paused {
		result.RequeueAfter = r.paused
	}
	return result, deploy(ctx, r.Client, w)
}

func (r *RequeuesEitherWay) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, watch.SameName()).
		WithEventFilter(predicate.GenerationChangedPredicate{}).
		Complete(r)
}
