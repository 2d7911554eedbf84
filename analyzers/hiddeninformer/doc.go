// Package hiddeninformer reports a cached read that silently loads every Secret, ConfigMap or Pod
// in the cluster.
//
// # Fault
//
// The first cached Get or List of a kind starts an informer for all objects of that kind, in all
// namespaces. To read one Secret, the operator then holds every Secret in memory and needs the
// right to list them all. Its memory grows with the cluster, not with its own work. Add the kind to
// the client's DisableFor, read it with mgr.GetAPIReader, or limit the cache by namespace or
// selector.
//
// The check reports:
//
//   - a cached read of Secrets, ConfigMaps or Pods that nothing watches and no cache option limits;
//   - an object that is created without the label that the cache selects on, so that cached reads
//     never find it.
//
// # Wrong
//
//	var secret corev1.Secret
//	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
//	if err := r.Get(ctx, key, &secret); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Right
//
//	Client: client.Options{
//		Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}},
//	},
//	// ...
//	var secret corev1.Secret
//	key := client.ObjectKey{Namespace: widget.Namespace, Name: widget.Spec.SecretName}
//	if err := r.Get(ctx, key, &secret); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Limits
//
// The check is quiet about kinds in DisableFor, and about reads from a cache that a selector or a
// namespace may limit. Metadata-only reads are not reported, and of the reads from one informer only
// the first is. A watch whose kind is not known may be on any.
//
// A missing label is reported only if the selector is made from a set of labels, every label of the
// new object is known, and the kind is never read live. The label's value is not compared.
//
// On a small cluster the informer does no harm and saves requests. opvet cannot know the size of
// yours, which is why the check is opt-in.
package hiddeninformer
