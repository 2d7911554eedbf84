package generationpredicate

import (
	"context"

	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: Polling comes back by itself, so a dropped update is only seen later.
type Polling struct{ client.Client }

func (r *Polling) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&corev1.Secret{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(r)
}

func (r *Polling) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	if err := r.Update(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: time.Minute}, nil
}

// Quiet: the finalizer that Releasing removes is on another kind than the one whose deletion it does not hear of.
type Releasing struct{ client.Client }

func (r *Releasing) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: specDiffers})).
		Complete(r)
}

func (r *Releasing) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w, g := &appv1.Widget{}, &appv1.Gadget{}
	if err := errors.Join(r.Get(ctx, req.NamespacedName, w), r.Get(ctx, req.NamespacedName, g)); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(g, finalizer)
	return ctrl.Result{}, r.Update(ctx, g)
}
