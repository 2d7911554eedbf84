package library

import (
	"go/types"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// Named types that the model looks for.
const (
	Unstructured       = unstructured + "Unstructured"
	UnstructuredList   = unstructured + "UnstructuredList"
	Metadata           = metaV1 + "PartialObjectMetadata"
	MetadataList       = metaV1 + "PartialObjectMetadataList"
	ObjectMeta         = metaV1 + "ObjectMeta"
	TypeMeta           = metaV1 + "TypeMeta"
	OwnerReference     = metaV1 + "OwnerReference"
	Condition          = metaV1 + "Condition"
	Result             = reconcile + "Result"
	ReconcileRequest   = reconcile + "Request"
	Scheme             = apiRuntime + "Scheme"
	Tombstone          = toolsCache + "DeletedFinalStateUnknown"
	InformerFuncs      = toolsCache + "ResourceEventHandlerFuncs"
	DiscoveryFailure   = discovery + "ErrGroupDiscoveryFailed"
	MatchingFields     = client + "MatchingFields"
	FieldsSelector     = client + "MatchingFieldsSelector"
	ListOptions        = client + "ListOptions"
	OptimisticLock     = client + "MergeFromWithOptimisticLock"
	CacheOptions       = crCache + "Options"
	SourceKind         = source + "Kind"
	SourceChannel      = source + "Channel"
	OnlyMetadata       = builder + "OnlyMetadata"
	MatchEveryOwner    = builder + "MatchEveryOwner"
	ClientGoScheme     = "k8s.io/client-go/kubernetes/scheme"
	GlobalScheme       = ClientGoScheme + ".Scheme"
	ControllerDefaults = runtimeRoot + "/pkg/config.Controller"
	Backoff            = wait + "Backoff"
	Duration           = "time.Duration"
	Time               = "time.Time"
	// NeverStop is a stop channel that is never closed.
	NeverStop         = wait + "NeverStop"
	objectKey         = "k8s.io/apimachinery/pkg/types.NamespacedName"
	labelSelectorType = labels + "Selector"
)

// TraitsOf tells the traits of a named type or an interface.
func TraitsOf(t types.Type) summary.Traits {
	var methods *types.MethodSet
	if types.IsInterface(t) {
		methods = types.NewMethodSet(t)
	}
	method := func(name string) *types.Signature {
		var found types.Object
		if methods == nil {
			found, _, _ = types.LookupFieldOrMethod(t, true, nil, name)
		} else if selection := methods.Lookup(nil, name); selection != nil {
			found = selection.Obj()
		}
		if function, ok := found.(*types.Func); ok {
			return function.Signature()
		}
		return nil
	}
	var traits summary.Traits
	add := func(trait summary.Traits, holds bool) {
		if holds {
			traits |= trait
		}
	}
	versioned := method("GetResourceVersion") != nil
	add(summary.Object, versioned && method("GetFinalizers") != nil && (methods != nil || method("GetObjectKind") != nil))
	add(summary.ObjectList, versioned && traits == 0 && method("GetContinue") != nil && method("GetObjectKind") != nil)
	add(summary.Error, method("Error") != nil && method("Error").Params().Len() == 0)
	add(summary.Context, method("Deadline") != nil && method("Done") != nil)
	if list := method("List"); list != nil {
		add(summary.Lister, list.Params().Len() == 1 && typeName(list.Params().At(0).Type()) == labelSelectorType)
	}
	if run := method("Reconcile"); run != nil && run.Results().Len() == 2 && run.Params().Len() > 0 {
		add(summary.Reconciler, run.Params().Len() <= 2 && typeName(run.Results().At(0).Type()) == Result &&
			typeName(run.Params().At(run.Params().Len()-1).Type()) == ReconcileRequest)
	}
	add(summary.ApplyConfiguration, method("WithKind") != nil && method("WithFinalizers") != nil)
	add(summary.Client, takesOptions(method("Get")) || takesOptions(method("Update")) ||
		method("Discovery") != nil || method("RESTClient") != nil || Has(typeName(t), ClientType))
	add(summary.HasStatus, traits&summary.Object != 0 && hasField(t, "Status"))
	add(summary.LenientCacheOpts, typeName(t) == CacheOptions && !hasField(t, "DefaultNamespaces"))
	return traits
}

// takesOptions reports whether a method's last parameter is the options of a request.
func takesOptions(method *types.Signature) bool {
	if method == nil || method.Params().Len() < 3 {
		return false
	}
	last := method.Params().At(method.Params().Len() - 1).Type()
	if options, ok := last.(*types.Slice); ok {
		last = options.Elem()
	}
	return strings.HasPrefix(typeName(last), client) || isRequestOptions(typeName(last))
}

func isRequestOptions(named string) bool {
	return strings.HasPrefix(named, metaV1) && strings.HasSuffix(named, "Options")
}

// ServedBy returns the type of the objects that the interface of a generated client gets or creates, or nil.
func ServedBy(iface *types.Interface) types.Type {
	for method := range iface.Methods() {
		signature := method.Signature()
		returnsObject := method.Name() == "Get" || method.Name() == "Create"
		if returnsObject && signature.Results().Len() == 2 && takesOptions(signature) {
			return signature.Results().At(0).Type()
		}
	}
	return nil
}

func hasField(t types.Type, name string) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := found.(*types.Var)
	return ok
}

