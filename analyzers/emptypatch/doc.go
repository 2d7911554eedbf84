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
// map or slice, or a copy taken after the edit.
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
// Editing a copy and patching it against the untouched original is right, and is not reported.
//
// A late copy is reported for a change to the spec or the metadata only if the whole patch is empty,
// since defaults are often kept out of a patch that way. A lost change to the status is reported
// even if the patch holds others.
//
// The contents of raw patches and of server-side apply are not examined.
package emptypatch
