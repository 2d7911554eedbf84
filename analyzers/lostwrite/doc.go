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
//   - a status change that is saved only by Update or Patch;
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
// The check is quiet when the kind has no status subresource, when a later or deferred write saves
// the change, and about metadata written through Status() on built-in kinds, most of which keep it.
//
// A change is reported only if no path saves it. One that the code reads again, puts aside, makes
// again or hands to a function that opvet cannot follow is taken to be meant for memory. So are a
// default, the clearing of a whole spec, a change to the spec that a helper makes, and the status
// of an object that is being deleted. Of an unstructured object only the metadata is followed.
//
// opvet reads Go source, not CRD manifests. It stays quiet if it cannot tell whether a kind has the
// subresource: that takes a built-in kind, a +kubebuilder:subresource:status marker, or a status
// write to the kind that the same package makes.
package lostwrite
