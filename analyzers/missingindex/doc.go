// Package missingindex reports a cached List that selects by a field with no index.
//
// # Fault
//
// The cache answers a field selector only from an index that was registered for that kind and that
// key. This holds for metadata.name too. Without one, each such List fails at run time with "Index
// with name field:... does not exist". Register the index with mgr.GetFieldIndexer().IndexField
// before the manager starts.
//
// The index has to be in the same binary, and for the same representation: one on the typed kind
// does not serve a metadata-only List.
//
// # Wrong
//
//	var users widgetv1.WidgetList
//	err := r.List(ctx, &users, client.InNamespace(widget.Namespace),
//		client.MatchingFields{"spec.secretName": widget.Spec.SecretName})
//
// # Right
//
//	err = mgr.GetFieldIndexer().IndexField(ctx, &widgetv1.Widget{}, "spec.secretName",
//		func(obj client.Object) []string {
//			return []string{obj.(*widgetv1.Widget).Spec.SecretName}
//		})
//	// ...
//	var users widgetv1.WidgetList
//	err := r.List(ctx, &users, client.InNamespace(widget.Namespace),
//		client.MatchingFields{"spec.secretName": widget.Spec.SecretName})
//
// # Limits
//
// Live reads are not reported. They need no index, though the API server accepts only the few fields
// that it can select on.
//
// The check cannot decide, and the coverage says so, if the binary has an index for the kind whose
// key cannot be resolved, or gives the field indexer to another project's code. It is quiet if the
// manager always has a cache of the project's own that may answer a List in another way. A cache
// that only a flag turns on changes nothing, since the binary also runs without it.
//
// An index counts in any function that the binary can reach, whenever that runs and whichever
// manager it is given to. One in a function that is not called counts only if another of the
// analysed binaries calls it.
package missingindex
