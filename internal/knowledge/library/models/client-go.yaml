# Generated clients, listers and API types need no rows for their usual methods: their signatures tell.
version: 1
packages:
  - path: k8s.io/client-go/...
    rows:
      - {names: "*", is: core}
  - path: k8s.io/apiextensions-apiserver/pkg/client/clientset/...
    rows:
      - {names: "*", is: {crd: client}}
  - path: k8s.io/apiextensions-apiserver/pkg/client/informers/...
    rows:
      - {names: "*", is: {crd: informer}}

  - path: k8s.io/client-go/kubernetes/typed/...
    rows:
      - {names: PodExpansion.Bind, effect: request, style: clientset, verb: create, subresource: binding}
      - {names: PodExpansion.Evict*, effect: request, style: clientset, verb: create, subresource: eviction}
      - {names: PodExpansion.GetLogs, effect: request, style: clientset, verb: get, subresource: log}
      - {names: "*Expansion.ProxyGet", effect: request, style: clientset, verb: get, subresource: proxy}
      - {names: NodeExpansion.PatchStatus, effect: request, style: clientset, verb: patch, subresource: status}
      - {names: NamespaceExpansion.Finalize, effect: request, style: clientset, verb: update, subresource: finalize,
         object: 2}
      - {names: EventExpansion.CreateWithEventNamespace*, effect: request, style: clientset, verb: create}
      - {names: EventExpansion.UpdateWithEventNamespace*, effect: request, style: clientset, verb: update}
      - {names: EventExpansion.PatchWithEventNamespace*, effect: request, style: clientset, verb: patch}
      - {names: EventExpansion.Search*, effect: request, style: clientset, verb: list}
      - {names: EvictionExpansion.Evict, effect: request, style: clientset, verb: create, subresource: eviction,
         kind: Pod}
  - path: k8s.io/client-go/scale
    rows:
      - {names: ScalesGetter, is: client}
      - {names: ScaleInterface.Get, effect: request, style: clientset, verb: get, subresource: scale, resource: 2}
      - {names: ScaleInterface.Update, effect: request, style: clientset, verb: update, subresource: scale, resource: 2}
      - {names: ScaleInterface.Patch, effect: request, style: clientset, verb: patch, subresource: scale, resource: 2}
  - path: [k8s.io/client-go/dynamic, k8s.io/client-go/metadata]
    rows:
      - {names: [Interface, ResourceInterface], is: client}
  - path: k8s.io/client-go/dynamic
    rows:
      - {names: [DynamicClient, NamespaceableResourceInterface], is: client}
      - {of: [Interface, DynamicClient], names: Resource, effect: client.resource, resource: 1}
      - {names: NamespaceableResourceInterface.Namespace, effect: value.same}
  - path: k8s.io/client-go/metadata
    rows:
      - {of: [Interface, Client], names: Resource, effect: client.resource, resource: 1}
      - {names: Getter.Namespace, effect: value.same}
  - path: k8s.io/client-go/tools/clientcmd
    rows:
      - {names: [RESTConfigFromKubeConfig, NewClientConfigFromBytes, NewDefaultClientConfig,
                 NewNonInteractiveClientConfig], is: {config: foreign}}
      - {names: ClientConfig.ClientConfig, is: {config: copy}}
  - path: k8s.io/client-go/rest
    rows:
      - {names: InClusterConfig, is: {config: own}}
      - {of: &rest [Interface, RESTClient], names: Get, effect: request.rest, verb: get}
      - {of: *rest, names: Post, effect: request.rest, verb: create}
      - {of: *rest, names: Put, effect: request.rest, verb: update}
      - {of: *rest, names: Patch, effect: request.rest, verb: patch}
      - {of: *rest, names: Delete, effect: request.rest, verb: delete}
      - {names: Request.Resource, is: {request-part: resource}}
      - {names: Request.SubResource, is: {request-part: subresource}}
      - {names: Request.Name, is: {request-part: name}}
      - {of: Request, names: [AbsPath, RequestURI], is: {request-part: path}}
      - {names: Request.Watch, is: {request-part: watch}}
      - {names: Request.URL, is: {request-part: url}}
      - {names: [CopyConfig, AddUserAgent], is: {config: copy}}

  - path: [k8s.io/client-go/discovery, k8s.io/client-go/discovery/cached/disk]
    rows:
      - names: &all [ServerGroupsAndResources*, ServerPreferredResources*, ServerPreferredNamespacedResources*,
                     ServerResources]
        effect: discover.all
      - {of: "*", names: *all, effect: discover.all}
      - {of: "*", names: [ServerGroups, ServerGroupsWithContext, GroupsAndMaybeResources*], effect: discover.groups}
      - names: ["*.ServerResourcesForGroupVersion*", ServerSupportsVersion, IsResourceEnabled]
        effect: discover.version
      - {names: "*.Invalidate*", effect: mapper.reset}
  - path: k8s.io/client-go/discovery
    rows:
      - {names: "*", is: mapper}
      - {names: IsGroupDiscoveryFailedError, effect: error.test, reason: GroupsFailed}
      - {names: ErrGroupDiscoveryFailed, is: {error: GroupsFailed}}
      - {names: GroupDiscoveryFailedErrorGroups, effect: none, is: failed-groups}
      - {names: [To*WithContext, OpenAPIV3ToSchemaInterfaceWithContext, "*.WithLegacy*"], effect: value.same}
      - {names: FilteredBy, effect: none, runs: now}
      - names: [NewDiscoveryClient*, ContentTypeIsGVK, GroupVersionResources, MatchesServerVersion,
                SplitGroupsAndResources*]
        effect: none
      - {of: "*", names: [Fresh*, OpenAPI*, RESTClient, ServerVersion*, Match, Is], effect: none}
  - path: [k8s.io/client-go/discovery/cached, k8s.io/client-go/discovery/cached/memory]
    rows:
      - {names: NewMemCacheClient*, effect: mapper.cached}
  - path: k8s.io/client-go/restmapper
    rows:
      - {names: GetAPIGroupResources*, effect: discover.groups}
      - {names: NewDeferredDiscoveryRESTMapper*, effect: mapper.cached, makes: mapper}
      - {names: NewDiscoveryRESTMapper*, effect: mapper.static}
      - {names: NewShortcutExpander*, effect: value.same}
      - of: DeferredDiscoveryRESTMapper
        names: [RESTMapping*, KindFor*, KindsFor*, ResourceFor*, ResourcesFor*]
        effect: discover.kind
      - {names: DeferredDiscoveryRESTMapper.Reset*, effect: mapper.reset}

  - path: k8s.io/client-go/tools/cache
    rows:
      - {names: [Store.Get, Store.GetByKey, Store.List, Indexer.ByIndex, Indexer.Index], effect: request.store}
      - {of: TypedIndexer, names: [ByTypedIndex, TypedIndex], effect: request.store}
      - {of: MutationCache, names: [GetByKey, ByIndex], effect: request.store}
      - {names: [WaitForCacheSync, WaitForNamedCacheSyncWithContext, WaitFor], effect: wait.sync}
      - {names: WaitForNamedCacheSync, effect: wait.sync, context: 1}
      - {names: [NewStore, NewIndexer, NewThreadSafeStore, NewTTLStore, NewExpirationStore, NewFIFO], is: own-store}
      - names: [MetaNamespaceKeyFunc, MetaNamespaceIndexFunc, ObjectToName]
        is: rejects-tombstones
      - {names: DeletionHandling*, is: opens-tombstones}
      - {names: ResourceEventHandler, is: informer-handler}
  - path: k8s.io/client-go/tools/watch
    rows:
      - {names: ContextWithOptionalTimeout, effect: context.deadline}
  - path: k8s.io/client-go/tools/pager
    rows:
      - {names: ListPager.EachListItem*, effect: none, function: -1, runs: now}
  - path: k8s.io/client-go/tools/leaderelection
    rows:
      - {names: LeaderCallbacks, is: runs-once}
  - path: k8s.io/client-go/tools/record
    rows:
      - {of: EventRecorder, names: [Event, Eventf, AnnotatedEventf], effect: log, event: core}
      - {names: EventBroadcaster.NewRecorder, is: {recorder: core}}
  - path: [k8s.io/client-go/tools/events, k8s.io/client-go/tools/internal/events]
    rows:
      - {names: [EventRecorder.Eventf, AnnotatedEventRecorder.AnnotatedEventf], effect: log, event: events.k8s.io}
  - path: k8s.io/client-go/tools/events
    rows:
      - {of: [EventBroadcaster, EventBroadcasterAdapter], names: NewRecorder, is: {recorder: events.k8s.io}}
  - path: [k8s.io/client-go/tools/record, k8s.io/client-go/tools/events]
    rows:
      - {names: "*", effect: log}

  - path: k8s.io/client-go/util/retry
    rows:
      - {names: RetryOnConflict, effect: run.retry, function: 1, reason: Conflict, bounded: true}
      - {names: OnError, effect: run.retry, test: 1, function: 2, bounded: true}
