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
//     start-up or under sync.Once, stored, and consulted by reconciles;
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
// The check is quiet when a ticker, a reconcile or an event handler asks about the same group again,
// when code that watches CRDs may shut the process down, and when the mapper is short-lived.
// Answers that seldom change while a process lives may be kept: the server's version, built-in
// APIs, the project's own groups, and those that mark a platform such as OpenShift or GKE.
// controller-runtime's default mapper finds new CRDs by itself.
//
// An answer counts as consulted where a controller-runtime reconcile branches on it, and only if
// the API that it is about is named in the source. A mapper counts where the project's own code
// asks it after start-up; opvet does not know whether the kinds that it is asked for at run time
// can be custom ones. Nor can it see that a deployment tool always installs the CRD first.
//
// # Settings
//
// An answer that only decides which controllers are set up is reported only with strict.
//
//	checks:
//	  stalediscovery:
//	    strict: true
package stalediscovery
