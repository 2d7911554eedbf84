version: 1
packages:
  - path: k8s.io/apimachinery/...
    rows:
      - {names: "*", is: core}

  - path: k8s.io/apimachinery/pkg/api/errors
    rows:
      - {names: NewNotFound, effect: error.new, reason: NotFound}
      - {names: [NewConflict, NewApplyConflict], effect: error.new, reason: Conflict}
      - {names: [NewAlreadyExists, NewGenerateNameConflict], effect: error.new, reason: AlreadyExists}
      - {names: [NewInternalError, NewBadRequest], effect: error.new}
      - {names: NewForbidden, effect: error.new, reason: Forbidden}
      - {names: NewServiceUnavailable, effect: error.new, reason: Unavailable}
      - names: [NewGone, NewInvalid, NewMethodNotSupported, NewResourceExpired,
                NewRequestEntityTooLargeError, NewServerTimeout*, NewTimeoutError, NewTooManyRequests*, NewUnauthorized]
        effect: error.new
        reason: Other
      - {names: IsNotFound, effect: error.test, reason: NotFound}
      - {names: IsConflict, effect: error.test, reason: Conflict}
      - {names: IsAlreadyExists, effect: error.test, reason: AlreadyExists}
      - {names: IsServiceUnavailable, effect: error.test, reason: Unavailable}
      - {names: IsForbidden, effect: error.test, reason: Forbidden}
      - names: [IsInvalid, IsGone, IsBadRequest, IsUnauthorized, IsMethodNotSupported, IsTimeout,
                IsServerTimeout, IsTooManyRequests, IsInternalError, IsResourceExpired, IsRequestEntityTooLargeError,
                IsUnexpectedServerError, IsUnexpectedObjectError, IsNotAcceptable, IsUnsupportedMediaType,
                IsStoreReadError, HasStatusCause]
        effect: error.test
        reason: Other
      - {names: ReasonForError, effect: error.reason}

  - path: k8s.io/apimachinery/pkg/api/meta
    rows:
      - of: [RESTMapper, PriorityRESTMapper, MultiRESTMapper]
        names: [RESTMapping, RESTMappings, KindFor, KindsFor, ResourceFor, ResourcesFor]
        effect: discover.kind
      - of: [RESTMapperWithContext, PriorityRESTMapperWithContext, MultiRESTMapperWithContext]
        names: [RESTMappingWithContext, RESTMappingsWithContext, KindForWithContext, KindsForWithContext,
                ResourceForWithContext, ResourcesForWithContext]
        effect: discover.kind
      - names: [ResettableRESTMapper.Reset, ResettableRESTMapperWithContext.ResetWithContext, MaybeResetRESTMapper,
                MaybeResetRESTMapperWithContext]
        effect: mapper.reset
      - {of: [PriorityRESTMapper*, MultiRESTMapper*], names: Reset*, effect: mapper.reset}
      - {names: [ToRESTMapperWithContext, ToResettableRESTMapperWithContext], effect: value.same}
      - {names: IsNoMatchError, effect: error.test, reason: NoMatch}
      - {names: IsAmbiguousError, effect: error.test, reason: Other}
      - {names: UnsafeGuessKindToResource, is: resource-of}
      - {names: [NoKindMatchError, NoResourceMatchError], is: {error: NoMatch}}
      - {names: [SetStatusCondition, RemoveStatusCondition], effect: object.condition}
      - names: [FindStatusCondition, IsStatusConditionTrue, IsStatusConditionFalse, IsStatusConditionPresentAndEqual]
        effect: value.find
      - {names: [ExtractList, ExtractListWithAlloc], is: items-of}
      - {names: [Accessor, CommonAccessor], is: [same-type, rejects-tombstones]}
      - {names: Accessor, is: {shares: itself}}
      - {names: AsPartialObjectMetadata, is: reads-only}
      - {names: [EachListItem, EachListItemWithAlloc], effect: none, function: 1, runs: now, is: visits-items}

  - path: k8s.io/apimachinery/pkg/apis/meta/v1
    rows:
      - {names: [Now, NowMicro], effect: clock}
      - {names: [NewTime, NewMicroTime], effect: value.same}
      - {names: TypeMeta.SetGroupVersionKind, is: {in-place: first}}
      - {names: TypeMeta.GetObjectKind, is: {shares: itself}}
      - {names: Time.Equal, effect: value.equal}
      - {names: Time.IsZero, effect: value.is-zero}
      - {names: Time.Rfc3339Copy, is: keeps-seconds}
      - {names: NewControllerRef, effect: object.owner-ref}
      - {names: [GetControllerOf, GetControllerOfNoCopy], effect: object.controller}
      - {names: SetMetaDataAnnotation, effect: object.entry, field: Annotations}
      - {names: SetMetaDataLabel, effect: object.entry, field: Labels}
      - {names: [IsControlledBy, HasAnnotation, HasLabel], is: reads-only}
      - {names: Group*, is: api-name}

  - path: k8s.io/apimachinery/pkg/apis/meta/v1/unstructured
    rows:
      - {of: [Unstructured, UnstructuredList], names: SetKind, effect: object.set-kind, value: 1, part: Kind}
      - {of: [Unstructured, UnstructuredList], names: SetAPIVersion,
         effect: object.set-kind, value: 1, part: APIVersion}
      - {names: [SetNested*, RemoveNestedField], effect: value.change}
      - {names: SetNested*, is: sets-nested}
      - {of: Unstructured, names: [SetUnstructuredContent, UnmarshalJSON], is: {fills-kind: first}}
      - {of: [Unstructured, UnstructuredList], names: NewEmptyInstance, is: same-type}
      - {of: [Unstructured, UnstructuredList], names: [GetKind, GetAPIVersion], is: kind-of}
      - {names: [Unstructured.UnstructuredContent, NestedFieldNoCopy], is: shares}
      - {of: Unstructured, names: [UnstructuredContent, MarshalJSON], is: same-type}
      - {of: [Unstructured, UnstructuredList], names: EachListItem*, effect: none, function: 1, runs: now,
         is: visits-items}
      - names: [NestedBool, NestedFieldCopy, NestedFloat64, NestedInt64, NestedMap, NestedNullCoercingStringMap,
                NestedNumberAsFloat64, NestedSlice, NestedString*]
        is: reads-only

  - path: k8s.io/apimachinery/pkg/fields
    rows:
      - {names: [OneTermEqualSelector, SelectorFromSet, Set.AsSelector], effect: cache.selector}
      - {names: [ParseSelector, ParseSelectorOrDie, ParseAndTransformSelector], is: {field-selector: text}}
      - {names: AndSelectors, is: {field-selector: all}}
      - {names: OneTermNotEqualSelector, is: {field-selector: unequal}}

  - path: k8s.io/apimachinery/pkg/labels
    rows:
      - {names: Equals, effect: value.equal}
      - names: [SelectorFromSet, SelectorFromValidatedSet, Set.AsSelector, Set.AsSelectorPreValidated]
        is: label-selector

  - path: k8s.io/apimachinery/pkg/runtime
    rows:
      - {names: NewScheme, effect: scheme.new}
      - {names: NewSchemeBuilder, effect: scheme.builder}
      - {names: SchemeBuilder.Register, effect: scheme.register}
      - {names: SchemeBuilder.AddToScheme, effect: scheme.build, scheme: 1}
      - {of: Scheme, names: [AddKnownTypes, AddKnownTypeWithName], effect: scheme.add, objects: 2}
      - {names: Scheme.ObjectKinds, is: kind-of}
      - {names: [Decode, Decoder.Decode], is: parses-object}
      - {of: [Scheme, ObjectCreater], names: New, is: new-of-kind}
      - {of: [Scheme, ObjectConvertor], names: Convert, is: {fills-kind: next}}
      - {of: [Scheme, ObjectDefaulter], names: Default, is: {in-place: last}}
      - {names: IsNotRegisteredError, effect: error.test, reason: Other}
      - of: [UnstructuredConverter, unstructuredConverter]
        names: ToUnstructured
        effect: object.convert
        object: 1

  - path: k8s.io/apimachinery/pkg/runtime/schema
    rows:
      - {of: GroupVersion, names: [WithKind, WithResource], effect: value.kind}
      - {of: [GroupKind, GroupResource], names: WithVersion, effect: value.kind, part: Version}
      - {of: Group*, names: [GroupKind, GroupVersion, GroupResource, String, Identifier], is: same-group}
      - {names: GroupVersionKind.ToAPIVersionAndKind, is: same-group}
      - {names: ObjectKind.SetGroupVersionKind, is: {in-place: first}}
      - {names: [FromAPIVersionAndKind, ParseGroupVersion], is: parses-kind}
      - {names: Group*, is: api-name}

  - path: k8s.io/apimachinery/pkg/types
    rows:
      - {names: PatchType, is: patch-type}
  - path: k8s.io/apimachinery/pkg/util/errors
    rows:
      - {names: NewAggregate, effect: error.aggregate}
      - {names: [Flatten, Reduce], effect: value.same}
  - path: k8s.io/apimachinery/pkg/util/runtime
    rows:
      - {names: HandleError*, effect: log}
  - path: k8s.io/apimachinery/pkg/util/sets
    rows:
      - {names: "*.Insert", is: holder}
  - path: k8s.io/apimachinery/third_party/forked/golang/reflect
    rows:
      - {of: Equalities, names: [DeepEqual, DeepDerivative], effect: value.equal}

  - path: k8s.io/apimachinery/pkg/util/wait
    rows:
      # These take a timeout of 0 for none.
      - names: [Poll, PollImmediate]
        effect: run.poll
        function: -1
        bounded: true
        timeout: 1
        without-context: endless
      - {names: [PollWithContext, PollImmediateWithContext], effect: run.poll, function: -1, bounded: true, timeout: 2}
      - names: [PollUntilContextTimeout, ExponentialBackoff, ExponentialBackoffWithContext]
        effect: run.poll
        function: -1
        bounded: true
      - names: [PollUntilContextCancel, PollUntilWithContext, PollImmediateUntilWithContext, PollInfiniteWithContext,
                PollImmediateInfiniteWithContext]
        effect: run.poll
        function: -1
      - {names: [PollUntil, PollImmediateUntil], effect: run.poll, function: 1, context: 2}
      - {names: [PollInfinite, PollImmediateInfinite], effect: run.poll, function: 1, without-context: endless}
      # It ignores the Steps of the backoff that it was made from.
      - {names: DelayFunc.Until, effect: run.poll, function: -1, context: 1}
      # These end when the channel of their wait function is closed.
      - {names: WaitFor, effect: run.poll, function: 1, context: 2, bounded: true}
      - {names: WaitForWithContext, effect: run.poll, function: 2, bounded: true}
      - {names: [Until, NonSlidingUntil, JitterUntil, BackoffUntil, Forever], effect: run.forever}
      - names: [UntilWithContext, NonSlidingUntilWithContext, JitterUntilWithContext, BackoffUntilWithContext]
        effect: run.forever
        function: 1
      - {of: Group, names: [Start, StartWithChannel, StartWithContext], effect: run.goroutine, function: -1}
      - {names: ContextForChannel, effect: context.derive}
      - {names: [ConditionFunc.WithContext, WaitFunc.WithContext, DelayFunc.Concurrent], effect: value.same}
      - names: [Backoff.*, BackoffManager.Backoff, DelayFunc.Timer, Timer.*, RealTimer, Group.Wait, Jitter,
                Interrupted, ErrorInterrupted, NewExponentialBackoffManager, NewJitteredBackoffManager]
        effect: none
