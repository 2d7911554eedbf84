// Package statusloop reports a controller that wakes itself by writing a new status in each
// reconcile.
//
// # Fault
//
// A status write that changes something is an update event on the primary object, and causes
// another reconcile. If each reconcile writes a new value, the controller never rests. These passes
// succeed, so no backoff slows them, and each costs the API server a write.
//
// A counter always loops, as do a list that grows and a field that each pass gives two values in
// turn. A metav1.Time is stored in whole seconds, and a write that changes nothing causes no event,
// so a timestamp loops only for as long as each pass lands in a new second. It looks harmless in a
// test, and runs away once a reconcile takes a second or waits that long in the queue.
//
// Filter the primary watch, for instance with GenerationChangedPredicate, or write the value only
// when something else has changed.
//
// # Wrong
//
//	widget.Status.Syncs++
//	return ctrl.Result{}, r.Status().Update(ctx, &widget)
//	// ...
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}).
//		Complete(r)
//
// # Right
//
//	widget.Status.Syncs++
//	return ctrl.Result{}, r.Status().Update(ctx, &widget)
//	// ...
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
//		Complete(r)
//
// # Limits
//
// The check is quiet when the value is written only on a transition, when a predicate filters
// the update out, and when the reconcile goes on to delete the object.
//
// It judges an object at rest: one that has its finalizers and is not being deleted, and for which
// no call fails and no step asks for a requeue. So it misses a loop that runs only while something
// is failing. A write to another object of the same kind is not judged.
//
// A condition on the way to the write must come out the same in the next reconcile. One that tests
// the spec, a label, an annotation, a setting or another object does, unless the reconcile changes
// what it tests. One that tests the clock, or a map that the reconciler keeps, does not.
//
// It knows counters, growing lists and the clock, also where SetStatusCondition reads it for a
// condition that each pass flips or adds anew. A value that changes for another reason, such as a
// random number, is not recognised as new.
//
// A timestamp is a warning, since it needs a slow reconcile to loop. The others are errors.
package statusloop
