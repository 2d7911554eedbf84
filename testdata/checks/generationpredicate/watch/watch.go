// Package watch holds the predicates and watch helpers that the other generationpredicate fixtures share.
package watch

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// SpecChanged is a hand-written generation filter.
func SpecChanged() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
	}}
}

// SpecChangedOrUncounted also passes kinds whose generation stays 0.
func SpecChangedOrUncounted() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		generation := e.ObjectNew.GetGeneration()
		return generation == 0 || generation != e.ObjectOld.GetGeneration()
	}}
}

// Named watches one object. It suits a Gadget, but is given a ConfigMap too.
func Named(mgr ctrl.Manager, c controller.Controller, obj client.Object) error {
	filter := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		changed := e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration()
		if obj.GetName() == "" {
			return changed
		}
		return changed && e.ObjectNew.GetName() == obj.GetName()
	}}
	return c.Watch(source.Kind[client.Object](mgr.GetCache(), obj, &handler.EnqueueRequestForObject{}, filter)) // want "ConfigMap"
}

// SameName maps an object to the request of the same name.
func SameName() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
	})
}
