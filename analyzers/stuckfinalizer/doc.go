// Package stuckfinalizer reports a finalizer that can keep an object Terminating for ever.
//
// # Fault
//
// An object stays until its last finalizer is removed, and so does its namespace. Every way through
// a deletion must remove the finalizer, or be followed by another reconcile that can.
//
// The check reports:
//
//   - a finalizer that a controller adds to its object, and that nothing in the program removes;
//   - a Get of an object that it refers to, whose NotFound ends the reconcile before the
//     finalizer is removed, so that deleting the two in the wrong order blocks;
//   - a clean-up that fails with NotFound once it has deleted its object, and so cannot run twice;
//   - a deletion that ends with no error and keeps the finalizer when it finds nothing to clean up;
//   - a deletion that waits, with no requeue, for objects that the controller does not watch.
//
// # Wrong
//
//	var secret corev1.Secret
//	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
//	if err := r.Get(ctx, key, &secret); err != nil {
//		return ctrl.Result{}, err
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
//	var secret corev1.Secret
//	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
//	if err := r.Get(ctx, key, &secret); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Limits
//
// The check is quiet when the exit requeues or waits for a watched kind, and when it depends on
// something else, such as a pause or a status that is still empty.
//
// A missing object counts only if its name comes from the spec or is that of the reconciled object.
// For the project's own kinds a label, an annotation or an owner reference will do. It does not count
// if the reconcile creates it first, if the program puts a finalizer on its kind that may wait for the
// reconciled object, or if it has a webhook that may refuse its deletion. A read in one of a table of
// functions is not reported.
//
// A finalizer that another controller of the same program removes is not reported. One that is left
// to another program is: suppress that finding.
package stuckfinalizer
