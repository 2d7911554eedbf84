// Package unlockedpatch reports a merge patch that can undo another writer's change to a list.
//
// # Fault
//
// A JSON merge patch cannot change one element of a list: it carries the whole list.
// client.MergeFrom sends no resourceVersion, so a list that was computed from a stale read replaces
// what others have put there since, and no conflict is reported. Add the optimistic lock.
//
// The check reports such a patch of a list that was computed from its old value, if another
// controller of the program changes that list, or if it belongs to a cluster-scoped object that the
// controller does not reconcile, such as a Node. Kubernetes itself changes a Node's taints and the
// conditions of Nodes and Pods. A strategic merge patch counts for a list that has no merge key, such
// as the taints.
//
// # Wrong
//
//	patch := client.MergeFrom(node.DeepCopy())
//	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: widget.Name, Effect: corev1.TaintEffectNoSchedule})
//	return ctrl.Result{}, r.Patch(ctx, &node, patch)
//
// # Right
//
//	patch := client.MergeFromWithOptions(node.DeepCopy(), client.MergeFromWithOptimisticLock{})
//	node.Spec.Taints = append(node.Spec.Taints, corev1.Taint{Key: widget.Name, Effect: corev1.TaintEffectNoSchedule})
//	return ctrl.Result{}, r.Patch(ctx, &node, patch)
//
// # Limits
//
// The check is quiet about a patch with the lock, a strategic merge by key and an Update, and about
// a list that is wholly derived from the spec or has no other writer. Two controllers that write
// the same namespaced built-in kind are taken to have their own objects each.
//
// # Settings
//
// Finalizers and owner references are commonly patched in this way. Finalizers are reported if
// another controller of the program keeps one of its own. With strict, both always are.
//
//	checks:
//	  unlockedpatch:
//	    strict: true
package unlockedpatch
