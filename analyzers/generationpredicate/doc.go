// Package generationpredicate reports a generation filter that drops updates the controller needs.
//
// # Fault
//
// A generation filter passes an update only if metadata.generation has changed. ConfigMaps,
// Secrets, Services, Namespaces, Nodes, roles and several other kinds have no generation, so the
// filter drops every update to them. WithEventFilter makes this easy to miss, because it applies to
// Owns and Watches as well as to For. Put the filter on the one watch that it is meant for, with
// builder.WithPredicates.
//
// Where a kind has a generation, changes to status, labels, annotations and finalizers leave it
// alone. The check therefore reports:
//
//   - a generation filter, stock or hand-written, on a kind that has no generation;
//   - a filter that drops what the reconciler waits for: a watched object's status, or the
//     primary's annotations, finalizer update or deletion timestamp.
//
// For the second, combine the filter with one that passes the change, using predicate.Or, or
// requeue.
//
// # Wrong
//
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}).
//		Owns(&corev1.ConfigMap{}).
//		WithEventFilter(predicate.GenerationChangedPredicate{}).
//		Complete(r)
//
// # Right
//
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
//		Owns(&corev1.ConfigMap{}).
//		Complete(r)
//
// # Limits
//
// The check is quiet when the filter passes generation 0, when it is ORed with a predicate that
// passes the change, when the exit that waits also requeues, and when every reconcile does. A wait
// is recognised only on an object that is read with Get.
//
// Which built-in kinds have a generation comes from a table, and opvet does not know your cluster's
// version. Pod, for one, has had a generation only since Kubernetes 1.33.
package generationpredicate
