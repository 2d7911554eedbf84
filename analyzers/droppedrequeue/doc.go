// Package droppedrequeue reports a requeue that is asked for, or needed, and does not happen as
// written.
//
// # Fault
//
// controller-runtime ignores the Result when the error is not nil, and retries on its own schedule
// instead: within milliseconds at first, and after many failures only every 16 minutes. Return
// either the delay with a nil error, or the error alone.
//
// The check reports:
//
//   - RequeueAfter beside an error that is certainly not nil;
//   - a delay given as a bare number, or as an int32 of the spec, which counts nanoseconds;
//   - a step whose Result is discarded, or tested only for Requeue, so that its RequeueAfter is
//     lost;
//   - an API error that ends Reconcile with a nil error and no requeue, so that nothing tries
//     again. It may be logged, lost in a shadowed err, or assigned by a deferred function to a
//     variable that has already been returned;
//   - a work queue's worker that does not add the key again after an error.
//
// # Wrong
//
//	err := r.Get(ctx, key, &secret)
//	if apierrors.IsNotFound(err) {
//		return ctrl.Result{RequeueAfter: time.Hour}, fmt.Errorf("no licence yet: %w", err)
//	}
//
// # Right
//
//	err := r.Get(ctx, key, &secret)
//	if apierrors.IsNotFound(err) {
//		ctrl.LoggerFrom(ctx).Info("No licence yet")
//		return ctrl.Result{RequeueAfter: time.Hour}, nil
//	}
//
// # Limits
//
// The check is quiet when the error beside RequeueAfter may be nil, and when both fields of a step's
// Result are tested. A Result that a function without one of its own discards is reported only if
// nothing after it can requeue. Nor is one reported that a helper gives only for an object which its
// caller has just found missing.
//
// A failure that is logged is best effort if the work goes on. At the end of the reconcile it is
// reported only for a deferred write of the primary's status, or for a write that is all the
// controller does. An error that is assigned to _ is taken to be waived.
//
// Some errors need no retry: a conflict on a watched object, since the write that won causes an
// event; the error of a cached read, which is only ever NotFound and is left to notfoundrequeue; any
// error once the reconcile has deleted its own object; and any under a SyncPeriod of five minutes or
// less, which go vet and golangci-lint see only in package main.
//
// RequeueAfter is not judged after an error that is not expected to occur: that of setting an owner
// reference and, unless the read is known to be live, NotFound from a List or anything else from a
// Get. Nor does the check judge whether a delay is a sensible one.
package droppedrequeue
