package library

import "strings"

// Reasons that errors are tested for.
const (
	NotFound      = "NotFound"
	Conflict      = "Conflict"
	AlreadyExists = "AlreadyExists"
	NoMatch       = "NoMatch"
	GroupsFailed  = "GroupsFailed"
	NotStarted    = "NotStarted"
	// Unavailable is a server's failure that says nothing about the object.
	Unavailable = "Unavailable"
	otherReason = "Other"
)

// ErrorTypes gives the reason of the errors that errors.As and type assertions look for.
var ErrorTypes = map[string]string{
	DiscoveryFailure:                       GroupsFailed,
	apiMeta + "NoKindMatchError":           NoMatch,
	apiMeta + "NoResourceMatchError":       NoMatch,
	apiutil + "ErrResourceDiscoveryFailed": NoMatch,
	crCache + "ErrCacheNotStarted":         NotStarted,
}

// row gives one description to several names, which share a prefix.
type row struct {
	prefix, names string
	call          Call
}

var table = index(requestRows, setUpRows, controlRows, errorRows, objectRows)

func index(groups ...[]row) map[string]*Call {
	calls := map[string]*Call{}
	for _, rows := range groups {
		for _, r := range rows {
			for prefix := range strings.FieldsSeq(r.prefix) {
				for name := range strings.FieldsSeq(r.names) {
					calls[prefix+name] = &r.call
				}
			}
		}
	}
	return calls
}

const (
	discoveryClients = discovery + "DiscoveryClient. " + discovery + "ServerResourcesInterface. " + discovery + "ServerGroupsInterface. " + discovery
	mappers          = apiMeta + "RESTMapper. " + restmapper + "DeferredDiscoveryRESTMapper."
	clusters         = cluster + "Cluster. " + manager + "Manager."
	builders         = builder + "Builder."
	ownerHelpers     = controllerutil + " " + ctrl
	memoryCaches     = "k8s.io/client-go/discovery/cached/memory. k8s.io/client-go/discovery/cached."
	backoff          = "github.com/cenkalti/backoff."
	retryGo          = "github.com/avast/retry-go."
	flagSets         = "flag. flag.FlagSet. github.com/spf13/pflag. github.com/spf13/pflag.FlagSet."
)

var requestRows = []row{
	{controllerutil, "CreateOrUpdate", Call{Role: CreateOrUpdate, Verb: "update", Arg: 2, Func: 3}},
	{ctrl, "CreateOrUpdate", Call{Role: CreateOrUpdate, Verb: "update", Arg: 2, Func: 3}},
	{controllerutil, "CreateOrPatch", Call{Role: CreateOrUpdate, Verb: "patch", Arg: 2, Func: 3}},
	{client, "SubResourceClientConstructor.SubResource", Call{Role: StatusWriter, Arg: 1}},
	{dynamic, "Interface.Resource DynamicClient.Resource", Call{Role: DynamicScope, Arg: 1}},
	{dynamic, "NamespaceableResourceInterface.Namespace", Call{Role: PassThrough}},
	{toolsCache, "Store.Get Store.GetByKey Store.List Indexer.ByIndex Indexer.Index", Call{Role: StoreRead}},
	{discoveryClients, "ServerGroupsAndResources ServerPreferredResources ServerPreferredNamespacedResources ServerResources", Call{Role: DiscoverAll}},
	{restmapper, "GetAPIGroupResources", Call{Role: DiscoverGroups}},
	{discoveryClients, "ServerGroups", Call{Role: DiscoverGroups}},
	{discoveryClients, "ServerResourcesForGroupVersion ServerSupportsVersion IsResourceEnabled", Call{Role: DiscoverOne}},
	{mappers, "RESTMapping RESTMappings KindFor KindsFor ResourceFor ResourcesFor", Call{Role: MapKind}},
	{memoryCaches, "NewMemCacheClient", Call{Role: CachedMapper}},
	{restmapper, "NewDeferredDiscoveryRESTMapper", Call{Role: CachedMapper, Text: "mapper"}},
	{restmapper + " " + apiutil, "NewDiscoveryRESTMapper", Call{Role: StaticMapper, Text: "mapper"}},
	{restmapper, "DeferredDiscoveryRESTMapper.Reset", Call{Role: ResetMapper}},
	{apiMeta, "ResettableRESTMapper.Reset MaybeResetRESTMapper", Call{Role: ResetMapper}},
	{discovery, "CachedDiscoveryInterface.Invalidate", Call{Role: ResetMapper}},
}

