package deadwatch

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// WrongKindInPredicate asserts a kind that its watch does not deliver.
func (r *Reconciler) WrongKindInPredicate(mgr ctrl.Manager) error {
	hasData := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		cm, ok := obj.(*corev1.ConfigMap) // want "ConfigMap"
		return ok && len(cm.Data) > 0
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, sameName(), builder.WithPredicates(hasData)).
		Complete(r)
}

// WrongKindInMapFunction asserts the primary kind in the map function of another.
func (r *Reconciler) WrongKindInMapFunction(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, handler.EnqueueRequestsFromMapFunc(r.forGadget)).
		Complete(r)
}

func (r *Reconciler) forGadget(_ context.Context, obj client.Object) []ctrl.Request {
	w, ok := obj.(*appv1.Widget) // want "Widget"
	if !ok {
		return nil
	}
	return requestFor(w)
}

// MetadataOnly asserts the typed object on a watch that delivers metadata.
func (r *Reconciler) MetadataOnly(mgr ctrl.Manager) error {
	toWidget := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []ctrl.Request {
		secret, ok := obj.(*corev1.Secret) // want "Secret"
		if !ok {
			return nil
		}
		return requestFor(secret)
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, toWidget, builder.OnlyMetadata).
		Complete(r)
}

// Unstructured asserts the typed object on an unstructured watch.
func (r *Reconciler) Unstructured(mgr ctrl.Manager) error {
	gadget := &unstructured.Unstructured{}
	gadget.SetGroupVersionKind(appv1.GroupVersion.WithKind("Gadget"))
	ready := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		g, ok := obj.(*appv1.Gadget) // want "Gadget"
		return ok && g.Status.Ready
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(gadget, sameName(), builder.WithPredicates(ready)).
		Complete(r)
}

// FilterForOneKind applies a filter that was written for the primary to the owned kind too.
func (r *Reconciler) FilterForOneKind(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Owns(&corev1.Secret{}).
		WithEventFilter(predicate.NewPredicateFuncs(func(obj client.Object) bool {
			return !obj.(*appv1.Widget).Spec.Paused // want "Secret objects, so it panics"
		})).
		Complete(r)
}

// Quiet: the filter serves every watch, and picks out the kind that it has a view on.
func (r *Reconciler) SharedFilter(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appv1.Gadget{}, sameName()).
		WithEventFilter(predicate.NewPredicateFuncs(func(obj client.Object) bool {
			if w, ok := obj.(*appv1.Widget); ok {
				return !w.Spec.Paused
			}
			return true
		})).
		Complete(r)
}

// Quiet: the map function serves two watches, and has a branch for each.
func (r *Reconciler) SharedMapFunction(mgr ctrl.Manager) error {
	toWidget := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []ctrl.Request {
		if secret, ok := obj.(*corev1.Secret); ok && len(secret.Data) > 0 {
			return requestFor(secret)
		}
		if cm, ok := obj.(*corev1.ConfigMap); ok && len(cm.Data) > 0 {
			return requestFor(cm)
		}
		return nil
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&corev1.Secret{}, toWidget).
		Watches(&corev1.ConfigMap{}, toWidget).
		Complete(r)
}

// Quiet: the type switch knows more kinds than this watch delivers, and this one too.
func (r *Reconciler) TypeSwitch(mgr ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(&appsv1.Deployment{}, sameName(), builder.WithPredicates(predicate.NewPredicateFuncs(available))).
		Complete(r)
}

func available(obj client.Object) bool {
	switch workload := obj.(type) {
	case *appsv1.StatefulSet:
		return workload.Status.AvailableReplicas > 0
	case *appsv1.Deployment:
		return workload.Status.AvailableReplicas > 0
	}
	return false
}

// Quiet: the assertions are to what a metadata watch delivers, and to an interface that it satisfies.
func (r *Reconciler) MetadataAsserted(mgr ctrl.Manager) error {
	labelled := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		if _, ok := obj.(metav1.ObjectMetaAccessor); !ok {
			return false
		}
		partial, ok := obj.(*metav1.PartialObjectMetadata)
		return ok && len(partial.Labels) > 0
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		WatchesMetadata(&corev1.Secret{}, sameName(), builder.WithPredicates(labelled)).
		Complete(r)
}

// Quiet: the watched kind is not known.
func (r *Reconciler) UnknownKind(mgr ctrl.Manager, kind client.Object) error {
	exposed := predicate.NewPredicateFuncs(func(obj client.Object) bool {
		svc, ok := obj.(*corev1.Service)
		return ok && svc.Spec.Type == corev1.ServiceTypeLoadBalancer
	})
	return ctrl.NewControllerManagedBy(mgr).
		For(&appv1.Widget{}).
		Watches(kind, sameName(), builder.WithPredicates(exposed)).
		Complete(r)
}
