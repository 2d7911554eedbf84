// Package retryreuse reports a retry that carries a stale object from one attempt into the next.
//
// # Fault
//
// An update is accepted only if its resourceVersion is the current one. After a conflict, sending
// the same object again conflicts every time, so the retry uses up its attempts and fails as if it
// were not there. Read the object inside each attempt, change that copy and write that copy. A live
// read is best, since a cache may still hold the version that lost.
//
// The check knows retry.RetryOnConflict, retry.OnError, the wait package, the common backoff
// libraries, hand-written loops, and wrappers of these. It reports:
//
//   - a write retried on conflict with a resourceVersion from before the retry, also when a fresh
//     object is read but the outer one, or a DeepCopy of it, is written;
//   - an attempt that changes an outer object and writes only if that changed something: after a
//     failed write, the next attempt sees nothing to do and reports success;
//   - a re-read object whose labels, annotations or finalizers are replaced whole from the stale
//     copy, which undoes the other writer's change.
//
// # Wrong
//
//	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
//		widget.Status.Phase = "Ready"
//		return r.Status().Update(ctx, &widget)
//	})
//
// # Right
//
//	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
//		if err := r.APIReader.Get(ctx, req.NamespacedName, &widget); err != nil {
//			return err
//		}
//		widget.Status.Phase = "Ready"
//		return r.Status().Update(ctx, &widget)
//	})
//
// # Limits
//
// The check is quiet when the object is refreshed after a failure, on later attempts or in a
// helper, and when it is given a fresh resourceVersion or has none. A Create or a Patch without an
// optimistic lock may be resent, as may any write whose retry excludes conflicts. A function that
// retries by calling itself is not recognised.
//
// In a retry that may also Create, the object from outside is taken for desired state, whose labels
// may replace those that were read.
//
// A function value that cannot be resolved is assumed to change the outer object if it receives
// that object and its result decides the write.
//
// A retry that is only useless is a note if its error ends the Reconcile, since the work queue then
// tries again.
package retryreuse
