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

	TakeKey     // from the work queue that is its receiver
	Enqueue     // adds to that queue, or returns a function that does
	ReleaseKey  // tells that queue that a run is over
	NewInformer // Arg is an example of its objects
	AddHandler  // to the informer that is its receiver
	HandleAll   // makes a handler that gives every event to the function Arg
)

// The texts of calls that make up controllers.
const (
	Informers       = "informers"  // the Arg of this Watches is one or more informers
	Resync          = "resync"     // the Arg of this BuilderOptions is a period or a schedule
	GivenReconciler = "reconciler" // the Arg of this NewController is the reconciler, and it has its own queue
	Delayed         = "delayed"    // the last argument of this Enqueue is the delay
	RateLimited     = "rate-limited"
	InOptions       = "options" // the Arg of this NewInformer has the fields ObjectType and Handler
)

var controllerEffects = map[string]effect{
	"builder.new":        {role: NewBuilder},
	"builder.for":        {role: For, arg: "object", needs: keys("object")},
	"builder.owns":       {role: Owns, arg: "object", needs: keys("object")},
	"builder.filter":     {role: EventFilter, arg: "predicate", needs: keys("predicate")},
	"builder.other":      {role: BuilderOther, takes: 1},
	"builder.complete":   {role: Complete, arg: "reconciler", needs: keys("reconciler")},
	"builder.predicates": {role: WithPredicates},
	"controller.watch":   {role: Watch, arg: "source", needs: keys("source")},
	"source.kind":        {role: KindSource, arg: "object", needs: keys("object")},
	"source.channel":     {role: ChannelSource},
	"handler.map":        {role: MapHandler, runs: Later},
	"predicate.and":      {role: PredicateAnd},
	"predicate.or":       {role: PredicateOr},
	"predicate.not":      {role: PredicateNot},
	"predicate.func":     {role: PredicateFunc, runs: Later},

	"builder.watches": {
		role: Watches, arg: "object", text: "form", choices: keys("metadata", "raw", Informers), needs: keys("object"),
	},
	"builder.options": {role: BuilderOptions, arg: "options", text: "form", choices: keys(Resync), needs: keys("options")},
	"controller.new": {
		role: NewController, arg: "options", text: "form", choices: keys(GivenReconciler), needs: keys("options"),
	},

	"queue.take":      {role: TakeKey, takes: 1},
	"queue.add":       {role: Enqueue, takes: 1, text: "when", choices: keys(Delayed, RateLimited)},
	"queue.release":   {role: ReleaseKey, takes: 1},
	"informer.handle": {role: AddHandler, arg: "handler", operands: keys("period"), needs: keys("handler")},
	"handler.all":     {role: HandleAll, arg: "handler", runs: Later},
	"informer.new": {
		role: NewInformer, arg: "object", text: "form", choices: keys(InOptions),
		operands: keys("handler"), needs: keys("object"),
	},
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

	WatchOption       Trait = "watch-option"    // is no predicate; the detail may be metadata or every-owner
	ReadsForRun       Trait = "reads-for-run"   // wraps a reconciler, and reads its object with the first argument
	RequeueError      Trait = "requeue-error"   // makes an error that asks for a run, after its argument if it has one
	InformerFuncsType Trait = "informer-funcs"  // has the fields AddFunc and so on, or as a filter the field Handler
	InformerPart      Trait = "informer-part"   // returns a view of the informer or store that is its first argument
	InformerForm      Trait = "informer-form"   // makes an informer whose objects have the form in the detail
	InformerSource    Trait = "informer-source" // has the fields Informer, Handler and Predicates
	EntryPoint        Trait = "entry-point"     // code that is given as, or takes, this type is what the detail says
)

// controllerTraits gives the details that each trait may have.
var controllerTraits = map[Trait][]string{
	ControllerType: nil, ResultType: nil, SelfHandler: nil, EnqueuesOwners: nil, HandlerFuncs: nil,
	InformerHandler: nil, OpensTombstones: nil, ReadsForRun: nil, RequeueError: nil, InformerPart: nil,
	InformerSource: nil,

	WatchOption:       keys("metadata", "every-owner"),
	InformerFuncsType: keys("funcs", "filter"),
	InformerForm:      keys("metadata", "unstructured"),
	EntryPoint:        keys("webhook", "runnable", "HTTP handler", "event handler"),
	EventType:         keys("Create", "Update", "Delete", "Generic"),
	PredicateType:     keys("Generation", "ResourceVersion", "Labels", "Annotations", "Funcs"),
}
