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

- names: [proxy]
  reason: a proxy
  doubt: a manifest has a proxy that checks tokens, which may run under the same account
  rules: *reviews

- names:
    - k8s.io/apiserver/pkg/server/options.NewDelegatingAuthenticationOptions
    - k8s.io/apiserver/pkg/server/options.NewRecommendedOptions
    - k8s.io/apiserver/pkg/server.NewRecommendedConfig
    - *adapter
  describes: k8s.io/apiserver/pkg/server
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

- names:
    - k8s.io/client-go/tools/events.NewEventBroadcasterAdapter
    - k8s.io/client-go/tools/events.NewEventBroadcasterAdapterWithContext
  reason: events
  doubt: the broadcaster writes the Events of whichever group is served
  rules:
    - {group: "", resource: events, verbs: [create, patch]}
    - {group: events.k8s.io, resource: events, verbs: [create, patch]}

- names:
    - k8s.io/client-go/tools/cache.NewListWatchFromClient
    - k8s.io/client-go/tools/cache.NewFilteredListWatchFromClient
  reason: an informer
  doubt: the group of this list and watch is not known
  rules:
    - {group: "?", argument: 1, verbs: [list, watch]}

# The rest make clients of their own, from the service account.
- names: [github.com/operator-framework/operator-lib/leader.Become, github.com/operator-framework/operator-sdk/pkg/leader.Become]
  reason: leader election
  local: true
  rules:
    - {group: "", resource: configmaps, verbs: [get, create]}
    - {group: "", resource: pods, verbs: [get]}
- names: [github.com/operator-framework/operator-lib/leader.Become, github.com/operator-framework/operator-sdk/pkg/leader.Become]
  reason: leader election
  doubt: leader election removes a leader that is evicted, or whose node is down
  rules:
    - {group: "", resource: configmaps, verbs: [delete]}
    - {group: "", resource: pods, verbs: [delete]}
    - {group: "", resource: nodes, verbs: [get]}

- names:
    - github.com/google/go-containerregistry/pkg/authn/k8schain.NewInCluster
    - github.com/google/go-containerregistry/pkg/authn/kubernetes.NewInCluster
  reason: pull secrets
  doubt: the keychain reads the pull secrets that its options name
  rules:
    - {group: "", resource: serviceaccounts, verbs: [get]}
    - {group: "", resource: secrets, verbs: [get]}

- names:
    - helm.sh/helm/v3/pkg/action.Configuration
    - helm.sh/helm/v3/pkg/kube.New
    - helm.sh/helm/v4/pkg/action.Configuration
    - helm.sh/helm/v4/pkg/action.NewConfiguration
    - helm.sh/helm/v4/pkg/kube.New
    - k8s.io/cli-runtime/pkg/resource.NewBuilder
    - k8s.io/kubectl/pkg/cmd/util.NewFactory
  reason: manifests
  doubt: this library makes whatever requests its manifests ask for
  rules: &anything
    - {group: "?", resource: "?/?", verbs: ["?"]}
- names: [os/exec.Command, os/exec.CommandContext, os/exec.LookPath]
  programs: [kubectl, oc, helm, helmfile, kapp, ansible-runner]
  reason: another program
  doubt: the program that is run here may make any request
  rules: *anything
