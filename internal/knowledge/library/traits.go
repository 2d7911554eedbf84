package library

// Trait is a fact that a row states, under the key "is", about a function, a type or a variable.
// Unlike effects, a name may have many.
type Trait string

// The traits, but for those of controllers.
const (
	Core           Trait = "core"            // registers no type and no index unasked
	Fatal          Trait = "fatal"           // never returns
	Stopper        Trait = "stopper"         // can shut the program down
	Holder         Trait = "holder"          // keeps its arguments in its receiver
	Decoder        Trait = "decoder"         // parses its first argument into its second
	Deleter        Trait = "deleter"         // removes entries from a map
	Lock           Trait = "lock"            // takes a mutex
	KeepsTime      Trait = "keeps-seconds"   // of a time; with the detail "layout", only if that has seconds
	WrapVerb       Trait = "wraps-with-verb" // understands %w
	DurationOption Trait = "duration-flag"   // the detail is "variable" if that is an argument, and not the result
	StartUp        Trait = "runs-once"       // the functions in such a value are run just once

	ReadsIdentity Trait = "reads-identity" // looks only at what never changes in an object
	ReadsOnly     Trait = "reads-only"     // changes nothing that it is given
	OwnerSetter   Trait = "applies-owner"  // puts owner references in an apply configuration
	LabelSelector Trait = "label-selector" // requires every entry of its first argument
	ApplyPatch    Trait = "apply-patch"    // a patch that is a server-side apply
	RawPatch      Trait = "raw-patch"      // makes a patch of the type that its first argument names
	BodyOption    Trait = "body-option"    // what it is given is sent in place of the object
	SharesCache   Trait = "no-deep-copy"   // an option with which a read gives the cache's own maps and slices
	ErrorType     Trait = "error"          // the detail is its reason

	ManagerType   Trait = "manager" // or a cluster
	CacheType     Trait = "cache"
	IndexerType   Trait = "indexer"
	RawIndex      Trait = "adds-index" // straight to an informer
	OwnStore      Trait = "own-store"  // makes a store that no informer fills
	FieldSet      Trait = "field-set"  // a map that selects by all of its fields
	ConfigGetter  Trait = "config"     // the detail is whose REST configuration it returns: "own" or "manager"
	Recorder      Trait = "recorder"   // makes an event recorder; the detail is the group of its Events
	MapperType    Trait = "mapper"     // or a discovery client
	ManagerMapper Trait = "manager-mapper"
	Resetter      Trait = "resets-mapper" // or lends it to Helm or kubectl, which do
	FailedGroups  Trait = "failed-groups" // takes the groups out of a discovery error
	APIName       Trait = "api-name"      // names a group, kind or resource
	CRDAccess     Trait = "crd"           // the detail is "client" or "informer"
)

// traits gives the details that each trait may have.
var traits = map[Trait][]string{
	Core: nil, Fatal: nil, Stopper: nil, Holder: nil, Decoder: nil, Deleter: nil, Lock: nil, WrapVerb: nil, StartUp: nil,
	ReadsIdentity: nil, ReadsOnly: nil, OwnerSetter: nil, LabelSelector: nil, ApplyPatch: nil, RawPatch: nil,
	BodyOption: nil, SharesCache: nil, ManagerType: nil, CacheType: nil, IndexerType: nil, RawIndex: nil, OwnStore: nil,
	FieldSet: nil, MapperType: nil, ManagerMapper: nil, Resetter: nil, FailedGroups: nil, APIName: nil,

	KeepsTime:      keys("layout"),
	DurationOption: keys("variable", "variable-and-shorthand"),
	ErrorType:      reasons,
	ConfigGetter:   keys("own", "manager"),
	Recorder:       keys("core", "events.k8s.io"),
	CRDAccess:      keys("client", "informer"),
}

// Has reports whether a row gives the trait to the function, type or variable of that name.
func Has(name string, trait Trait) bool {
	_, ok := Lookup(name).traits[trait]
	return ok
}

// Detail returns what a row says of a name's trait, or "".
func Detail(name string, trait Trait) string { return Lookup(name).traits[trait] }