func typeName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Path() + "." + named.Obj().Name()
	}
	return ""
}

// IsController reports whether a value of the type can be given more watches.
func IsController(t *summary.Type) bool { return Has(t.Named, ControllerType) }

// IsSelfHandler reports whether the handler type enqueues the event's own object.
func IsSelfHandler(t *summary.Type) bool { return Has(t.Named, SelfHandler) }

// IsHandlerFuncs reports whether the type is an event handler made of one function for each event.
func IsHandlerFuncs(t *summary.Type) bool { return Has(t.Named, HandlerFuncs) }

// EventOf returns "Create", "Update", "Delete" or "Generic" for a controller-runtime event type.
func EventOf(t *summary.Type) string { return Detail(t.Named, EventType) }

// IsObjectKey reports whether the type names one object.
func IsObjectKey(t *summary.Type) bool { return t.Named == objectKey }

// IsAPIMachinery reports whether the package declares parts of Kubernetes objects but no group of its own.
func IsAPIMachinery(pkg string) bool { return strings.HasPrefix(pkg, strings.TrimSuffix(metaV1, ".")) }

// TakesTombstones reports whether the interface is an informer's event handler.
func TakesTombstones(t *summary.Type) bool { return Has(t.Named, InformerHandler) }

// StockPredicate returns the metadata field that a predicate type compares on update. Funcs, whose
// fields are the user's, has the field "Funcs".
func StockPredicate(named string) (field string, ok bool) {
	return Detail(named, PredicateType), Has(named, PredicateType)
}

// WrapsWithVerb reports whether an Errorf understands %w.
func WrapsWithVerb(name string) bool { return Has(name, WrapVerb) }

// EndsProcess reports whether the function never returns.
func EndsProcess(name string) bool { return Has(name, Fatal) }

// IsObjectAccessor reports whether the method is one that API types get from their embedded metadata.
func IsObjectAccessor(name string) bool { return strings.HasPrefix(name, metaV1) }

// APIOfConfigurations returns the package of the types that one of client-go's packages of apply configurations is for.
func APIOfConfigurations(pkg string) (api string, ok bool) {
	groupVersion, ok := strings.CutPrefix(pkg, "k8s.io/client-go/applyconfigurations/")
	return "k8s.io/api/" + groupVersion, ok
}

// APIOfClients is APIOfConfigurations for a package of client-go's generated clients.
func APIOfClients(pkg string) (api string, ok bool) {
	groupVersion, ok := strings.CutPrefix(pkg, "k8s.io/client-go/kubernetes/typed/")
	return "k8s.io/api/" + groupVersion, ok
}

// IsLogger reports whether a type belongs to a logging library.
func IsLogger(t *summary.Type) bool { return Lookup(t.Named).Role == Log }
