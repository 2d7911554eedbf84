package library

// Role is the effect of a library call.
type Role uint8

// The roles, but for those of controllers. The table of effects says which arguments each one has.
const (
	None Role = iota

	// Talking to the API server.

	Request        // see Verb and Style; Arg is the object, unless it is the result
	CreateOrUpdate // Func is the mutate function
	Snapshot       // makes a patch helper, which keeps a copy of the object
	StatusWriter   // returns the client of a subresource, whose name is Arg or "status"
	DynamicScope   // narrows a dynamic client to a resource
	StoreRead      // reads an informer's store
	DiscoverAll    // discovery of every group's resources
	DiscoverGroups // discovery of group names
	DiscoverOne    // discovery of one group version
	MapKind        // a RESTMapper lookup
	CachedMapper   // makes a mapper or discovery client that remembers its answers
	StaticMapper   // makes a mapper from a list of answers
	ResetMapper

	// Setting up.

	NewManager
	NewCluster
	NewClient
	NewCache
	StartManager
	CachedClient // of a manager or cluster, as are the next three
	LiveReader
	ManagerCache
	ManagerScheme
	IndexField
	GetInformer
	NewScheme
	SchemeBuilder
	SchemeRegister
	SchemeBuild
	KnownTypes
	FieldSelector

	// Running first-party code.

	Retry     // calls Func until it succeeds; Arg, if set, says which errors are retried
	RetryTest // an option that says which errors are retried
	Poll      // calls Func until it says true; Arg is the context or stop channel
	Periodic  // calls Func for ever
	Once
	Spawn // calls Func in a goroutine
	Sleep
	After // a channel that delivers once, by the clock
	Tick
	CacheSync

	// Contexts and clocks.

	Background
	WithDeadline
	DerivedContext
	Done
	ContextErr
	Clock

	// Errors.

	NewError
	Errorf
	WrapError
	JoinErrors
	Aggregate // joins errors, and hides their reasons
	TestError
	IgnoreError
	ReasonOf // returns the reason of an error, as a text that StatusReason reads
	ErrorAs
	ErrorIs
	ErrorText
	Terminal

	// Objects.

	Getter // of metadata field Text
	Setter
	SetEntry // changes one entry of metadata field Text
	ChangeFinalizer
	HasFinalizer
	SetOwner
	ControllerRef
	ControllerOf
	SetKind
	WithKind
	DeepCopy
	DeepCopyInto
	Convert // returns the object in another representation, which shares an unstructured object's map
	MergeFrom
	SetCondition  // changes the list that Arg points to
	FindCondition // gives nothing for an empty list
	MutateArg     // changes what Arg refers to
	Equal         // compares its last two arguments, or the first two
	IsZero
	PassThrough // returns Arg, or something that stands for it
	PointerTo
	Format // builds a string
	Flag   // a command-line flag or an environment variable
	Log    // Text, if set, is the group of the Event that it writes: "core" or "events.k8s.io"

	firstControllerRole
)

// Reorders is the Text of a MutateArg call that only changes the order of a slice.
const Reorders = "order"

// effect is what a row may say under one name of its key "effect".
type effect struct {
	role Role
	// arg and text are the keys that fill Call.Arg and Call.Text.
	arg, text string
	// choices, if there are any, are all that the text may be.
	choices []string
	// takes is how many arguments the effect looks at without being told.
	takes int
	// runs is the timing of a row that states none.
	runs Timing
	// flags are the further keys that fill fields of Call. operands are served by Call.Operand.
	flags, operands []string
	// needs are the keys that a row must have.
	needs []string
}

func keys(names ...string) []string { return names }

var (
	reasons       = keys(NotFound, Conflict, AlreadyExists, Forbidden, NoMatch, GroupsFailed, NotStarted, Unavailable, OtherReason)
	metadataNames = keys("Name", "GenerateName", "Namespace", "UID", "ResourceVersion", "Generation", "CreationTimestamp",
		"DeletionTimestamp", "Labels", "Annotations", "Finalizers", "OwnerReferences", "ManagedFields")
)

