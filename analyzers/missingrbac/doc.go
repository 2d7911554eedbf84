// Package missingrbac reports an API call that the project's RBAC markers and roles do not allow.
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
// A binary is judged if the markers in its packages, or a role in the module's YAML files, name the
// kinds that it reconciles. Where controller-gen's role.yaml is in the module, that file counts and
// not the markers, so a marker that was never generated is reported. Markers are passed over if the
// Makefile runs controller-gen, but not for roles. Roles that are kept outside the module are not
// seen.
//
// A Role, or a marker with a namespace, does not serve a cache of all namespaces. Which namespace a
// single request goes to is not compared, and neither is its name with resourceNames. Where a Helm
// template puts in rules of its own, the check cannot decide, and the coverage says so.
//
// Not reported are: a client for another cluster or account; a request whose kind is not certain, or
// in a branch that no caller takes; a request whose error is tested for Forbidden; a resource that
// the program asks about in an access review. If the module has only markers, live requests for
// Leases, Events, ConfigMaps and reviews are left to kubebuilder's scaffolded roles. CreateOrUpdate
// needs update unless its mutate function cannot reach the object.
//
// Nor is a write to a resource whose read is tested for Forbidden, or a request behind a field that
// the binary's literal sets the other way, such as ReadOnly: true.
//
// What leader election, owner references and handed-out roles take is left to "opvet rbac".
//
// The fix extends a marker for the resource, or adds one to those in the finding's file, with their
// namespace.
package missingrbac
