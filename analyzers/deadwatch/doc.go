// Package deadwatch reports a watch that can never deliver the events it was set up for.
//
// # Fault
//
// Owns maps an event to the object's controller, the one owner whose reference says controller:
// true. SetOwnerReference does not make such a reference, so the watch runs and enqueues nothing:
// an owned object that is edited or deleted stays that way. Use SetControllerReference, or pass
// builder.MatchEveryOwner to Owns if the object has several owners.
//
// The check reports:
//
//   - Owns for a kind whose objects get only a plain owner reference, or none;
//   - an update predicate that takes both the old and the new object from the same side of the
//     event;
//   - a type assertion in a predicate or handler to a type that the watch never delivers;
//   - a test of the Kind field of a typed event object, which is empty;
//   - a CreateFunc that is false on every watch, so that existing objects are not reconciled after
//     a restart.
//
// # Wrong
//
//	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, configMap, func() error {
//		configMap.Data = map[string]string{"message": widget.Spec.Message}
//		return controllerutil.SetOwnerReference(&widget, configMap, r.Scheme())
//	})
//	// ...
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}).
//		Owns(&corev1.ConfigMap{}).
//		Complete(r)
//
// # Right
//
//	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, configMap, func() error {
//		configMap.Data = map[string]string{"message": widget.Spec.Message}
//		return controllerutil.SetControllerReference(&widget, configMap, r.Scheme())
//	})
//	// ...
//	return ctrl.NewControllerManagedBy(mgr).
//		For(&widgetv1.Widget{}).
//		Owns(&corev1.ConfigMap{}).
//		Complete(r)
//
// # Limits
//
// The check is quiet with MatchEveryOwner, about kinds that are not in Owns, and about a secondary
// watch that ignores creates. A controller that also rejects every update is taken to be meant for
// deletions alone, and a predicate that makes requests or feeds a queue to do the work itself. A
// watch with OnlyControllerOwner or IsController counts as Owns.
//
// Beside a second watch on the kind, Owns is reported only for objects that are created with a plain
// owner, and only if the handler of that watch does not look at owners.
//
// A checked assertion is reported only if its failure drops the events. If the function also serves a
// watch that does deliver the type, it must drop every event of a secondary watch.
//
// Owner references that another program adds are not seen. If opvet cannot tell which references an
// object gets, it lists the place as unresolved.
package deadwatch
