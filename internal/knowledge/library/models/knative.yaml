# Knative's controllers. The reconcilers that its generator writes are read as source.
version: 1
packages:
  - path: knative.dev/pkg/controller
    rows:
      - {names: NewContext, effect: controller.new, options: 1, form: reconciler}
      - of: Impl
        names: [Enqueue, EnqueueKey, EnqueueSlow, EnqueueSlowKey, EnqueueControllerOf, EnqueueNamespaceOf,
                EnqueueSentinel, EnqueueLabelOfNamespaceScopedResource, EnqueueLabelOfClusterScopedResource,
                GlobalResync, FilteredGlobalResync]
        effect: queue.add
      - {of: Impl, names: [EnqueueAfter, EnqueueKeyAfter], effect: queue.add, when: delayed}
      - {names: HandleAll, effect: handler.all, handler: 0}
      - {names: [PassNew, EnsureTypeMeta], effect: value.same}
      - {names: [NewRequeueAfter, NewRequeueImmediately], effect: error.new, is: requeue-error}
      - {names: NewSkipKey, effect: error.new}
      - {names: NewPermanentError, effect: error.terminal}
  - path: knative.dev/pkg/reconciler
    rows:
      - {names: ConfigStore.ToContext, effect: context.derive, context: 1}
