# multicluster-runtime, whose builder is a fork of controller-runtime's.
version: 1
packages:
  - path: sigs.k8s.io/multicluster-runtime/pkg/builder
    rows:
      - {names: [ControllerManagedBy, TypedControllerManagedBy], effect: builder.new}
      - {names: TypedBuilder, is: controller}
      - {names: TypedBuilder.For, effect: builder.for, object: 1}
      - {names: TypedBuilder.Owns, effect: builder.owns, object: 1}
      - {names: TypedBuilder.Watches, effect: builder.watches, object: 1}
      - {names: TypedBuilder.WatchesMetadata, effect: builder.watches, object: 1, form: metadata}
      - {names: TypedBuilder.WatchesRawSource, effect: builder.watches, object: 1, form: raw}
      - {names: TypedBuilder.WithEventFilter, effect: builder.filter, predicate: 1}
      - {names: TypedBuilder.WithOptions, effect: builder.options, options: 1}
      - {of: TypedBuilder, names: [Named, WithLogConstructor, WithClusterNotFoundWrapper], effect: builder.other}
      - {of: TypedBuilder, names: [Complete, Build], effect: builder.complete, reconciler: 1}
      - {names: WithPredicates, effect: builder.predicates}
      - {names: OnlyMetadata, is: {watch-option: metadata}}
      - {names: MatchEveryOwner, is: {watch-option: every-owner}}
      - {names: [WithEngageWith*, WithClusterFilter, WithClustersFromProvider], is: watch-option}

  - path: sigs.k8s.io/multicluster-runtime/pkg/controller
    rows:
      - {names: [New, NewUnmanaged, NewTyped, NewTypedUnmanaged], effect: controller.new, options: -1}
      - {names: TypedController, is: controller}
      - {names: TypedController.MultiClusterWatch, effect: controller.watch, source: 1}

  - path: sigs.k8s.io/multicluster-runtime/pkg/handler
    rows:
      - {names: [EnqueueRequestsFromMapFunc, TypedEnqueueRequestsFromMapFunc*], effect: handler.map}
      - {names: [EnqueueRequestForOwner, TypedEnqueueRequestForOwner], is: owner-handler}
      - {names: [EnqueueRequestForObject, TypedEnqueueRequestForObject], is: self-handler}
      - {names: WithLowPriorityWhenUnchanged, effect: value.same}
