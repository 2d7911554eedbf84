// Package maskedconflict reports a conflict that is hidden from the retry that should handle it.
//
// # Fault
//
// RetryOnConflict tries again only if apierrors.IsConflict recognises the error that the attempt
// returns. It sees through %w and errors.Join. It does not see through %v, an aggregate or an error
// type with no Unwrap, so the first conflict ends the retry with an error, as it does when another
// error takes its place. An attempt that returns nil after a conflict is worse: the write is lost
// and the caller is told that it worked. Return the error as it is, or wrap it with %w.
//
// # Wrong
//
//	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
//		var widget widgetv1.Widget
//		if err := r.APIReader.Get(ctx, req.NamespacedName, &widget); err != nil {
//			return client.IgnoreNotFound(err)
//		}
//		widget.Status.Phase = "Ready"
//		if err := r.Status().Update(ctx, &widget); err != nil {
//			return fmt.Errorf("saving status: %v", err)
//		}
//		return nil
//	})
//
// # Right
//
//	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
//		var widget widgetv1.Widget
//		if err := r.APIReader.Get(ctx, req.NamespacedName, &widget); err != nil {
//			return client.IgnoreNotFound(err)
//		}
//		widget.Status.Phase = "Ready"
//		if err := r.Status().Update(ctx, &widget); err != nil {
//			return fmt.Errorf("saving status: %w", err)
//		}
//		return nil
//	})
//
// # Limits
//
// An error that cannot be a conflict, such as that of a Get, may be formatted in any way. An error
// that goes through a function which opvet cannot follow is not reported, since that may keep the
// cause. An attempt that itself tests for a conflict may give up on it, with nil or a new error.
//
// A hidden conflict is a note if it ends the Reconcile, since the work queue then tries again.
package maskedconflict
