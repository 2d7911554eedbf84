package library

import (
	"regexp"
	"slices"
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

var (
	versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	groupName   = regexp.MustCompile(`^[a-z][a-z0-9-]*(\.[a-z0-9-]+)+$`)
	kindName    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{2,}$`)
)

// ParseAPI finds the group, and the kind or resource, in a text such as "apps/v1", "Route" or
// "routes.route.openshift.io". The name of a CRD cannot be told from a group's, and is returned as one.
func ParseAPI(text string) (group, name string) {
	text = strings.Trim(strings.TrimPrefix(text, "/apis/"), "./")
	head, rest, _ := strings.Cut(text, "/")
	version, name, _ := strings.Cut(rest, "/")
	switch {
	case versionName.MatchString(head), servedVerbs[text]:
	case groupName.MatchString(head), builtInGroups[head], versionName.MatchString(version):
		return head, name
	case kindName.MatchString(text):
		return "", text
	}
	return "", ""
}

// servedVerbs are what discovery lists beside the name of a resource.
var servedVerbs = words("get list watch create update patch delete deletecollection")

// IsBuiltInName is IsBuiltIn for a name that may start with a resource, or be a well-known kind.
func IsBuiltInName(name string) bool {
	resource, group, _ := strings.Cut(name, ".")
	return IsBuiltIn(name) || withStatusSubresource[name] || withoutGeneration[name] ||
		group != "" && strings.HasSuffix(resource, "s") && IsBuiltIn(group)
}

// Vendor returns the domain that a group lies in.
func Vendor(group string) string {
	labels := strings.Split(group, ".")
	return strings.Join(labels[max(len(labels)-2, 0):], ".")
}

var platforms = []string{OpenShift, "gke.io", "tanzu.vmware.com", "eks.amazonaws.com", "vpcresources.k8s.aws", "k3s.cattle.io"}

// IsPlatform reports whether the group comes with a distribution of Kubernetes, and so with the cluster.
func IsPlatform(group string) bool {
	return slices.ContainsFunc(platforms, func(domain string) bool { return group == domain || strings.HasSuffix(group, "."+domain) })
}

var platformKinds = words(`openshift route routes securitycontextconstraints clusterversion clusterversions clusteroperator clusteroperators
	project projects imagestream imagestreams deploymentconfig deploymentconfigs consoleplugin consoleplugins`)

// IsPlatformKind reports whether a kind or resource, named without its group, is one that tells OpenShift.
func IsPlatformKind(name string) bool { return platformKinds[strings.ToLower(name)] }

// NamesAPI reports whether the named type is one of those that name a group, kind or resource.
func NamesAPI(named string) bool { return Has(named, APIName) }

// ListsResources reports whether the type is that of discovery's lists of resources.
func ListsResources(t *summary.Type) bool {
	return t.Class == summary.Slice && t.Elem.Named == metaV1+"APIResourceList"
}

// ListsFailedGroups reports whether the instruction takes the groups out of an ErrGroupDiscoveryFailed.
func ListsFailedGroups(in *summary.Instr) bool {
	return in.Owner == DiscoveryFailure && in.Name == "Groups" || in.IsCall() && Has(in.Name, FailedGroups)
}

// IsMapper reports whether the type is a RESTMapper or a discovery client.
func IsMapper(t *summary.Type) bool { return Has(t.Named, MapperType) }

// GivesManagerMapper reports whether the method returns the mapper of a manager.
func GivesManagerMapper(method string) bool { return Has(method, ManagerMapper) }

// ResetsMapper reports whether a method of a mapper or discovery client empties it, or lends it to
// Helm or kubectl, which do.
func ResetsMapper(method string) bool { return Has("any.Mapper."+method, Resetter) }

// RunsOnce reports whether third-party code runs the functions in a value of the named type just once.
func RunsOnce(named string) bool { return Has(named, StartUp) }

// IsManagerOptions reports whether the named type is a manager's options.
func IsManagerOptions(named string) bool { return named == manager+"Options" }

// StopsProcess reports whether calling the function, or a value of the named type, can shut the program down.
func StopsProcess(name string) bool { return Has(name, Stopper) }

// CRDPackage declares CustomResourceDefinition.
const CRDPackage = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

// IsCRDInformer reports whether the function belongs to the generated informers for CRDs.
func IsCRDInformer(name string) bool { return Detail(name, CRDAccess) == "informer" }

// IsCRDClient reports whether the function belongs to the generated client for CRDs.
func IsCRDClient(name string) bool { return Detail(name, CRDAccess) == "client" }

// EntryHolders are the fields through which a manager's options come to hold ByObject, the outer first.
var EntryHolders = []summary.Field{{Owner: manager + "Options", Name: "Cache"}, {Owner: CacheOptions, Name: "ByObject"}}

// IsByObject reports whether the type is that of cache.Options.ByObject.
func IsByObject(t *summary.Type) bool {
	return t.Class == summary.Map && t.Elem != nil && t.Elem.Named == crCache+"ByObject"
}

// Decodes reports whether the function parses its first argument into its second.
func Decodes(name string) bool { return Has(name, Decoder) }

// Holds reports whether the method keeps its arguments in its receiver.
func Holds(method string) bool { return Has(method, Holder) }

// DeletesEntries reports whether the function removes entries from the map that it is given.
func DeletesEntries(name string) bool { return Has(name, Deleter) }

// HoldsSettings reports whether objects of the kind are there to configure programs.
func HoldsSettings(group, kind string) bool {
	return group == "" && (kind == "ConfigMap" || kind == "Secret")
}

// NamesObject reports whether the instruction takes from an object what tells it, or its version, from others.
func NamesObject(in *summary.Instr, call *Call) bool {
	field := in.Name
	if call.Role == Getter {
		field = call.Text
	} else if in.Owner != ObjectMeta {
		return IsObjectKey(in.Type)
	}
	return slices.Contains([]string{"Name", "Namespace", "UID", "ResourceVersion", "Generation"}, field)
}
