// Package statuspredicate reports an event filter that shuts out objects that have no status yet.
//
// # Fault
//
// A filter such as "only once the last operation has finished" is false for an empty status. The
// status is written by the very controller that the filter guards, so an object whose first
// reconcile wrote none can no longer be woken by that event, whatever its user changes. Let an
// empty status pass.
//
// The check judges the whole predicate on the primary kind, through And, Or, Not, Funcs,
// NewPredicateFuncs and their typed forms. It reports the line that tests the status when some
// event passes with a status and the same event is rejected without one.
//
// # Wrong
//
//	idle := predicate.Funcs{
//		UpdateFunc: func(e event.UpdateEvent) bool {
//			widget, ok := e.ObjectNew.(*widgetv1.Widget)
//			return ok && widget.Status.Phase == "Ready"
//		},
//	}
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}, builder.WithPredicates(idle)).
//		Complete(r)
//
// # Right
//
//	idle := predicate.Funcs{
//		UpdateFunc: func(e event.UpdateEvent) bool {
//			widget, ok := e.ObjectNew.(*widgetv1.Widget)
//			return ok && (widget.Status.Phase == "" || widget.Status.Phase == "Ready")
//		},
//	}
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}, builder.WithPredicates(idle)).
//		Complete(r)
//
// # Limits
//
// The check is quiet when another branch lets that same event through with an empty status. That a
// Create or a different update would pass is no excuse. It is also quiet about predicates that only
// compare the old status with the new, plain generation filters and secondary watches.
//
// The status must be this controller's to give: it sets the field that is tested, and its reconcile
// writes something for an object that has no status.
//
// A predicate that opvet does not know may let the object in if it is joined with Or, and changes
// nothing if it is joined with And. A status that is looked up in a package-level table is not judged.
package statuspredicate
