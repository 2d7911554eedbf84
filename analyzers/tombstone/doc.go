// Package tombstone reports an informer's delete handler that panics on a deletion the watch
// missed.
//
// # Fault
//
// When an informer lists again after losing its watch, it finds out about deletions that it did not
// see. For those, the delete handler receives a cache.DeletedFinalStateUnknown that wraps the last
// known state, not the object. An unchecked type assertion panics on it, and the panic ends the
// process. Unwrap the tombstone first, and check the assertion.
//
// # Wrong
//
//	DeleteFunc: func(obj any) {
//		configMap := obj.(*corev1.ConfigMap)
//		out.Println("deleted", configMap.Name)
//	},
//
// # Right
//
//	DeleteFunc: func(obj any) {
//		if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
//			obj = tombstone.Obj
//		}
//		if configMap, ok := obj.(*corev1.ConfigMap); ok {
//			out.Println("deleted", configMap.Name)
//		}
//	},
//
// # Limits
//
// Handlers and predicates of controller-runtime are not reported, since it unwraps tombstones for
// them.
//
// A checked assertion that ignores the tombstone does not panic and is not reported, although it
// misses the deletion. Neither is a handler behind a FilteringResourceEventHandler, whose filter may
// keep tombstones from it; the filter itself is checked.
package tombstone
