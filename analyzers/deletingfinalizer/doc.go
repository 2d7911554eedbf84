// Package deletingfinalizer reports a finalizer that is added to an object being deleted.
//
// # Fault
//
// Once an object has a deletion timestamp, the API server accepts no new finalizer on it. A
// controller that adds its finalizer before it looks at the timestamp tries to put it back as soon
// as it has removed it. While another finalizer holds the object, as foreground deletion does,
// every reconcile then fails. Deal with deletion first, and add the finalizer only to a live
// object.
//
// The check reports a finalizer that is added to the reconciled object, by controllerutil or by
// hand, and saved, in a reconcile of an object that is being deleted.
//
// # Wrong
//
//	if controllerutil.AddFinalizer(&widget, finalizer) {
//		return ctrl.Result{}, r.Update(ctx, &widget)
//	}
//	if !widget.DeletionTimestamp.IsZero() {
//		controllerutil.RemoveFinalizer(&widget, finalizer)
//		return ctrl.Result{}, r.Update(ctx, &widget)
//	}
//
// # Right
//
//	if !widget.DeletionTimestamp.IsZero() {
//		controllerutil.RemoveFinalizer(&widget, finalizer)
//		return ctrl.Result{}, r.Update(ctx, &widget)
//	}
//	if controllerutil.AddFinalizer(&widget, finalizer) {
//		return ctrl.Result{}, r.Update(ctx, &widget)
//	}
//
// # Limits
//
// The check is quiet when a test of the timestamp comes first, in a caller or a helper, when the
// finalizer is removed again before any write, and about objects that are not read by the key,
// such as one that is about to be created.
//
// It is also quiet about a reconcile that never looks at the timestamp, since a filter may keep
// such objects from it, and about a finalizer that is added in one state only, such as an empty
// status.
package deletingfinalizer
