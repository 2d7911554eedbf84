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
//   - RequeueAfter given as a bare number, which counts nanoseconds;
//   - a step whose Result is discarded, or tested only for Requeue, so that its RequeueAfter is
//     lost;
//   - an API error that ends Reconcile with a nil error and no requeue, so that nothing tries
//     again.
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
// The check is quiet when the error beside RequeueAfter may be nil, when both fields of a step's
// Result are tested, and when a failure is logged and the work goes on. A conflict on a watched
// object may be dropped, since the write that won causes an event. So may the error of a cached
// read: a cache that has synced fails only with NotFound, which is for notfoundrequeue. So may
// any error once the reconcile has deleted its own object, or under a SyncPeriod of five minutes or
// less. As for notfoundrequeue, go vet and golangci-lint see that period only in package main.
//
// RequeueAfter is not judged after an error that is not expected to occur: that of setting an owner
// reference and, unless the read is known to be live, NotFound from a List or anything else from a Get.
//
// It does not judge whether a delay is a sensible one.
package droppedrequeue
