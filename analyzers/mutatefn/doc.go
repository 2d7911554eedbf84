// Package mutatefn reports desired state that is set before CreateOrUpdate instead of in its mutate
// function.
//
// # Fault
//
// CreateOrUpdate and CreateOrPatch begin by reading the existing object into the one that they are
// given, which overwrites the fields that were set beforehand. Those fields reach the server when
// the object is created and never again: later changes are not applied, drift is not repaired, and
// the call reports success. Set only the name and namespace before the call, and the rest in the
// mutate function.
//
// # Wrong
//
//	configMap := &corev1.ConfigMap{
//		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
//		Data:       map[string]string{"message": widget.Spec.Message},
//	}
//	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, configMap, func() error {
//		return controllerutil.SetControllerReference(&widget, configMap, r.Scheme())
//	})
//
// # Right
//
//	configMap := &corev1.ConfigMap{
//		ObjectMeta: metav1.ObjectMeta{Namespace: widget.Namespace, Name: widget.Name},
//	}
//	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, configMap, func() error {
//		configMap.Data = map[string]string{"message": widget.Spec.Message}
//		return controllerutil.SetControllerReference(&widget, configMap, r.Scheme())
//	})
//
// # Limits
//
// The check is quiet when the call can only create, because it follows a NotFound or the object has
// only a GenerateName, and about fields that cannot be changed.
//
// Beside a mutate function that sets more than metadata, a constant number of replicas is taken for
// an initial size, and a string made from an object's name for a reference that never changes. To
// set any other field only once, do so in the mutate function when the creation timestamp is zero.
//
// Preset labels, annotations and owners are not reported. A mutate function that hands its object
// to code which opvet cannot follow is listed as unresolved.
//
// A field that is computed, say from the owner's spec, is an error. A constant one is a warning: it
// goes wrong only after someone else's edit, or in a new release.
//
// An unstructured object is reported only if its mutate function sets nothing but metadata.
package mutatefn
