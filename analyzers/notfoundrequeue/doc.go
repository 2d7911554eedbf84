// Package notfoundrequeue reports a reconcile that gives up on a missing object although no event
// will announce its arrival.
//
// # Fault
//
// After Reconcile returns an empty Result and a nil error, only an event brings the request back.
// If it stopped because an object was not found, and the controller does not watch that kind,
// creating the object wakes nobody. The work stays undone until something else touches the primary
// object, or until the resync some ten hours later. Watch the kind, or return RequeueAfter from
// that exit.
//
// The exit may be client.IgnoreNotFound, or a helper's nil, false or own result type. Each call of
// a shared helper is a finding of its own.
//
// The check also reports a primary object that is watched in one representation and read in
// another, such as typed and metadata-only. Each has its own informer, so the event can arrive
// before the other cache has the object. Watch the representation that is read.
//
// # Wrong
//
//	err := r.Get(ctx, key, &secret)
//	if apierrors.IsNotFound(err) {
//		return ctrl.Result{}, nil // nothing watches Secrets
//	}
//
// # Right
//
//	err := r.Get(ctx, key, &secret)
//	if apierrors.IsNotFound(err) {
//		return ctrl.Result{RequeueAfter: time.Second}, nil
//	}
//
// # Limits
//
// Returning nil because the primary object itself is gone is right, and is not reported.
//
// An object counts as awaited only if its name shows that someone chose it: the name comes from
// the primary's spec, name or annotations, from the spec of an unwatched object, or from a setting.
// What a status, a label or an owner reference names has existed already, as has what an Event
// is about, a Node that the spec does not name, and OpenShift's cluster configuration.
// The check is also quiet when:
//
//   - the kind is watched in the representation that is read, or a watched workload announces it;
//   - that exit requeues, or a periodic source feeds the controller;
//   - NotFound leads to a Create;
//   - NotFound leads to a default and the work goes on, unless the kind is the project's own and
//     its presence decides what is written;
//   - NotFound leads to a final status, with which no later reconcile does anything;
//   - the object would only be deleted or released;
//   - the code runs only during deletion, or after the reconcile has deleted its own object.
//
// A SyncPeriod of five minutes or less counts as a periodic source if the primary's filter lets a
// resync through. It is set in main, so under go vet and golangci-lint, which judge each package
// alone, a controller that another package sets up is still reported.
//
// A watch on the kind is taken at its word: whether its handler maps the event to the right request
// is not checked. Nothing is reported for a controller whose watches cannot all be resolved, and
// any channel source is taken to be periodic, as is a source of your own with a timer.
// An empty List is not looked at.
package notfoundrequeue
