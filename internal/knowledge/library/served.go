package library

import (
	"slices"

	"github.com/opvet/opvet/internal/summary"
)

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
