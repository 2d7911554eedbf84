// Package leakyfinalizer reports a finalizer that lets an object go before its clean-up is done.
//
// # Fault
//
// A finalizer is there so that a clean-up cannot be missed. That holds only if it is saved before
// there is anything to clean up, and removed after the clean-up has succeeded. Otherwise the object
// goes, and with it the only record of what is left.
//
// The check reports:
//
//   - a Delete, an Update or a Patch of another object, or a call out of the process, whose failure
//     does not keep the finalizer from being removed;
//   - such a call that is made after the removal has been saved;
//   - an object that the clean-up deletes, but that is created before the finalizer is saved, and
//     likewise a call out of the process through the client that the clean-up uses.
//
// # Wrong
//
//	if err := r.Delete(ctx, configMap); client.IgnoreNotFound(err) != nil {
//		ctrl.LoggerFrom(ctx).Error(err, "cleaning up")
//	}
//	controllerutil.RemoveFinalizer(&widget, finalizer)
//	return ctrl.Result{}, r.Update(ctx, &widget)
//
// # Right
//
//	if err := r.Delete(ctx, configMap); client.IgnoreNotFound(err) != nil {
//		return ctrl.Result{}, err
//	}
//	controllerutil.RemoveFinalizer(&widget, finalizer)
//	return ctrl.Result{}, r.Update(ctx, &widget)
//
// # Limits
//
// The check is quiet when only NotFound is passed over, when the clean-up is given up under some
// condition such as a deadline, when the failed write only reports a status, when another finalizer
// is removed later, and when the controller may give the object an owner, so that the garbage
// collector takes it. A clean-up that is meant to be tried only once is reported: suppress that
// finding.
//
// A call out of the process is one to a function or method that opvet does not read, which takes a
// context and of whose results only the error is used. A function value is taken for a hook.
package leakyfinalizer
