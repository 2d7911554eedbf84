package library

import (
	"regexp"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// Fields that hold an informer's callbacks and so may be given a tombstone.
var (
	DeleteCallbacks = []summary.Field{
		{Owner: InformerFuncs, Name: "DeleteFunc"},
		{Owner: toolsCache + "ResourceEventHandlerDetailedFuncs", Name: "DeleteFunc"},
	}
	InformerFilter  = summary.Field{Owner: toolsCache + "FilteringResourceEventHandler", Name: "FilterFunc"}
	FilteredHandler = summary.Field{Owner: InformerFilter.Owner, Name: "Handler"}
)

// IsCore reports whether a name belongs to the standard library, controller-runtime or the client
// libraries, none of which registers a type or an index unasked.
func IsCore(name string) bool {
	host, _, nested := strings.Cut(name, "/")
	isStandard := !nested || !strings.Contains(host, ".")
	return isStandard || Has(name, Core) || Lookup(name).Role == Log
}

// IsManager reports whether the type is a manager or a cluster.
func IsManager(t *summary.Type) bool { return Has(t.Named, ManagerType) }

// IsIndexer reports whether a value of the type is there to be given indexes.
func IsIndexer(t *summary.Type) bool { return Has(t.Named, IndexerType) }

// IsCache reports whether the type is a manager's cache.
func IsCache(t *summary.Type) bool { return Has(t.Named, CacheType) }

// AddsRawIndex reports whether the method gives an index straight to one of the cache's informers.
func AddsRawIndex(name string) bool { return Has(name, RawIndex) }

// IsFieldSet reports whether the type is a map from field to value that selects by all of them.
func IsFieldSet(t *summary.Type) bool { return Has(t.Named, FieldSet) }

// IsRESTConfig reports whether the type says which cluster a client talks to, and as whom.
func IsRESTConfig(t *summary.Type) bool { return t.Named == restConfig }

const restConfig = "k8s.io/client-go/rest.Config"

// Identity lists the fields of a REST configuration that make it someone else's.
var Identity = []summary.Field{
	{Owner: restConfig, Name: "Impersonate"}, {Owner: restConfig, Name: "BearerToken"}, {Owner: restConfig, Name: "Host"},
}

// ConfigSource is what a call that returns a REST configuration makes it from.
type ConfigSource uint8

// The sources.
const (
	OtherConfig   ConfigSource = iota
	OwnConfig                  // the process's service account
	ManagerConfig              // that of the manager which is its receiver
	CopiedConfig               // that of its first argument
	ForeignConfig              // a kubeconfig that it is given, with an account of its own
)

// ConfigSourceOf says where the function of that name gets its REST configuration.
func ConfigSourceOf(name string) ConfigSource {
	switch Detail(name, ConfigGetter) {
	case "own":
		return OwnConfig
	case "manager":
		return ManagerConfig
	case "copy":
		return CopiedConfig
	case "foreign":
		return ForeignConfig
	}
	return OtherConfig
}

// IsLabelSelector reports whether the function makes a selector that requires every entry of its first argument.
func IsLabelSelector(name string) bool { return Has(name, LabelSelector) }

// IsOwnerHandler reports whether the function makes a handler that enqueues owners. Its last argument holds options.
func IsOwnerHandler(name string) bool { return Has(name, EnqueuesOwners) }

// OnlyControllerOwner is the option that makes such a handler follow controller references alone.
const OnlyControllerOwner = handler + "OnlyControllerOwner"

// KeepsMetadata reports whether a function that is given an object certainly leaves its labels and owners alone.
func KeepsMetadata(name string) bool { return Has(name, ReadsOnly) || Has(name, ReadsIdentity) }

// AppliesOwner reports whether the method puts owner references in an apply configuration.
func AppliesOwner(name string) bool { return Has(name, OwnerSetter) }

// Project returns the part of a qualified name that the packages of one project, or of one account's
// projects, share. Types and the clients for them are often in two repositories.
func Project(name string) string {
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 {
		return parts[0] + "/" + parts[1]
	}
	project, _ := summary.SplitName(name)
	return project
}

// RegisteredAlong lists the packages of other projects that an API package may register with its own types.
func RegisteredAlong(pkg string) []string {
	if api, ok := strings.CutPrefix(pkg, "k8s.io/kubernetes/pkg/apis/"); ok {
		return []string{"k8s.io/api/" + api}
	}
	if strings.HasPrefix(pkg, "github.com/openshift/") {
		return []string{"k8s.io/api/core/v1", "k8s.io/api/rbac/v1"}
	}
	return nil
}

var ownTypesOnly = regexp.MustCompile(`/v\d+((alpha|beta)\d+)?$|/clientset.*/scheme$`)

// RegistersOwnTypesOnly reports whether a package is, by its path, one version of an API or a generated client's scheme.
func RegistersOwnTypesOnly(pkg string) bool { return ownTypesOnly.MatchString(pkg) }
