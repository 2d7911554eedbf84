// Package invalidowner reports an owner reference that Kubernetes cannot follow.
//
// # Fault
//
// An owner reference has no namespace: the garbage collector looks for the owner in that of the
// dependent. So a namespaced object can own nothing that is cluster-scoped or in another namespace.
// SetControllerReference refuses such a pair. If the reference gets past it, a cluster-scoped
// dependent is never collected, and one in another namespace is deleted at once. Tie the two by a
// label, and clean up under a finalizer.
//
// The check reports a namespaced owner that is given, by the library or by hand, to:
//
//   - an object of a cluster-scoped kind, whatever its Namespace field says;
//   - an object in another namespace;
//   - an object that has no namespace yet.
//
// # Wrong
//
//	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}}
//	if err := ctrl.SetControllerReference(&widget, role, r.Scheme()); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Right
//
//	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}}
//	role.Labels = map[string]string{"proofs.example.com/widget": string(widget.UID)}
//
// # Limits
//
// The check is quiet when the owner is cluster-scoped or its scope is not known, and when a test of
// the namespace or the kind guards the call. Scopes come from the built-in kinds, the module's CRDs
// and kubebuilder markers.
//
// Two namespaces are taken to differ only if both are constants, if the owner's spec chooses the
// dependent's, or if a loop gives each dependent another.
package invalidowner