var setUpRows = []row{
	{ctrl, "NewManager", Call{Role: NewManager, Arg: 1}},
	{manager, "New", Call{Role: NewManager, Arg: 1}},
	{cluster, "New", Call{Role: NewCluster, Arg: 1}},
	{client, "New NewWithWatch", Call{Role: NewClient, Arg: 1}},
	{client, "WithFieldOwner WithFieldValidation NewNamespacedClient NewDryRunClient", Call{Role: PassThrough}},
	{crCache, "New", Call{Role: NewCache, Arg: 1}},
	{crCache, "BuilderWithOptions", Call{Role: NewCache}},
	{clusters, "Start", Call{Role: StartManager}},
	{clusters, "GetClient", Call{Role: CachedClient}},
	{clusters, "GetAPIReader", Call{Role: LiveReader}},
	{clusters, "GetCache GetFieldIndexer", Call{Role: ManagerCache}},
	{clusters + " " + client + "Client.", "GetScheme Scheme", Call{Role: ManagerScheme}},
	{client, "FieldIndexer.IndexField", Call{Role: IndexField, Arg: 2}},
	{crCache, "Informers.GetInformer", Call{Role: GetInformer, Arg: 2}},
	{ctrl, "NewControllerManagedBy", Call{Role: NewBuilder}},
	{builder, "ControllerManagedBy", Call{Role: NewBuilder}},
	{builders, "For", Call{Role: For, Arg: 1}},
	{builders, "Owns", Call{Role: Owns, Arg: 1}},
	{builders, "Watches", Call{Role: Watches, Arg: 1}},
	{builders, "WatchesMetadata", Call{Role: Watches, Arg: 1, Text: "metadata"}},
	{builders, "WatchesRawSource", Call{Role: Watches, Arg: 1, Text: "raw"}},
	{builders, "WithEventFilter", Call{Role: EventFilter, Arg: 1}},
	{builders, "WithOptions", Call{Role: BuilderOptions, Arg: 1}},
	{builders, "Named WithLogConstructor WithLogger", Call{Role: BuilderOther}},
	{builders, "Complete Build", Call{Role: Complete, Arg: 1}},
	{controller, "New NewUnmanaged", Call{Role: NewController, Arg: -1}},
	{controller, "Controller.Watch", Call{Role: Watch, Arg: 1}},
	{source, "Kind", Call{Role: KindSource, Arg: 1}},
	{source, "NewKindWithCache", Call{Role: KindSource}},
	{source, "Channel", Call{Role: ChannelSource}},
	{builder, "WithPredicates", Call{Role: WithPredicates}},
	{handler, "EnqueueRequestsFromMapFunc", Call{Role: MapHandler}},
	{predicate, "And", Call{Role: PredicateAnd}},
	{predicate, "Or", Call{Role: PredicateOr}},
	{predicate, "Not", Call{Role: PredicateNot}},
	{predicate, "NewPredicateFuncs", Call{Role: PredicateFunc}},
	{apiRuntime, "NewScheme", Call{Role: NewScheme}},
	{apiRuntime, "NewSchemeBuilder", Call{Role: SchemeBuilder}},
	{apiRuntime, "SchemeBuilder.Register", Call{Role: SchemeRegister}},
	{apiRuntime + "SchemeBuilder. " + crScheme + "Builder.", "AddToScheme", Call{Role: SchemeBuild, Arg: 1}},
	{apiRuntime, "Scheme.AddKnownTypes Scheme.AddKnownTypeWithName", Call{Role: KnownTypes, Arg: 2}},
	{fields, "OneTermEqualSelector SelectorFromSet Set.AsSelector", Call{Role: FieldSelector}},
}

