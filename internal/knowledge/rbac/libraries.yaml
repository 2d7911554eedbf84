# Permissions that a library takes on behalf of a program that merely names one of its functions or types.
# With a "doubt", it takes them only in some configurations.
- names: [sigs.k8s.io/controller-runtime/pkg/metrics/filters.WithAuthenticationAndAuthorization]
  reason: the metrics filter
  rules: &reviews
    - {group: authentication.k8s.io, resource: tokenreviews, verbs: [create]}
    - {group: authorization.k8s.io, resource: subjectaccessreviews, verbs: [create]}

- names:
    - k8s.io/apiserver/pkg/server/options.NewDelegatingAuthenticationOptions
    - k8s.io/apiserver/pkg/server/options.NewDelegatingAuthorizationOptions
    - k8s.io/apiserver/pkg/server/options.NewRecommendedOptions
    - &adapter sigs.k8s.io/custom-metrics-apiserver/pkg/cmd.AdapterBase
  reason: delegated authentication
  doubt: an option turns delegated authentication off
  rules: *reviews

- names:
    - k8s.io/apiserver/pkg/server/options.NewDelegatingAuthenticationOptions
    - k8s.io/apiserver/pkg/server/options.NewRecommendedOptions
    - *adapter
  reason: an aggregated API server
  doubt: an aggregated API server watches it, unless an option says otherwise
  rules:
    - {group: "", resource: configmaps, verbs: [get, list, watch]}
    - {group: "", resource: namespaces, verbs: [get, list, watch]}
    - {group: admissionregistration.k8s.io, resource: "?", verbs: [list, watch]}
    - {group: flowcontrol.apiserver.k8s.io, resource: "?", verbs: [list, watch]}
    - {group: flowcontrol.apiserver.k8s.io, resource: flowschemas/status, verbs: [patch]}

- names:
    - k8s.io/client-go/tools/leaderelection/resourcelock.LeaseLock
    - k8s.io/client-go/tools/leaderelection/resourcelock.New
    - k8s.io/client-go/tools/leaderelection/resourcelock.NewFromKubeconfig
    - k8s.io/client-go/tools/leaderelection/resourcelock.NewWithLabels
    - sigs.k8s.io/controller-runtime/pkg/leaderelection.NewResourceLock
  reason: leader election
  local: true
  rules:
    - {group: coordination.k8s.io, resource: leases, verbs: [get, create, update]}

- names:
    - k8s.io/client-go/tools/leaderelection/resourcelock.ConfigMapLock
    - k8s.io/client-go/tools/leaderelection/resourcelock.EndpointsLock
    - k8s.io/client-go/tools/leaderelection/resourcelock.New
    - k8s.io/client-go/tools/leaderelection/resourcelock.NewFromKubeconfig
  before: {module: k8s.io/client-go, version: v0.28.0}
  reason: leader election
  doubt: leader election may use it as its lock
  local: true
  rules:
    - {group: "", resource: configmaps, verbs: [get, create, update]}
    - {group: "", resource: endpoints, verbs: [get, create, update]}

# These two are looked up when a manager's options turn leader election on. Its default lock was a ConfigMap at first.
- names: [leader election]
  reason: leader election
  local: true
  rules:
    - {group: coordination.k8s.io, resource: leases, verbs: [get, create, update]}
    - {group: "", resource: events, verbs: [create, patch]}
- names: [leader election]
  before: {module: sigs.k8s.io/controller-runtime, version: v0.12.0}
  reason: leader election
  doubt: leader election may use it as its lock
  local: true
  rules:
    - {group: "", resource: configmaps, verbs: [get, create, update]}

- names: [k8s.io/client-go/tools/events.NewEventBroadcasterAdapter, k8s.io/client-go/tools/events.NewEventBroadcasterAdapterWithContext]
  reason: events
  doubt: the broadcaster writes the Events of whichever group is served
  rules:
    - {group: "", resource: events, verbs: [create, patch]}
    - {group: events.k8s.io, resource: events, verbs: [create, patch]}
