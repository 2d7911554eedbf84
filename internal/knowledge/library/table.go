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
	// OtherReason stands for all the rest, such as a timeout.
	OtherReason = "Other"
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

var table = index(requestRows, discoveryRows, setUpRows, controlRows, errorRows, objectRows)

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
}

var controlRows = []row{
	{retry, "RetryOnConflict", Call{Role: Retry, Func: 1, Bound: true, Text: Conflict}},
	{retry, "OnError", Call{Role: Retry, Arg: 1, Func: 2, Bound: true}},
	{backoff, "Retry RetryNotify RetryWithData RetryNotifyWithData RetryNotifyWithTimer", Call{Role: Retry, Bound: true}},
	{retryGo, "Do DoWithData", Call{Role: Retry, Bound: true}},
	{retryGo, "RetryIf", Call{Role: RetryTest}},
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
	{"go.uber.org/multierr.", "Combine", Call{Role: JoinErrors}},
	{"github.com/hashicorp/go-multierror.Error.", "ErrorOrNil", Call{Role: PassThrough}},
	{utilErrors, "NewAggregate", Call{Role: Aggregate}},
	{apiErrors, "IsNotFound", Call{Role: TestError, Text: NotFound}},
	{apiErrors, "IsConflict", Call{Role: TestError, Text: Conflict}},
	{apiErrors, "IsAlreadyExists", Call{Role: TestError, Text: AlreadyExists}},
	{apiErrors, "IsServiceUnavailable", Call{Role: TestError, Text: Unavailable}},
	{apiErrors, "IsForbidden IsInvalid IsGone IsBadRequest IsUnauthorized IsMethodNotSupported IsTimeout IsServerTimeout IsTooManyRequests " +
		"IsInternalError IsResourceExpired IsRequestEntityTooLargeError IsUnexpectedServerError HasStatusCause", Call{Role: TestError, Text: OtherReason}},
	{apiRuntime, "IsNotRegisteredError", Call{Role: TestError, Text: OtherReason}},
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

// WrapsWithVerb reports whether an Errorf understands %w.
func WrapsWithVerb(name string) bool { return name == "fmt.Errorf" }
