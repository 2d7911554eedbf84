// Package missingscheme reports a type that is used with a client or builder whose scheme does not
// know it.
//
// # Fault
//
// A client finds the kind of a Go type in its scheme. If the binary never registers the type, the
// code still compiles and the manager may well start, but each call with that type fails with "no
// kind is registered for the type". Tests often miss this because they build a scheme of their own.
// Call the AddToScheme of the type's package on the scheme that the manager is given.
//
// # Wrong
//
//	scheme := runtime.NewScheme()
//	utilruntime.Must(widgetv1.AddToScheme(scheme))
//	// ...
//	var deployment appsv1.Deployment
//	if err := r.Get(ctx, req.NamespacedName, &deployment); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Right
//
//	scheme := runtime.NewScheme()
//	utilruntime.Must(widgetv1.AddToScheme(scheme))
//	utilruntime.Must(appsv1.AddToScheme(scheme))
//	// ...
//	var deployment appsv1.Deployment
//	if err := r.Get(ctx, req.NamespacedName, &deployment); err != nil {
//		return ctrl.Result{}, err
//	}
//
// # Limits
//
// Requests, watches, indexes and, in a binary with one manager, webhooks are judged. Unstructured
// and metadata-only objects need no registration. If the scheme is also filled by code that opvet
// cannot follow, the check cannot decide, and the coverage says so.
//
// A package's AddToScheme or Install is taken to register all of that package's types. A
// registration counts in any function that the binary can reach, even if it runs too late. Another
// project that is given the scheme or the manager is taken to register its own types. OpenShift's
// packages bring the core and RBAC kinds along. With client-go's default scheme, which any package
// can add to, only built-in kinds and the project's own are judged.
//
// A binary that makes commands but never executes one, such as to write their manual, is not judged.
//
// The fix adds an AddToScheme beside one that always runs, for a built-in kind or one of the
// project's.
package missingscheme
