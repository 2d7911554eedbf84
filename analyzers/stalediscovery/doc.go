// Package stalediscovery reports an answer from API discovery that is kept for the life of the
// process.
//
// # Fault
//
// CRDs come and go while an operator runs. If it asks what the cluster serves only at start-up, an
// API that is installed a minute later goes unnoticed until somebody restarts the operator, and the
// outcome depends on the order of installation. Ask again in each reconcile, on a timer, or when a
// CRD changes.
//
// The check reports:
//
//   - an answer from a discovery client, a RESTMapper or a CRD lookup that is obtained only at
//     start-up, under sync.Once or until it is remembered, and is then consulted by reconciles;
//   - a long-lived static or memory-cached mapper or discovery client that the binary never resets.
//
// # Wrong
//
//	hasCertManager, err := servesCertificates(discoveryClient)
//	if err != nil {
//		return nil, err
//	}
//	r := &Reconciler{Client: mgr.GetClient(), HasCertManager: hasCertManager}
//	// ...
//	widget.Status.Message = "self-signed"
//	if r.HasCertManager {
//		widget.Status.Message = "cert-manager"
//	}
//
// # Right
//
//	hasCertManager, err := servesCertificates(r.Discovery)
//	if err != nil {
//		return ctrl.Result{}, err
//	}
//	widget.Status.Message = "self-signed"
//	if hasCertManager {
//		widget.Status.Message = "cert-manager"
//	}
//
// # Limits
//
// The check is quiet when:
//
//   - a ticker, a reconcile or an event handler asks about the same group again;
//   - only a yes is remembered, so that a missing API is asked for again;
//   - code that watches CRDs may shut the process down;
//   - the mapper is short-lived, or is controller-runtime's own, which finds new CRDs by itself;
//   - the answer seldom changes while a process lives: the server's version, a built-in API, one of
//     the project's own groups, or a group that marks a platform such as OpenShift.
//
// An answer is reported only if a reconcile branches on it and the source names the API that it is
// about. A mapper is reported if the project's own code asks it after start-up, even if every kind
// that it is asked for at run time is built in. opvet cannot see that an installer always creates the
// CRD first.
//
// # Settings
//
// An answer that only decides which controllers are set up is reported only with strict.
//
//	checks:
//	  stalediscovery:
//	    strict: true
package stalediscovery