var controlRows = []row{
	{retry, "RetryOnConflict", Call{Role: Retry, Func: 1, Bound: true, Text: Conflict}},
	{retry, "OnError", Call{Role: Retry, Arg: 1, Func: 2, Bound: true}},
	{backoff, "Retry RetryNotify RetryWithData RetryNotifyWithData RetryNotifyWithTimer", Call{Role: Retry, Bound: true}},
	{retryGo, "Do DoWithData", Call{Role: Retry, Bound: true}},
	{wait, "Poll PollImmediate PollWithContext PollImmediateWithContext PollUntilContextTimeout ExponentialBackoff ExponentialBackoffWithContext",
		Call{Role: Poll, Func: -1, Bound: true}},
	{wait, "PollUntilContextCancel PollUntilWithContext PollImmediateUntilWithContext PollInfiniteWithContext PollImmediateInfiniteWithContext",
		Call{Role: Poll, Func: -1}},
	{wait, "PollUntil PollImmediateUntil", Call{Role: Poll, Func: 1, Arg: 2}},
	{wait, "PollInfinite PollImmediateInfinite", Call{Role: Poll, Func: 1, Text: "endless"}},
	{wait, "Until NonSlidingUntil JitterUntil BackoffUntil Forever", Call{Role: Periodic}},
	{wait, "UntilWithContext NonSlidingUntilWithContext JitterUntilWithContext", Call{Role: Periodic, Func: 1}},
	{"sync.", "Once.Do", Call{Role: Once, Func: 1}},
	{"sync.", "OnceFunc OnceValue OnceValues", Call{Role: Once}},
	{"sync.WaitGroup. golang.org/x/sync/errgroup.Group. " + wait + "Group.", "Go Start", Call{Role: Spawn, Func: 1}},
	{"time.", "AfterFunc", Call{Role: Spawn, Func: 1}},
	{"time.", "Sleep", Call{Role: Sleep}},
	{"time.", "After NewTimer", Call{Role: After}},
	{"time.", "Tick NewTicker", Call{Role: Tick}},
	{toolsCache, "WaitForCacheSync WaitForNamedCacheSyncWithContext", Call{Role: CacheSync}},
	{toolsCache, "WaitForNamedCacheSync", Call{Role: CacheSync, Arg: 1}},
	{"context.", "Background TODO WithoutCancel", Call{Role: Background}},
	{ctrl + " " + runtimeRoot + "/pkg/manager/signals.", "SetupSignalHandler", Call{Role: Background}},
	{"context.", "WithTimeout WithDeadline WithTimeoutCause WithDeadlineCause", Call{Role: WithDeadline}},
	{"context.", "WithCancel WithCancelCause WithValue", Call{Role: DerivedContext}},
	{ctrl, "LoggerInto", Call{Role: DerivedContext}},
	{runtimeRoot + "/pkg/log. github.com/go-logr/logr. k8s.io/klog/v2.", "IntoContext NewContext", Call{Role: DerivedContext}},
	{wait, "ContextForChannel", Call{Role: DerivedContext}},
	{"context.", "Context.Err", Call{Role: ContextErr}},
	{"time. " + metaV1, "Now NowMicro Since Until", Call{Role: Clock}},
	{"k8s.io/utils/clock.PassiveClock.", "Now Since", Call{Role: Clock}},
	{flagSets, "Bool BoolP BoolVar BoolVarP String StringP StringVar StringVarP GetBool GetString", Call{Role: Flag}},
	{"os.", "Getenv LookupEnv", Call{Role: Flag}},
}

// NeverStop is a stop channel that is never closed.
const NeverStop = wait + "NeverStop"

var errorRows = []row{
	{"errors. " + pkgErrors, "New", Call{Role: NewError}},
	{apiErrors, "NewNotFound", Call{Role: NewError, Text: NotFound}},
	{apiErrors, "NewConflict", Call{Role: NewError, Text: Conflict}},
	{"fmt. " + pkgErrors, "Errorf", Call{Role: Errorf}},
	{pkgErrors + " emperror.dev/errors.", "Wrap Wrapf WithMessage WithMessagef WithStack Cause WrapIf", Call{Role: WrapError}},
	{"errors.", "Join", Call{Role: JoinErrors}},
	{utilErrors, "NewAggregate", Call{Role: Aggregate}},
	{apiErrors, "IsNotFound", Call{Role: TestError, Text: NotFound}},
	{apiErrors, "IsConflict", Call{Role: TestError, Text: Conflict}},
	{apiErrors, "IsAlreadyExists", Call{Role: TestError, Text: AlreadyExists}},
	{apiErrors, "IsServiceUnavailable", Call{Role: TestError, Text: Unavailable}},
	{apiErrors, "IsForbidden IsInvalid IsGone IsBadRequest IsUnauthorized IsMethodNotSupported IsTimeout IsServerTimeout IsTooManyRequests " +
		"IsInternalError IsResourceExpired IsRequestEntityTooLargeError IsUnexpectedServerError HasStatusCause", Call{Role: TestError, Text: otherReason}},
	{apiRuntime, "IsNotRegisteredError", Call{Role: TestError, Text: otherReason}},
	{apiMeta, "IsNoMatchError", Call{Role: TestError, Text: NoMatch}},
	{discovery, "IsGroupDiscoveryFailedError", Call{Role: TestError, Text: GroupsFailed}},
	{client, "IgnoreNotFound", Call{Role: IgnoreError, Text: NotFound}},
	{client, "IgnoreAlreadyExists", Call{Role: IgnoreError, Text: AlreadyExists}},
	{"errors. " + pkgErrors, "As AsType", Call{Role: ErrorAs}},
	{"errors. " + pkgErrors, "Is", Call{Role: ErrorIs}},
	{reconcile, "TerminalError", Call{Role: Terminal}},
	{backoff, "Permanent", Call{Role: Terminal}},
	{retryGo, "Unrecoverable", Call{Role: Terminal}},
}

