# The controller factory of OpenShift's library-go.
version: 1
packages:
  - path: github.com/openshift/library-go/pkg/controller/factory
    rows:
      - {names: New, effect: builder.new}
      - {names: Factory, is: controller}
      - {names: Factory.WithSync, effect: builder.complete, reconciler: 1}
      - of: Factory
        names: [WithInformers, WithFilteredEventsInformers, WithInformersQueueKeyFunc, WithInformersQueueKeysFunc,
                WithFilteredEventsInformersQueueKeyFunc, WithFilteredEventsInformersQueueKeysFunc]
        effect: builder.watches
        object: -1
        form: informers
      - {names: Factory.WithNamespaceInformer, effect: builder.watches, object: 1, form: informers}
      - {of: Factory, names: [ResyncEvery, ResyncSchedule], effect: builder.options, options: 1, form: resync}
      # A bare informer is only waited for. WithSyncContext has no row: whoever holds the context can add keys.
      - of: Factory
        names: [WithBareInformers, WithPostStartHooks, WithSyncDegradedOnError, WithControllerInstanceName, ToController]
        effect: builder.other
