package droppedrequeue

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "example.com/fixtures/api/v1"
)

// ensureSecret asks for a requeue only for a Secret that exists.
func ensureSecret(ctx context.Context, c client.Client, wanted *corev1.Secret) (ctrl.Result, error) {
	stored := &corev1.Secret{}
	err := c.Get(ctx, client.ObjectKeyFromObject(wanted), stored)
	if apierrors.IsNotFound(err) {
		return ctrl.Result{}, c.Create(ctx, wanted)
	}
	if err == nil && !stored.DeletionTimestamp.IsZero() {
		return ctrl.Result{RequeueAfter: time.Second}, nil
	}
	return ctrl.Result{}, err
}

// Quiet: it has just found the Secret missing, so there is no requeue to drop.
type EnsuresMissingSecret struct{ client.Client }

func (r *EnsuresMissingSecret) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.Get(ctx, req.NamespacedName, &corev1.Secret{})
	if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	_, err = ensureSecret(ctx, r.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}})
	return ctrl.Result{}, err
}

func (r *EnsuresMissingSecret) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}

// EnsuresSecretForMissingNote has missed an object of another kind.
type EnsuresSecretForMissingNote struct{ client.Client }

func (r *EnsuresSecretForMissingNote) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	err := r.Get(ctx, req.NamespacedName, &appv1.Note{})
	if !apierrors.IsNotFound(err) {
		return ctrl.Result{}, err
	}
	_, err = ensureSecret(ctx, r.Client, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}) // want "is dropped"
	return ctrl.Result{}, err
}

func (r *EnsuresSecretForMissingNote) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&appv1.Note{}).
		Complete(r)
}

type outcome interface{ result() (ctrl.Result, error) }

type pendingOutcome struct{}

func (pendingOutcome) result() (ctrl.Result, error) {
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Quiet: one loop returns the first error, and the next the first requeue.
type AsksTwice struct{ client.Client }

func (r *AsksTwice) Reconcile(context.Context, ctrl.Request) (ctrl.Result, error) {
	return firstOf([]outcome{pendingOutcome{}})
}

func firstOf(outcomes []outcome) (ctrl.Result, error) {
	for _, o := range outcomes {
		if result, err := o.result(); err != nil {
			return result, err
		}
	}
	for _, o := range outcomes {
		if result, _ := o.result(); result.RequeueAfter > 0 {
			return result, nil
		}
	}
	return ctrl.Result{}, nil
}

func (r *AsksTwice) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Complete(r)
}
