package deadwatch

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Quiet: the controller is there for deletions alone.
func (r *Reconciler) OnlyDeletions(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Funcs{CreateFunc: never, UpdateFunc: func(event.UpdateEvent) bool { return false }}).
		Complete(r)
}

// Quiet: creates pass for as long as the configuration is missing.
func (r *Reconciler) UntilConfigured(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Funcs{CreateFunc: func(event.CreateEvent) bool {
			return r.Get(context.Background(), client.ObjectKey{Name: "cluster"}, &appv1.ClusterConfig{}) != nil
		}}).
		Complete(r)
}

// Quiet: the other half of the Or passes the kind that is delivered.
func (r *Reconciler) EitherKind(mgr ctrl.Manager) error {
	isGadget := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		_, ok := obj.(*appv1.Gadget)
		return ok
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WithEventFilter(predicate.Or[client.Object](isGadget, predicate.GenerationChangedPredicate{})).
		Complete(r)
}
