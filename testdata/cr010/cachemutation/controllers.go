// Package cachemutation has a map function of the form that takes no context.
package cachemutation

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	appv1 "example.com/cr010/api/v1"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// Quiet: the client's Get returns a copy.
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&source.Kind{Type: &corev1.Secret{}}, handler.EnqueueRequestsFromMapFunc(forSecret)).
		Complete(r)
}

// forSecret changes the object that it maps.
func forSecret(obj client.Object) []ctrl.Request {
	obj.SetName(strings.TrimSuffix(obj.GetName(), "-tls")) // want "."
	return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
}
