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
// A binary is judged by the markers in the packages that it imports, and only if those name the
// kinds that most of its controllers reconcile. Clients for other clusters or accounts, listers,
// and requests whose kind or client is not certain are not judged. A rule that is limited to a
// namespace or to some names counts as if it were not. CreateOrUpdate is taken to need update
// unless its mutate function is empty.
//
// Markers that fall short on more than ten resources, or leave out more than two that are watched,
// are taken to be abandoned, and nothing is reported.
//
// Nothing is reported that a role in the module's YAML files or Helm templates grants, whoever that
// role is bound to. Roles that are kept outside the module are not seen. Live requests for Leases,
// Events, ConfigMaps and reviews are left to kubebuilder's scaffolded roles, unless a marker names
// the resource.
//
// A fix is offered when a marker for the resource is in the same file as the finding.
package missingrbac
