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
	GivesHeld      Trait = "gives-held"      // returns what its receiver keeps
	Decoder        Trait = "decoder"         // parses its first argument into its second
	Marshals       Trait = "encoder"         // returns its first argument as JSON
	Deleter        Trait = "deleter"         // removes entries from a map
	Lock           Trait = "lock"            // takes a mutex
	KeepsTime      Trait = "keeps-seconds"   // of a time; with the detail "layout", only if that has seconds
	WrapVerb       Trait = "wraps-with-verb" // understands %w
	DurationOption Trait = "duration-flag"   // the detail is "variable" if that is an argument, and not the result
	StartUp        Trait = "runs-once"       // the functions in such a value are run just once
	Command        Trait = "command"         // the functions in such a value run only if one like it is executed
	Executes       Trait = "executes"        // runs a command

	ReadsIdentity     Trait = "reads-identity"     // looks only at what never changes in an object
	ReadsOnly         Trait = "reads-only"         // changes nothing that it is given
	SetsCondition     Trait = "sets-condition"     // changes Status.Conditions of its first argument, an object
	OwnerSetter       Trait = "applies-owner"      // puts owner references in an apply configuration
	RemovesOwner      Trait = "removes-owner"      // takes an owner reference from its second argument
	BlocksDeletion    Trait = "blocks-deletion"    // sets blockOwnerDeletion in an apply configuration
	LabelSelector     Trait = "label-selector"     // requires every entry of its first argument
	PatchValue        Trait = "patch"              // the detail is "apply", "merge", or "raw" if its first argument names the type
	PatchType         Trait = "patch-type"         // the type of the argument that says how a patch is to be read
	KindOf            Trait = "kind-of"            // returns the kind of the first object that it is given
	NewOfKind         Trait = "new-of-kind"        // returns an object of the kind that its last argument names
	SameType          Trait = "same-type"          // returns a value, a type or a name that has the kind of its first argument
	FillsKind         Trait = "fills-kind"         // the detail is the argument, "first" or "next", that gets the other's content
	SameGroup         Trait = "same-group"         // returns its first argument's group and kind in another struct, or as text
	ParsesKind        Trait = "parses-kind"        // takes a group and version as text, and perhaps then a kind
	ParsesObject      Trait = "parses-object"      // returns the typed object whose text is its second argument
	ResourceOf        Trait = "resource-of"        // returns the resource of the kind that it is given
	RequestPart       Trait = "request-part"       // the detail is what it says of a request that is put together
	ObjectsOf         Trait = "items-of"           // returns items of a list, a slice or a map
	VisitsItems       Trait = "visits-items"       // calls a function with each item of its first argument
	ContextValue      Trait = "context-value"      // the detail is "get" or "set"; the key follows the context
	RejectsTombstones Trait = "rejects-tombstones" // fails on a DeletedFinalStateUnknown
	BodyOption        Trait = "body-option"        // what it is given is sent in place of the object
	Shares            Trait = "shares"             // returns a part of its first argument, or that "itself", and no copy
	InPlace           Trait = "in-place"           // changes what its "first" or "last" argument refers to
	SetsNested        Trait = "sets-nested"        // sets what lies in its first argument under the keys in its last
	SharesCache       Trait = "no-deep-copy"       // an option with which a read gives the cache's own maps and slices
	ErrorType         Trait = "error"              // the detail is its reason

	ClientType    Trait = "client"
	ManagerType   Trait = "manager" // or a cluster
	CacheType     Trait = "cache"
	IndexerType   Trait = "indexer"
	WebhookKind   Trait = "webhook-kind"   // looks the type of its last argument up in the manager's scheme
	RawIndex      Trait = "adds-index"     // straight to an informer
	OwnStore      Trait = "own-store"      // makes a store that no informer fills
	Selector      Trait = "field-selector" // makes one from "text", from "all" of others, or for "unequal" fields
	FieldSet      Trait = "field-set"      // a map that selects by all of its fields
	ConfigGetter  Trait = "config"         // the detail is whose REST configuration it returns: see ConfigSource
	Recorder      Trait = "recorder"       // makes an event recorder; the detail is the group of its Events
	MapperType    Trait = "mapper"         // or a discovery client
	ManagerMapper Trait = "manager-mapper"
	Resetter      Trait = "resets-mapper" // or lends it to Helm or kubectl, which do
	FailedGroups  Trait = "failed-groups" // takes the groups out of a discovery error
	APIName       Trait = "api-name"      // names a group, kind or resource
	CRDAccess     Trait = "crd"           // the detail is "client" or "informer"
)

// traits gives the details that each trait may have.
var traits = map[Trait][]string{
	Core: nil, Fatal: nil, Stopper: nil, Holder: nil, Decoder: nil, Deleter: nil, Lock: nil, WrapVerb: nil, StartUp: nil,
	ReadsIdentity: nil, ReadsOnly: nil, OwnerSetter: nil, RemovesOwner: nil, BlocksDeletion: nil, LabelSelector: nil,
	KindOf: nil, NewOfKind: nil, SameType: nil, SameGroup: nil, ParsesKind: nil, ObjectsOf: nil, RejectsTombstones: nil,
	ResourceOf: nil, ParsesObject: nil, VisitsItems: nil, ClientType: nil, PatchType: nil, SetsCondition: nil,
	BodyOption: nil, SharesCache: nil, ManagerType: nil, CacheType: nil, IndexerType: nil, RawIndex: nil, OwnStore: nil,
	FieldSet: nil, MapperType: nil, ManagerMapper: nil, Resetter: nil, FailedGroups: nil, APIName: nil,
	GivesHeld: nil, Command: nil, Executes: nil, SetsNested: nil, Marshals: nil, WebhookKind: nil,

	PatchValue:     keys("apply", "merge", "raw"),
	RequestPart:    keys("resource", "subresource", "name", "path", "watch", "url"),
	ContextValue:   keys("get", "set"),
	FillsKind:      keys("first", "next"),
	Selector:       keys("text", "all", "unequal"),
	KeepsTime:      keys("layout"),
	Shares:         keys("itself"),
	InPlace:        keys("first", "last"),
	DurationOption: keys("variable", "variable-and-shorthand"),
	ErrorType:      reasons,
	ConfigGetter:   keys("own", "manager", "copy", "foreign"),
	Recorder:       keys("core", "events.k8s.io"),
	CRDAccess:      keys("client", "informer"),
}

// traitTakes is how many arguments of a function a trait speaks of.
var traitTakes = map[Trait]int{
	KindOf: 1, NewOfKind: 1, SameGroup: 1, ParsesKind: 1, ResourceOf: 1, ObjectsOf: 1, VisitsItems: 1, Shares: 1,
	SetsCondition: 1, LabelSelector: 1, Selector: 1, InformerPart: 1, ReadsForRun: 1, FillsKind: 2,
	ParsesObject: 2, ContextValue: 2, WebhookKind: 1, SetsNested: 2, Marshals: 1,
}

// Has reports whether a row gives the trait to the function, type or variable of that name.
func Has(name string, trait Trait) bool {
	_, ok := Lookup(name).traits[trait]
	return ok
}

// Detail returns what a row says of a name's trait, or "".
func Detail(name string, trait Trait) string { return Lookup(name).traits[trait] }
