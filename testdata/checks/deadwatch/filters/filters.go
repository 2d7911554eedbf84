// Package filters holds predicates that the other deadwatch fixtures share.
package filters

import (
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	appv1 "example.com/fixtures/api/v1"
)

// IgnoreCreates rejects the events that the first list makes after a restart.
var IgnoreCreates = predicate.Funcs{
	CreateFunc: func(event.CreateEvent) bool { return false },
}

// PhaseChanged takes both of its objects from the old side.
type PhaseChanged struct{ predicate.Funcs }

func (PhaseChanged) Update(e event.UpdateEvent) bool {
	before, ok := e.ObjectOld.(*appv1.Gadget)
	if !ok {
		return false
	}
	after, ok := e.ObjectOld.(*appv1.Gadget) // want "."
	if !ok {
		return false
	}
	return before.Status.Phase != after.Status.Phase
}

// Quiet: Changed asserts whichever type it is made for.
func Changed[T client.Object](differ func(before, after T) bool) predicate.Predicate {
	return predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, okBefore := e.ObjectOld.(T)
		after, okAfter := e.ObjectNew.(T)
		return okBefore && okAfter && differ(before, after)
	}}
}