var objectRows = []row{
	{controllerutil, "AddFinalizer", Call{Role: ChangeFinalizer, Text: "add"}},
	{controllerutil, "RemoveFinalizer", Call{Role: ChangeFinalizer, Text: "remove"}},
	{controllerutil, "ContainsFinalizer", Call{Role: HasFinalizer}},
	{ownerHelpers, "SetControllerReference", Call{Role: SetOwner, Arg: 1, Text: "controller"}},
	{ownerHelpers, "SetOwnerReference", Call{Role: SetOwner, Arg: 1}},
	{metaV1, "NewControllerRef", Call{Role: ControllerRef}},
	{metaV1, "GetControllerOf GetControllerOfNoCopy", Call{Role: ControllerOf}},
	{metaV1, "SetMetaDataAnnotation", Call{Role: SetEntry, Text: "Annotations"}},
	{metaV1, "SetMetaDataLabel", Call{Role: SetEntry, Text: "Labels"}},
	{unstructured, "Unstructured.SetKind Unstructured.SetAPIVersion UnstructuredList.SetKind UnstructuredList.SetAPIVersion", Call{Role: SetKind, Arg: 1, Text: "part"}},
	{schema, "GroupVersion.WithKind GroupVersion.WithResource GroupKind.WithVersion", Call{Role: WithKind}},
	{client, "MergeFrom MergeFromWithOptions StrategicMergeFrom", Call{Role: MergeFrom}},
	{apiMeta, "SetStatusCondition RemoveStatusCondition", Call{Role: SetCondition}},
	{apiMeta, "FindStatusCondition IsStatusConditionTrue IsStatusConditionFalse IsStatusConditionPresentAndEqual", Call{Role: FindCondition}},
	{"slices.", "Contains ContainsFunc", Call{Role: FindCondition}},
	{"maps. golang.org/x/exp/maps.", "Copy", Call{Role: MutateArg, Text: "merge"}},
	{"maps.", "DeleteFunc", Call{Role: MutateArg}},
	{unstructured, "SetNestedField SetNestedMap SetNestedSlice SetNestedStringMap SetNestedStringSlice RemoveNestedField", Call{Role: MutateArg}},
	{"reflect.", "DeepEqual", Call{Role: Equal}},
	{"k8s.io/apimachinery/third_party/forked/golang/reflect.", "Equalities.DeepEqual Equalities.DeepDerivative", Call{Role: Equal}},
	{"maps. slices. bytes. " + metaV1 + "Time. " + labels, "Equal Equals", Call{Role: Equal}},
	{"github.com/google/go-cmp/cmp.", "Equal", Call{Role: Equal, Text: "first"}},
	{metaV1 + "Time. " + reconcile + "Result.", "IsZero", Call{Role: IsZero}},
	{"maps. slices.", "Clone", Call{Role: DeepCopy, Text: "shallow"}},
	{metaV1, "NewTime NewMicroTime", Call{Role: PassThrough}},
	{"k8s.io/utils/ptr. k8s.io/utils/pointer.", "To Bool BoolPtr", Call{Role: PointerTo}},
	{"fmt.", "Sprintf Sprint", Call{Role: Format}},
}

// StockPredicate returns the metadata field that a predicate type compares on update. Funcs, whose
// fields are the user's, has the field "Funcs".
func StockPredicate(named string) (field string, ok bool) {
	field, ok = stockPredicates[untyped(named)]
	return field, ok
}

var stockPredicates = map[string]string{
	predicate + "GenerationChangedPredicate":      "Generation",
	predicate + "ResourceVersionChangedPredicate": "ResourceVersion",
	predicate + "LabelChangedPredicate":           "Labels",
	predicate + "AnnotationChangedPredicate":      "Annotations",
	predicate + "Funcs":                           "Funcs",
}
