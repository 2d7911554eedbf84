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
//     for it, waiting for its CRD, guarding its other watches or making every request for it depend
//     on a probe;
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
// The check is quiet when:
//
//   - the entry, watch or index depends on a configuration flag, on a probe, or on any other
//     condition that the operator survives. A probe is discovery, a Get of the CRD, or a read tested
//     for NoMatch, and its answer may travel through fields, parameters and helpers. A probe for
//     another vendor's group does not guard a ByObject entry, but one for OpenShift guards everything.
//     Nor is it a guard that all entries, built-in ones too, are set only if a namespace is given;
//   - the program needs the group anyway: it watches it unconditionally, or refuses to start without it;
//   - the kind is the project's own, unless the program both probes for it and guards all its watches;
//   - a reconcile, a runnable or a goroutine adds the watch or index.
//
// opvet cannot know what your clusters have installed; say so with required-groups. A probe for a
// group passes for each of its kinds, though a cluster may have only some of its CRDs.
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
