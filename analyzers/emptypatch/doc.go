// Package emptypatch reports a patch whose base already holds the change.
//
// # Fault
//
// client.MergeFrom remembers the object that it is given, not a snapshot of it, and computes the
// difference only when Patch is called. If the base has the edit too, the difference is empty. The
// server accepts the empty patch, so Patch returns nil and nothing is saved. Take a DeepCopy before
// the edit and use that as the base.
//
// The check reports a base that is the patched object itself, a shallow copy that shares the edited
// map or slice, a copy or a patch helper's snapshot taken after the edit, or the object that the new
// value was taken from.
//
// # Wrong
//
//	patch := client.MergeFrom(&widget)
//	widget.Labels = map[string]string{"app": "widget"}
//	return ctrl.Result{}, r.Patch(ctx, &widget, patch)
//
// # Right
//
//	patch := client.MergeFrom(widget.DeepCopy())
//	widget.Labels = map[string]string{"app": "widget"}
//	return ctrl.Result{}, r.Patch(ctx, &widget, patch)
//
// # Limits
//
// Editing a copy and patching it against the untouched original is right, and is not reported. Nor
// is a value of the base that is put into a desired object to leave it as it is.
//
// A late copy is reported for a change to the spec, the labels or the annotations only if the whole
// patch is empty, since defaults are often kept out of a patch that way. A lost change to the
// status or the finalizers is reported even if the patch holds others.
//
// Raw patches and server-side apply have no base, and are not examined.
package emptypatch
