# The controllers, sources, handlers and predicates of controller-runtime, v0.10 to v0.25.
# From v0.18 on, most names have a generic twin that starts with Typed.
version: 1
packages:
  - path: sigs.k8s.io/controller-runtime
    rows:
      - {names: NewControllerManagedBy, effect: builder.new}
      - {names: NewWebhookManagedBy, is: webhook-kind}

  - path: sigs.k8s.io/controller-runtime/pkg/builder
    rows:
      - {names: [ControllerManagedBy, TypedControllerManagedBy], effect: builder.new}
      - {names: &builders [Builder, TypedBuilder], is: controller}
      - {of: *builders, names: For, effect: builder.for, object: 1}
      - {of: *builders, names: Owns, effect: builder.owns, object: 1}
      - {of: *builders, names: Watches, effect: builder.watches, object: 1}
      - {of: *builders, names: WatchesMetadata, effect: builder.watches, object: 1, form: metadata}
      - {of: *builders, names: WatchesRawSource, effect: builder.watches, object: 1, form: raw}
      - {of: *builders, names: WithEventFilter, effect: builder.filter, predicate: 1}
      - {of: *builders, names: WithOptions, effect: builder.options, options: 1}
      - {of: *builders, names: [Named, WithLogConstructor], effect: builder.other}
      - {names: Builder.WithLogger, effect: builder.other}
      - {of: *builders, names: [Complete, Build], effect: builder.complete, reconciler: 1}
      - {names: WithPredicates, effect: builder.predicates}
      - {names: OnlyMetadata, is: {watch-option: metadata}}
      - {names: MatchEveryOwner, is: {watch-option: every-owner}}
      - {names: ["*.ApplyTo*", WebhookManagedBy, WebhookBuilder.*], effect: none}
      - {names: [WebhookManagedBy, WebhookBuilder.For], is: webhook-kind}

  - path: sigs.k8s.io/controller-runtime/pkg/controller
    rows:
      - {names: [New, NewUnmanaged, NewTyped, NewTypedUnmanaged], effect: controller.new, options: -1}
      - {names: &controllers [Controller, TypedController], is: controller}
      - {of: *controllers, names: Watch, effect: controller.watch, source: 1}

  - path: sigs.k8s.io/controller-runtime/pkg/reconcile
    rows:
      - {names: Result, is: result}
      - {names: AsReconciler, effect: none, is: reads-for-run}
      - {names: Result.IsZero, effect: value.is-zero}
      - {names: TerminalError, effect: error.terminal}

  - path: sigs.k8s.io/controller-runtime/pkg/source
    rows:
      - {names: [Kind, TypedKind], effect: source.kind, object: 1}
      - {names: NewKindWithCache, effect: source.kind, object: 0}
      - {names: [Channel, TypedChannel], effect: source.channel}
      - {names: [Informer, TypedInformer], is: informer-source}

  - path: [sigs.k8s.io/controller-runtime/pkg/cache, sigs.k8s.io/controller-runtime/pkg/cache/cacheapi]
    rows:
      - {of: Informer, names: [AddEventHandler, AddEventHandlerWithOptions], effect: informer.handle, handler: 1}
      - {names: Informer.AddEventHandlerWithResyncPeriod, effect: informer.handle, handler: 1, period: 2}

  - path: sigs.k8s.io/controller-runtime/pkg/manager
    rows:
      - {names: [Runnable, RunnableFunc], is: {entry-point: runnable}}
  - path: sigs.k8s.io/controller-runtime/pkg/webhook/admission
    rows:
      - names: [Request, Handler, HandlerFunc, Validator, Defaulter, CustomValidator, CustomDefaulter]
        is: {entry-point: webhook}
  - path: net/http
    rows:
      - {names: ResponseWriter, is: {entry-point: HTTP handler}}

  - path: sigs.k8s.io/controller-runtime/pkg/event
    rows:
      - {names: [CreateEvent, TypedCreateEvent], is: {event: Create}}
      - {names: [UpdateEvent, TypedUpdateEvent], is: {event: Update}}
      - {names: [DeleteEvent, TypedDeleteEvent], is: {event: Delete}}
      - {names: [GenericEvent, TypedGenericEvent], is: {event: Generic}}

  - path: sigs.k8s.io/controller-runtime/pkg/handler
    rows:
      - {names: [EnqueueRequestsFromMapFunc, TypedEnqueueRequestsFromMapFunc], effect: handler.map}
      - {names: [EnqueueRequestForOwner, TypedEnqueueRequestForOwner], effect: none, is: owner-handler}
      - {names: [EnqueueRequestForObject, TypedEnqueueRequestForObject], is: self-handler}
      - {names: [Funcs, TypedFuncs], is: handler-funcs}
      - {names: [EventHandler, TypedEventHandler, MapFunc, TypedMapFunc], is: {entry-point: event handler}}
      - {names: WithLowPriorityWhenUnchanged, effect: value.same}
      - {names: [OnlyControllerOwner, EnqueueRequestForOwner.Inject*], effect: none}
      # The library calls these. An operator that calls one itself is followed as with any other interface.
      - {of: "*", names: &events [Create, Update, Delete, Generic], effect: none}
  - path: github.com/operator-framework/operator-lib/handler
    rows:
      - {names: InstrumentedEnqueueRequestForObject, is: self-handler}

  - path: sigs.k8s.io/controller-runtime/pkg/predicate
    rows:
      - {names: And, effect: predicate.and}
      - {names: Or, effect: predicate.or}
      - {names: Not, effect: predicate.not}
      - {names: [NewPredicateFuncs, NewTypedPredicateFuncs], effect: predicate.func}
      - {names: [Funcs, TypedFuncs], is: {predicate: Funcs}}
      - {names: [GenerationChangedPredicate, TypedGenerationChangedPredicate], is: {predicate: Generation}}
      - {names: [LabelChangedPredicate, TypedLabelChangedPredicate], is: {predicate: Labels}}
      - {names: [AnnotationChangedPredicate, TypedAnnotationChangedPredicate], is: {predicate: Annotations}}
      - names: [ResourceVersionChangedPredicate, TypedResourceVersionChangedPredicate]
        is: {predicate: ResourceVersion}
      - {names: LabelSelectorPredicate, effect: none}
      - {of: "*", names: *events, effect: none}
