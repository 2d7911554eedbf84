// Package partial combines a test of the status with a predicate that is not known.
package partial

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Reconciler is shared by the set-up functions of this package, each of which is a case.
type Reconciler struct {
	client.Client
	Extra predicate.Predicate
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	w := &appv1.Widget{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: req.Name}, w); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	w.Status.Ready = true
	return ctrl.Result{}, r.Status().Update(ctx, w)
}

// AndUnknown shuts new objects out, whatever the other predicate says.
func (r *Reconciler) AndUnknown(mgr ctrl.Manager) error {
	idle := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*appv1.Widget).Status.Ready // want "Status.Ready"
	}}
	filter := predicate.And[client.Object](r.Extra, idle)
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}

// Quiet: the other predicate may let them in.
func (r *Reconciler) OrUnknown(mgr ctrl.Manager) error {
	idle := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*appv1.Widget).Status.Ready
	}}
	filter := predicate.Or[client.Object](r.Extra, idle)
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}
