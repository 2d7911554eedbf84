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
//   - a filter that drops a status which the reconciler waits for, or copies into its own;
//   - a filter that drops the annotation which starts or resumes the work, or the deletion timestamp;
//   - a filter that drops the reconciler's own update of a finalizer, a label, an annotation or the
//     status, when it stops there and counts on that event.
//
// For all but the first, combine the filter with one that passes the change, using predicate.Or,
// or requeue.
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
// passes the change or is not known, and when another watch on the kind passes it. It is also quiet
// when the exit that waits requeues, when every reconcile does, and when the object's content is
// never read. A workload's status is not needed if its Pods are watched.
//
// An annotation that only adds optional work is not reported. Neither is a comparison of
// generations inside an event handler of controller-runtime, as against a predicate.
//
// Which built-in kinds have a generation comes from a table, and opvet does not know your cluster's
// version. Pod, for one, has had a generation only since Kubernetes 1.33.
package generationpredicate
