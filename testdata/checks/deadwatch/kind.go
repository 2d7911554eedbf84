package deadwatch

import (
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// ByKind asks a typed object for its Kind.
func (r *Reconciler) ByKind(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.GetObjectKind().GroupVersionKind().Kind == "Widget" // want "Kind of a typed Widget"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}

// ByKindField reads the field.
func (r *Reconciler) ByKindField(mgr ctrl.Manager) error {
	filter := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*appv1.Widget).Kind != "Widget" // want "Kind of a typed Widget"
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}

// Quiet: the metadata of an object comes with its Kind.
func (r *Reconciler) ByKindOfMetadata(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		return obj.GetObjectKind().GroupVersionKind().Kind == "Secret"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WatchesMetadata(&corev1.Secret{}, sameName(), builder.WithPredicates(filter)).
		Complete(r)
}

// Quiet: an owner reference states its Kind.
func (r *Reconciler) ByKindOfOwner(mgr ctrl.Manager) error {
	filter := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		owners := obj.(*appv1.Widget).OwnerReferences
		return len(owners) > 0 && owners[0].Kind == "Gadget"
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)).
		Complete(r)
}

// RejectsCreatesTwice is false on both of its ways out.
func (r *Reconciler) RejectsCreatesTwice(mgr ctrl.Manager) error {
	filter := predicate.Funcs{CreateFunc: func(e event.CreateEvent) bool {
		if e.Object.GetNamespace() == "kube-system" {
			return false
		}
		ctrl.Log.Info("created", "name", e.Object.GetName())
		return false
	}}
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}, builder.WithPredicates(filter)). // want "create events"
		Complete(r)
}
