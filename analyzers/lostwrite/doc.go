// Package lostwrite reports a change to an object that never reaches the API server.
//
// # Fault
//
// A kind with a status subresource is saved in two halves. Update and Patch ignore the status. A
// write through Status() ignores the spec, and on a custom resource the metadata too. Neither
// returns an error for the half that it drops. Besides, a Get or the reply to a successful write
// overwrites the whole object in memory, unsaved changes included. Save each half with the call
// that is meant for it, and make a change only after the last call that would overwrite it.
//
// The check reports:
//
//   - a status change that is saved only by Update, Patch or an apply to the object itself, and a
//     hand-written patch with a status that goes there;
//   - a change to the spec, or to a custom resource's metadata, that is saved only through
//     Status();
//   - a pending change that a Get or the reply to a write wipes out before it is written;
//   - desired state that a Get reads over, after which Update sends back what was read;
//   - a finalizer that is added or removed and never saved.
//
// # Wrong
//
//	widget.Status.Phase = "Ready"
//	return ctrl.Result{}, r.Update(ctx, &widget)
//
// # Right
//
//	widget.Status.Phase = "Ready"
//	return ctrl.Result{}, r.Status().Update(ctx, &widget)
//
// # Limits
//
// The check is quiet when the kind has no status subresource, and about metadata written through
// Status() on built-in kinds, most of which keep it. A kind's CRD, its markers or a status write to
// it say whether it has the subresource.
//
// A change is not reported if any path saves it, also by a deferred write, a patch helper or
// another variable of the same kind. Nor is one that seems meant for memory: a value that the code
// reads back, a default for the spec, a status or finalizers copied from another object, or the
// status of an object whose finalizer is being removed. Those exceptions do not hold for a write
// that has nothing else to save.
//
// Fields of a new object that a Get reads over are reported only if the Update that follows changes
// nothing. Of an unstructured object only the metadata is followed. An object that goes to a
// function which opvet cannot follow is listed as unresolved.
package lostwrite
