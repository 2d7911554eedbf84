// Package watchonly reports cluster configuration held in memory that only a watch event refreshes.
//
// # Fault
//
// A reconciler copies what it read into a global or a long-lived field, other code relies on that
// copy, and the reconciler never requeues on success. If the event for a change is late or lost,
// the process goes on with the old value and nothing makes it look again. Requeue periodically and
// read past the cache. Both are needed, since the cache is fed by the same watch and is just as
// stale.
//
// # Wrong
//
//	var settings corev1.ConfigMap
//	if err := r.Get(ctx, req.NamespacedName, &settings); err != nil {
//		return ctrl.Result{}, client.IgnoreNotFound(err)
//	}
//	greeting.Store(settings.Data["greeting"])
//	return ctrl.Result{}, nil
//
// # Right
//
//	var settings corev1.ConfigMap
//	if err := r.APIReader.Get(ctx, req.NamespacedName, &settings); err != nil {
//		return ctrl.Result{}, client.IgnoreNotFound(err)
//	}
//	greeting.Store(settings.Data["greeting"])
//	return ctrl.Result{RequeueAfter: time.Second}, nil
//
// # Limits
//
// The check is quiet when the reconciler requeues periodically or a ticker refreshes the value.
// An early return with a fixed delay is taken for a wait, and not for a period. It needs to see
// the watch on the kind that is read. A map or list with an entry for each object is
// taken for bookkeeping and left alone, unless the objects are ConfigMaps or Secrets or another
// controller relies on it. A copy that only the controller's own code reads, or that third-party
// code holds, is not reported.
//
// Informers recover from broken connections by themselves, and events are rarely lost. A finding is
// a missing safety net more than a certain failure, which is why the check is opt-in.
package watchonly
