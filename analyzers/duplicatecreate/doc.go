// Package duplicatecreate reports a Create that a second reconcile repeats.
//
// # Fault
//
// Any reconcile may run twice, and the second may not see what the first has done: the cache lags
// behind a Create, and a status write can fail. Only the name makes a Create safe to repeat. Derive
// it from what the object is for, and take AlreadyExists for success.
//
// The check reports:
//
//   - an object with a generated or random name, where all that prevents a second one is a cached
//     List, or a status that is written afterwards;
//   - an object with a fixed name that every reconcile creates, where AlreadyExists fails the
//     reconcile.
//
// # Wrong
//
//	var existing corev1.ConfigMapList
//	if err := r.List(ctx, &existing, client.InNamespace(widget.Namespace)); err != nil || len(existing.Items) > 0 {
//		return ctrl.Result{}, err
//	}
//	record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace}}
//	record.GenerateName = widget.Name + "-"
//	return ctrl.Result{}, r.Create(ctx, record)
//
// # Right
//
//	var existing corev1.ConfigMapList
//	if err := r.List(ctx, &existing, client.InNamespace(widget.Namespace)); err != nil || len(existing.Items) > 0 {
//		return ctrl.Result{}, err
//	}
//	record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace}}
//	record.Name = widget.Name
//	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, record))
//
// # Limits
//
// The check is quiet when the name is derived from stable inputs, when a live read comes first, and
// when the code around the Create keeps a record in memory, as expectations do. Events and reviews
// are not reported.
package duplicatecreate
