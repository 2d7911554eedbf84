# The parts of client-go that a controller without a framework is built from.
version: 1
packages:
  - path: k8s.io/client-go/util/workqueue
    rows:
      - {of: &queues [Interface, TypedInterface, Type, Typed], names: Get, effect: queue.take}
      - {of: *queues, names: Add, effect: queue.add}
      - {of: *queues, names: Done, effect: queue.release}
      - {of: [DelayingInterface, TypedDelayingInterface], names: AddAfter, effect: queue.add, when: delayed}
      - of: &limited [RateLimitingInterface, TypedRateLimitingInterface]
        names: AddRateLimited
        effect: queue.add
        when: rate-limited
      - {of: *limited, names: Forget, effect: queue.release}
      - {names: ParallelizeUntil, effect: none, function: 3, runs: goroutine}
      - names: ["*RateLimiter", "*RateLimiter.*", "*Metric.*", MetricsProvider.*, SetProvider, WithChunkSize,
                DefaultQueue, Queue.*, "*.Len", "*.NumRequeues", "*.ShutDown*", "*.ShuttingDown", New*, TypedNew*]
        effect: none

  - path: sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue
    rows:
      - {names: PriorityQueue.GetWithPriority, effect: queue.take}
      - {names: PriorityQueue.AddWithOpts, effect: queue.add}

  - path: k8s.io/client-go/tools/cache
    rows:
      - {names: [NewSharedInformer, NewSharedIndexInformer, NewSharedIndexInformerWithOptions],
         effect: informer.new, object: 1}
      - names: [NewInformer, NewIndexerInformer, NewTransformingInformer, NewTransformingIndexerInformer]
        effect: informer.new
        object: 1
        handler: 3
      - {names: NewInformerWithOptions, effect: informer.new, object: 0, form: options}
      - {of: SharedInformer, names: [AddEventHandler, AddEventHandlerWithOptions], effect: informer.handle, handler: 1}
      - {names: SharedInformer.AddEventHandlerWithResyncPeriod, effect: informer.handle, handler: 1, period: 2}
      - {names: TypedSharedIndexInformer.AddTypedEventHandler, effect: informer.handle, handler: 1}
      - {names: [ListAll, ListAllByNamespace], effect: request.store, function: -1, runs: now}
      - names: [SharedInformer.GetStore, SharedIndexInformer.GetIndexer, TypedSharedIndexInformer.GetTypedIndexer,
                GenericLister.ByNamespace, NewGenericLister, NewTypedSharedIndexInformer]
        is: informer-part
      - names: [ResourceEventHandlerFuncs, ResourceEventHandlerDetailedFuncs, TypedResourceEventHandlerFuncs,
                TypedResourceEventHandlerDetailedFuncs]
        is: [{informer-funcs: funcs}, {entry-point: event handler}]
      - names: [FilteringResourceEventHandler, TypedFilteringResourceEventHandler]
        is: [{informer-funcs: filter}, {entry-point: event handler}]
      - {names: [ResourceEventHandler, TypedResourceEventHandler], is: {entry-point: event handler}}

  - path: [k8s.io/client-go/dynamic/dynamiclister, k8s.io/client-go/metadata/metadatalister]
    rows:
      - {names: [New, NewRuntimeObjectShim, Lister.Namespace], is: informer-part}
  - path: k8s.io/client-go/dynamic/dynamicinformer
    rows:
      - {names: [DynamicSharedInformerFactory.ForResource, NewFilteredDynamicInformer],
         is: {informer-form: unstructured}}
  - path: k8s.io/client-go/metadata/metadatainformer
    rows:
      - {names: [SharedInformerFactory.ForResource, NewFilteredMetadataInformer], is: {informer-form: metadata}}
