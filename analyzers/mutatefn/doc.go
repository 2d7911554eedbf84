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
// The check is quiet when the call follows a NotFound and so can only create, and when nothing but
// the name, the namespace or immutable fields is preset.
//
// It cannot tell a forgotten field from one that is meant as an initial value. If the mutate function
// sets more than metadata, a preset field is therefore reported only when its value comes from
// another object's spec. To set a field only once, do so in the mutate function when the creation
// timestamp is zero.
//
// Preset labels, annotations and owners are not reported, nor is an object that arrives filled from
// code that opvet does not follow, nor a mutate function that hands the object to such code.
package mutatefn
