// Package cachemutation reports a change to an object that belongs to an informer's cache.
//
// # Fault
//
// Listers, stores, event handlers, predicates and map functions hand out the cache's own objects. A
// change to one is seen by every later reader in the process although the API server knows nothing
// of it, and it races with readers in other goroutines. It lasts until the object next changes on
// the server. Call DeepCopy first, and change the copy.
//
// The change may also be made in a function or a goroutine that the object is passed to.
//
// # Wrong
//
//	settings, err := r.Lister.ConfigMaps(widget.Namespace).Get("defaults")
//	if err != nil {
//		return ctrl.Result{}, err
//	}
//	if widget.Spec.Message != "" && settings.Data != nil {
//		settings.Data["message"] = widget.Spec.Message
//	}
//
// # Right
//
//	settings, err := r.Lister.ConfigMaps(widget.Namespace).Get("defaults")
//	if err != nil {
//		return ctrl.Result{}, err
//	}
//	settings = settings.DeepCopy()
//	if widget.Spec.Message != "" && settings.Data != nil {
//		settings.Data["message"] = widget.Spec.Message
//	}
//
// # Limits
//
// Get and List of the controller-runtime client return copies, which may be changed freely. With
// the option UnsafeDisableDeepCopy on a Get the copy is shallow, and a change to its maps and
// slices is reported.
//
// The first change to each part of an object is reported: its spec, its status, its labels and so
// on. The objects of delete events, which the cache has let go of, are not followed, nor is one
// that goes through a channel.
package cachemutation
