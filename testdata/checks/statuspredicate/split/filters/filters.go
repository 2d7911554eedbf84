// Package filters holds the fault; the reconciler, its set-up and main are elsewhere.
package filters

import (
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// Requested passes updates that carry the reconcile annotation.
func Requested() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.GetAnnotations()["apps.example.com/operation"] == "reconcile"
	}}
}

// Idle passes updates of Widgets whose last reconcile is over.
func Idle() predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		widget, ok := e.ObjectNew.(*appv1.Widget)
		if !ok {
			return false
		}
		return widget.Status.LastOperation != nil && widget.Status.LastOperation.State != "Processing" // want "Widget"
	}}
}
