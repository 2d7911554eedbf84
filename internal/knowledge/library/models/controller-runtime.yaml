# The client, cache and manager of controller-runtime, v0.10 to v0.25.
version: 1
packages:
  - path: sigs.k8s.io/controller-runtime/...
    rows:
      - {names: "*", is: core}

  # The root package has aliases.
  - path: [sigs.k8s.io/controller-runtime, sigs.k8s.io/controller-runtime/pkg/controller/controllerutil]
    rows:
      - {names: CreateOrUpdate, effect: request.mutate, verb: update, client: 1, object: 2, function: 3}
      - {names: CreateOrPatch, effect: request.mutate, verb: patch, client: 1, object: 2, function: 3}
      - {names: SetControllerReference, effect: object.set-owner, object: 1, as: controller}
  - path: [sigs.k8s.io/controller-runtime, sigs.k8s.io/controller-runtime/pkg/client/config]
    rows:
      - {names: [GetConfig, GetConfigOrDie], is: {config: own}}
  - path: [sigs.k8s.io/controller-runtime, sigs.k8s.io/controller-runtime/pkg/manager/signals]
    rows:
      - {names: SetupSignalHandler, effect: context.endless}
  - path: sigs.k8s.io/controller-runtime
    rows:
      - {names: NewManager, effect: manager.new, options: 1}
      - {names: LoggerInto, effect: context.derive}
      - {names: [LoggerFrom, SetLogger], effect: log}
  - path: sigs.k8s.io/controller-runtime/pkg/log
    rows:
      - {names: IntoContext, effect: context.derive}
      - {names: "*", effect: log}

  - path: sigs.k8s.io/controller-runtime/pkg/client
    rows:
      - {names: Reader.Get, effect: request, verb: get, object: 3}
      - {names: Reader.List, effect: request, verb: list, object: 2}
      - {names: WithWatch.Watch, effect: request, verb: watch, object: 2}
      - {names: Writer.Create, effect: request, verb: create, object: 2}
      - {names: Writer.Update, effect: request, verb: update, object: 2}
      - {names: Writer.Patch, effect: request, verb: patch, object: 2}
      - {names: Writer.Apply, effect: request, verb: patch, object: 2, apply: true}
      - {names: Writer.Delete, effect: request, verb: delete, object: 2}
      - {names: Writer.DeleteAllOf, effect: request, verb: deletecollection, object: 2}
      - {names: StatusClient.Status, effect: client.subresource}
      - {names: SubResourceClientConstructor.SubResource, effect: client.subresource, name: 1}
      - {names: SubResourceReader.Get, effect: request, verb: get, object: 2, subresource: client}
      - {names: SubResourceWriter.Create, effect: request, verb: create, object: 2, subresource: client}
      - {of: &writers [StatusWriter, SubResourceWriter], names: Update, effect: request, verb: update, object: 2,
         subresource: client}
      - {of: *writers, names: Patch, effect: request, verb: patch, object: 2, subresource: client}
      - {names: SubResourceWriter.Apply, effect: request, verb: patch, object: 2, subresource: client, apply: true}

      - {names: [New, NewWithWatch], effect: client.new, options: 1}
      - {names: [WithFieldOwner, WithFieldValidation, NewNamespacedClient, NewDryRunClient], effect: value.same}
      - {names: Client.Scheme, effect: manager.scheme}
      - {names: IgnoreNotFound, effect: error.ignore, reason: NotFound}
      - {names: IgnoreAlreadyExists, effect: error.ignore, reason: AlreadyExists}
      - {names: [MergeFrom, MergeFromWithOptions, StrategicMergeFrom], effect: object.merge-patch}
      - {names: ApplyConfigurationFromUnstructured, effect: object.convert}
      - {names: Apply, is: {patch: apply}}
      - {names: Merge, is: {patch: merge}}
      - {names: Patch, is: patch-type}
      - {names: RawPatch, effect: none, is: {patch: raw}}
      - {names: WithSubResourceBody, effect: none, is: body-option}
      - {names: [UnsafeDisableDeepCopy, UnsafeDisableDeepCopyOption], is: no-deep-copy}
      - {names: MatchingFields, is: field-set}
      - {names: [ObjectKeyFromObject, Client.GroupVersionKindFor, Client.IsObjectNamespaced], effect: none,
         is: reads-identity}
      - {names: Client.GroupVersionKindFor, is: kind-of}
      - {names: Patch.Data, effect: none, is: reads-only}
      - names: ["*.ApplyTo*", "*Options.Apply*", "*Options.As*Options", Client.RESTMapper, InNamespace.AsSelector,
                NewDelegatingClient, Patch.Type]
        effect: none
  - path: sigs.k8s.io/controller-runtime/pkg/client/interceptor
    rows:
      - {names: NewClient, effect: value.same}
  - path: sigs.k8s.io/controller-runtime/pkg/client/apiutil
    rows:
      - {names: NewDiscoveryRESTMapper, effect: mapper.static}
      - {names: GVKForObject, is: [reads-identity, kind-of]}
      - {names: IsObjectNamespaced, is: reads-identity}
      # It unwraps to a NoMatch error only for the group versions that are absent.
      - {names: ErrResourceDiscoveryFailed, is: {error: GroupsFailed}}

  - path: sigs.k8s.io/controller-runtime/pkg/controller/controllerutil
    rows:
      - {names: AddFinalizer, effect: object.finalizer, change: add}
      - {names: RemoveFinalizer, effect: object.finalizer, change: remove}
      - {names: ContainsFinalizer, effect: object.has-finalizer}
      - {names: SetOwnerReference, effect: object.set-owner, object: 1}
      - {names: [HasControllerReference, HasOwnerReference], effect: none, is: reads-only}
      # As with any function that is not read-only, the object that these are given counts as changed.
      - {names: [RemoveControllerReference, RemoveOwnerReference], effect: none, is: removes-owner}
      - {names: WithBlockOwnerDeletion, effect: none}

  # Since v0.25, cacheapi declares interfaces for which client and cache keep aliases.
  - path: [sigs.k8s.io/controller-runtime/pkg/client, sigs.k8s.io/controller-runtime/pkg/cache/cacheapi]
    rows:
      - {names: FieldIndexer.IndexField, effect: cache.index, object: 2, function: 4}
      - {names: FieldIndexer, is: indexer}
  - path: [sigs.k8s.io/controller-runtime/pkg/cache, sigs.k8s.io/controller-runtime/pkg/cache/cacheapi]
    rows:
      - {names: Informers.Start, effect: manager.start, only: cache}
      - {of: Informers, names: [GetInformer, GetInformerForKind], effect: cache.informer, object: 2}
      - {names: Informers.WaitForCacheSync, effect: wait.sync, context: 1}
      - {names: Informer.AddIndexers, is: adds-index}
  - path: sigs.k8s.io/controller-runtime/pkg/cache
    rows:
      - {names: New, effect: cache.new, options: 1}
      - {names: BuilderWithOptions, effect: cache.new, options: 0}
      - {names: Cache, is: cache}
      - {names: ErrCacheNotStarted, is: {error: NotStarted}}

  - path: sigs.k8s.io/controller-runtime/pkg/cluster
    rows:
      - {names: New, effect: manager.cluster, options: 1}
      - {names: Cluster, is: manager}
      - {names: Cluster.Start, effect: manager.start}
      - {names: Cluster.GetClient, effect: client.cached}
      - {names: Cluster.GetAPIReader, effect: client.live}
      - {of: Cluster, names: [GetCache, GetFieldIndexer], effect: manager.cache}
      - {names: Cluster.GetScheme, effect: manager.scheme}
      - {names: Cluster.GetConfig, is: {config: manager}}
      - {names: Cluster.GetRESTMapper, is: manager-mapper}
      - {names: Cluster.GetEventRecorderFor, is: {recorder: core}}
  - path: sigs.k8s.io/controller-runtime/pkg/recorder
    rows:
      - {names: Provider.GetEventRecorderFor, is: {recorder: core}}
      - {names: Provider.GetEventRecorder, is: {recorder: events.k8s.io}}
  - path: sigs.k8s.io/controller-runtime/pkg/manager
    rows:
      - {names: New, effect: manager.new, options: 1}
      - {names: Manager, is: manager}
      - {names: Manager.Start, effect: manager.start}
      # Before v0.8 a Manager declares the methods of a Cluster itself.
      - {of: "*Manager", names: GetClient, effect: client.cached}
      - {of: "*Manager", names: GetAPIReader, effect: client.live}
      - {of: "*Manager", names: [GetCache, GetFieldIndexer], effect: manager.cache}
      - {of: "*Manager", names: GetScheme, effect: manager.scheme}
      - {of: "*Manager", names: GetConfig, is: {config: manager}}
      - {of: "*Manager", names: GetRESTMapper, is: manager-mapper}
      - {of: "*Manager", names: GetEventRecorderFor, is: {recorder: core}}
      - {of: Options, names: [AndFrom, AndFromOrDie], effect: value.same}
      - {names: [Options, Runnable, RunnableFunc], is: runs-once}

  - path: sigs.k8s.io/controller-runtime/pkg/scheme
    rows:
      - {names: Builder.Register, effect: scheme.register, takes: objects}
      - {names: Builder.RegisterAll, effect: scheme.register, takes: builder}
      - {names: Builder.AddToScheme, effect: scheme.build, scheme: 1}