var effects = map[string]effect{
	"none": {},

	"request": {
		role: Request, takes: 1, arg: "object", text: "subresource", flags: keys("verb", "style", "apply", "kind"),
		operands: keys("client", "resource"), needs: keys("verb"),
	},
	"request.rest": {role: Request, takes: 1, flags: keys("verb"), needs: keys("verb")},
	"request.mutate": {
		role: CreateOrUpdate, arg: "object", runs: AtOnce, flags: keys("verb"),
		operands: keys("client"), needs: keys("verb", "object", "client", "function"),
	},
	"request.changes": {
		role: Request, arg: "object", text: "snapshot", choices: keys("renewed"), needs: keys("object"),
	},
	"request.store":      {role: StoreRead, takes: 1},
	"client.snapshot":    {role: Snapshot, arg: "object", operands: keys("client"), needs: keys("object", "client")},
	"client.subresource": {role: StatusWriter, takes: 1, arg: "name"},
	"client.resource":    {role: DynamicScope, arg: "resource", needs: keys("resource")},
	"client.new":         {role: NewClient, arg: "options", needs: keys("options")},
	"client.cached":      {role: CachedClient, takes: 1},
	"client.live":        {role: LiveReader, takes: 1},

	"discover.all":     {role: DiscoverAll},
	"discover.groups":  {role: DiscoverGroups},
	"discover.version": {role: DiscoverOne, takes: 1},
	"discover.kind":    {role: MapKind},
	"mapper.cached":    {role: CachedMapper, text: "makes", choices: keys("mapper")},
	"mapper.static":    {role: StaticMapper},
	"mapper.reset":     {role: ResetMapper},

	"manager.new":     {role: NewManager, arg: "options", needs: keys("options")},
	"manager.cluster": {role: NewCluster, arg: "options", needs: keys("options")},
	"manager.start":   {role: StartManager, takes: 1, text: "only", choices: keys("cache")},
	"manager.cache":   {role: ManagerCache, takes: 1},
	"manager.scheme":  {role: ManagerScheme, takes: 1},
	"cache.new":       {role: NewCache, arg: "options", needs: keys("options")},
	"cache.index":     {role: IndexField, takes: 4, arg: "object", runs: Later, needs: keys("object")},
	"cache.informer":  {role: GetInformer, arg: "object", needs: keys("object")},
	"cache.selector":  {role: FieldSelector, takes: 1, arg: "value"},
	"scheme.new":      {role: NewScheme},
	"scheme.builder":  {role: SchemeBuilder, takes: 1},
	"scheme.register": {role: SchemeRegister, takes: 2, text: "takes", choices: keys("objects", "builder")},
	"scheme.build":    {role: SchemeBuild, arg: "scheme", needs: keys("scheme")},
	"scheme.add":      {role: KnownTypes, arg: "objects", needs: keys("objects")},

	"run.retry": {
		role: Retry, takes: 1, arg: "test", text: "reason", choices: reasons, runs: AtOnce, flags: keys("bounded"),
	},
	"run.retry-if": {role: RetryTest, takes: 1, arg: "test"},
	"run.poll": {
		role: Poll, takes: 1, arg: "context", text: "without-context", choices: keys("endless"), runs: AtOnce,
		flags: keys("bounded"), operands: keys("timeout"), needs: keys("function"),
	},
	"run.forever":   {role: Periodic, takes: 1, runs: AtOnce},
	"run.once":      {role: Once, takes: 1, runs: AtOnce},
	"run.goroutine": {role: Spawn, takes: 1, runs: InGoroutine},
	"wait.sleep":    {role: Sleep, takes: 1, arg: "duration"},
	"wait.timer":    {role: After, takes: 1, arg: "duration"},
	"wait.ticker":   {role: Tick, takes: 1, arg: "duration"},
	"wait.sync":     {role: CacheSync, takes: 1, arg: "context"},

	"context.endless":  {role: Background},
	"context.deadline": {role: WithDeadline},
	"context.derive":   {role: DerivedContext, takes: 1, arg: "context"},
	"context.err":      {role: ContextErr, takes: 1},
	"clock":            {role: Clock},

	"error.new":       {role: NewError, text: "reason", choices: reasons},
	"error.format":    {role: Errorf, takes: 2},
	"error.wrap":      {role: WrapError, takes: 1},
	"error.join":      {role: JoinErrors, takes: 1},
	"error.aggregate": {role: Aggregate, takes: 1},
	"error.test":      {role: TestError, takes: 1, text: "reason", choices: reasons, needs: keys("reason")},
	"error.ignore":    {role: IgnoreError, takes: 1, text: "reason", choices: reasons, needs: keys("reason")},
	"error.reason":    {role: ReasonOf, takes: 1},
	"error.as":        {role: ErrorAs, takes: 1},
	"error.is":        {role: ErrorIs, takes: 2},
	"error.terminal":  {role: Terminal, takes: 1},

	"object.entry": {
		role: SetEntry, takes: 3, text: "field", choices: keys("Labels", "Annotations"), needs: keys("field"),
	},
	"object.finalizer": {
		role: ChangeFinalizer, takes: 2, text: "change", choices: keys("add", "remove"), needs: keys("change"),
	},
	"object.has-finalizer": {role: HasFinalizer, takes: 2},
	"object.set-owner": {
		role: SetOwner, takes: 2, arg: "object", text: "as", choices: keys("controller"), needs: keys("object"),
	},
	"object.owner-ref":  {role: ControllerRef, takes: 1},
	"object.controller": {role: ControllerOf, takes: 1},
	"object.set-kind": {
		role: SetKind, arg: "value", text: "part", choices: keys("Kind", "APIVersion"), needs: keys("value"),
	},
	"object.condition":   {role: SetCondition, takes: 2},
	"object.convert":     {role: Convert, takes: 1, arg: "object"},
	"object.merge-patch": {role: MergeFrom, takes: 1},

	"value.kind":    {role: WithKind, takes: 2, text: "part", choices: keys("Version")},
	"value.copy":    {role: DeepCopy, takes: 1, text: "depth", choices: keys("shallow")},
	"value.find":    {role: FindCondition, takes: 1},
	"value.change":  {role: MutateArg, takes: 1, text: "change", choices: keys("merge", Reorders)},
	"value.equal":   {role: Equal, takes: 2, text: "compares", choices: keys("first")},
	"value.is-zero": {role: IsZero, takes: 1},
	"value.same":    {role: PassThrough, takes: 1, arg: "value"},
	"value.pointer": {role: PointerTo, takes: 1},
	"value.text":    {role: Format},
	"value.setting": {role: Flag},
	"log":           {role: Log, text: "event", choices: keys("core", "events.k8s.io")},
}
