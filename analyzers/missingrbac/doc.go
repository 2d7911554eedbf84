// Package missingrbac reports an API call that the project's RBAC markers do not allow.
//
// # Fault
//
// The operator's role is generated from its +kubebuilder:rbac markers, while tests usually run as
// an administrator, so a missing permission first shows in a real cluster. Add the resource or verb
// to a marker and generate the role again.
//
// A cached read needs list and watch, not get, because an informer serves it. Without list, the
// read does not even fail: it blocks, and holds its worker, until its context ends. Without watch,
// it returns data that is out of date. A write through Status() needs a rule for the /status
// subresource.
//
// # Wrong
//
//	// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get
//	// ...
//	var deployment appsv1.Deployment
//	if err := r.Get(ctx, req.NamespacedName, &deployment); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Right
//
//	// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch
//	// ...
//	var deployment appsv1.Deployment
//	if err := r.Get(ctx, req.NamespacedName, &deployment); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Limits
//
// The check is quiet in a project that does not use markers, and about clients for other clusters.
//
// Only markers are read. Permissions from hand-written roles or charts are not seen, and neither is
// a generated role that is out of date.
package missingrbac
