// Package optionalkind reports a cache entry, watch or index for a kind that the cluster may not
// serve.
//
// # Fault
//
// The manager has to resolve each kind that it is configured with. Where the kind is not served, an
// entry in cache.Options.ByObject fails NewManager (from controller-runtime v0.16, even if the
// entry is empty), IndexField fails at once, and a watch fails Start after two minutes. The
// operator then crashes in a loop on each cluster without that CRD. Ask discovery first, and add
// the entry, watch or index only if the kind is there.
//
// The check reports each unguarded:
//
//   - ByObject entry for a kind that is neither built in nor the project's own, unless the program
//     watches that group unconditionally and so needs it anyway;
//   - entry, watch or index for a kind that the program treats as optional elsewhere, by probing
//     for it, waiting for its CRD or guarding its other uses;
//   - entry, watch or index for a built-in alpha or beta API that is off by default.
//
// # Wrong
//
//	byObject := map[client.Object]cache.ByObject{
//		&monitoringv1.ServiceMonitor{}: {Label: ours},
//	}
//
// # Right
//
//	byObject := map[client.Object]cache.ByObject{}
//	_, err = discoveryClient.ServerResourcesForGroupVersion("monitoring.coreos.com/v1")
//	if err == nil {
//		byObject[&monitoringv1.ServiceMonitor{}] = cache.ByObject{Label: ours}
//	} else if !apierrors.IsNotFound(err) {
//		return nil, err
//	}
//
// # Limits
//
// A guard is a configuration flag or a probe for the kind or its group: discovery, a Get of the
// CRD, or a read tested for NoMatch. It may be carried through fields, parameters and helpers. Any
// other condition that the operator survives counts too, except a probe for another vendor's group.
// All groups under openshift.io count as one, and a probe for any of them guards every kind.
//
// opvet cannot know what your clusters have installed. An unconditional watch on a third-party kind
// is taken for a deliberate requirement, and so is a probe that start-up must pass. The project's
// own kinds are reported only where it probes for them and guards all their watches. A probe for
// a group passes for each of its kinds, though a cluster may have only some of its CRDs.
//
// Watches and indexes that a reconcile, a runnable or a goroutine adds are not judged, nor are kinds
// whose group cannot be read from their Go package.
//
// # Settings
//
// required-groups lists API groups that every cluster you run on serves. Their kinds are never
// reported.
//
//	checks:
//	  optionalkind:
//	    required-groups: [monitoring.coreos.com]
package optionalkind
