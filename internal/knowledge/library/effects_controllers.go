package library

// The roles of calls that make up controllers.
const (
	NewBuilder Role = firstControllerRole + iota
	For
	Owns
	Watches // Text is "metadata" or "raw" for those forms
	EventFilter
	BuilderOptions
	BuilderOther
	Complete
	NewController
	Watch
	KindSource
	ChannelSource
	WithPredicates
	MapHandler // Func maps an object to requests
	PredicateAnd
	PredicateOr
	PredicateNot
	PredicateFunc // Func judges an object
)

var controllerEffects = map[string]effect{
	"builder.new":        {role: NewBuilder},
	"builder.for":        {role: For, arg: "object", needs: keys("object")},
	"builder.owns":       {role: Owns, arg: "object", needs: keys("object")},
	"builder.watches":    {role: Watches, arg: "object", text: "form", choices: keys("metadata", "raw"), needs: keys("object")},
	"builder.filter":     {role: EventFilter, arg: "predicate", needs: keys("predicate")},
	"builder.options":    {role: BuilderOptions, arg: "options", needs: keys("options")},
	"builder.other":      {role: BuilderOther},
	"builder.complete":   {role: Complete, arg: "reconciler", needs: keys("reconciler")},
	"builder.predicates": {role: WithPredicates},
	"controller.new":     {role: NewController, arg: "options", needs: keys("options")},
	"controller.watch":   {role: Watch, arg: "source", needs: keys("source")},
	"source.kind":        {role: KindSource, arg: "object", needs: keys("object")},
	"source.channel":     {role: ChannelSource},
	"handler.map":        {role: MapHandler, runs: Later},
	"predicate.and":      {role: PredicateAnd},
	"predicate.or":       {role: PredicateOr},
	"predicate.not":      {role: PredicateNot},
	"predicate.func":     {role: PredicateFunc, runs: Later},
}

// The traits of the types and functions that make up controllers.
const (
	ControllerType  Trait = "controller"       // can be given more watches
	ResultType      Trait = "result"           // what a reconciler returns
	EventType       Trait = "event"            // the detail is Create, Update, Delete or Generic
	PredicateType   Trait = "predicate"        // the detail is the metadata field that it compares, or Funcs
	SelfHandler     Trait = "self-handler"     // enqueues the event's own object
	EnqueuesOwners  Trait = "owner-handler"    // a function's last argument holds options
	HandlerFuncs    Trait = "handler-funcs"    // has one function for each event
	InformerHandler Trait = "informer-handler" // may be given a tombstone
	OpensTombstones Trait = "opens-tombstones" // works on a tombstone as on the object in it
)

// controllerTraits gives the details that each trait may have.
var controllerTraits = map[Trait][]string{
	ControllerType: nil, ResultType: nil, SelfHandler: nil, EnqueuesOwners: nil, HandlerFuncs: nil,
	InformerHandler: nil, OpensTombstones: nil,
	EventType:     keys("Create", "Update", "Delete", "Generic"),
	PredicateType: keys("Generation", "ResourceVersion", "Labels", "Annotations", "Funcs"),
}
