// Package tombstone reports an informer's delete handler that panics on a deletion the watch
// missed, or ignores it.
//
// # Fault
//
// When an informer lists again after losing its watch, it finds out about deletions that it did not
// see. For those, the delete handler receives a cache.DeletedFinalStateUnknown that wraps the last
// known state, not the object. An unchecked type assertion panics on it, and the panic ends the
// process. A checked one fails, and the clean-up is skipped. Unwrap the tombstone first, and check
// the assertion.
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
// them. Neither is a handler that loses only a log line, or does other work for what it does not
// recognise.
//
// A handler behind a FilteringResourceEventHandler is reported only if the filter is written to let
// tombstones through. The filter itself is always checked.
package tombstone
