// Package partialdiscovery reports a failure of API discovery that is mistaken for an answer.
//
// # Fault
//
// Discovery fails for a group while the aggregated API server behind it is down, and for every
// group when the connection drops. Code that turns any error into "not installed" then switches a
// feature off, or deletes what it made for it, and reports success. Ask for the one group version
// with ServerResourcesForGroupVersion, take only NotFound for absence, and return every other
// error.
//
// The check reports:
//
//   - an error that ends as the same value as "not served": one of discovery, of a RESTMapper, of a
//     read of CRDs, or of a read of another project's kind whose objects are not used. That includes
//     tolerating ErrGroupDiscoveryFailed and then recording a wanted group as absent;
//   - the converse, a call over all groups whose every error is fatal, so that one unrelated broken
//     API stops the operator.
//
// # Wrong
//
//	func (r *Reconciler) servesMetrics() bool {
//		_, err := r.Discovery.ServerResourcesForGroupVersion("metrics.k8s.io/v1beta1")
//		return err == nil
//	}
//
// # Right
//
//	func (r *Reconciler) servesMetrics() (bool, error) {
//		_, err := r.Discovery.ServerResourcesForGroupVersion("metrics.k8s.io/v1beta1")
//		if apierrors.IsNotFound(err) {
//			return false, nil
//		}
//		return err == nil, err
//	}
//
// # Limits
//
// The check is quiet when:
//
//   - only NotFound or NoMatch means absent;
//   - the failure of a wanted group can lead to an error, a retry or an "unknown";
//   - a failed call is repeated, or the APIService is looked up, before the answer is used;
//   - a partial result is searched only for group names, since a failing group stays listed, or for
//     a built-in API;
//   - the lookup is made for its data, such as the mapping of an arbitrary kind;
//   - a failure is taken for "served";
//   - the lookup is in the mapper of a manager that has a ByObject entry. From controller-runtime
//     v0.20 that mapper has loaded every group; the version is not checked. Under go vet and
//     golangci-lint this holds only for lookups in package main.
//
// An exported function is judged without its callers in other packages, so it is reported even if
// they all repeat it. A fallback that is meant, and logged, is reported like any other.
//
// NoMatch is accepted because it is common practice, but a RESTMapper can also return it for a
// group that is merely failing. NotFound from the discovery client is the reliable test.
package partialdiscovery
