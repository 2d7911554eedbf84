// Package second has controllers with another watch on the kind that they own.
package second

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	appv1 "example.com/fixtures/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name + "-token"}}
	if err := controllerutil.SetOwnerReference(w, secret, r.Scheme()); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, secret))
}

// ByLabel has a second watch for the Secrets that users label.
func (r *Reconciler) ByLabel(mgr ctrl.Manager) error {
	labelled := func(_ context.Context, secret client.Object) []ctrl.Request {
		key := client.ObjectKey{Namespace: secret.GetNamespace(), Name: secret.GetLabels()["widget"]}
		return []ctrl.Request{{NamespacedName: key}}
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}). // want "never reconciles the owner"
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(labelled)).
		Complete(r)
}

// Quiet: the second watch follows every owner.
func (r *Reconciler) ByOwners(mgr ctrl.Manager) error {
	owners := func(_ context.Context, secret client.Object) (requests []ctrl.Request) {
		for _, owner := range secret.GetOwnerReferences() {
			key := client.ObjectKey{Namespace: secret.GetNamespace(), Name: owner.Name}
			requests = append(requests, ctrl.Request{NamespacedName: key})
		}
		return requests
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}).
		Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(owners)).
		Complete(r)
}
