package library

import (
	"strings"

	"github.com/opvet/opvet/internal/summary"
)

// Role is what a library call means to the model.
type Role uint8

// The roles. Arg, Func and Bound are fields of Call.
const (
	None Role = iota

	// Talking to the API server.

	Request        // see Verb and Style; Arg is the object, unless it is the result
	CreateOrUpdate // Arg is the object and Func the mutate function
	StatusWriter   // returns the writer of a subresource, whose name is Arg or "status"
	DynamicScope   // narrows a dynamic client; Arg is the resource
	StoreRead      // reads an informer's store
	DiscoverAll    // discovery of every group's resources
	DiscoverGroups // discovery of group names
	DiscoverOne    // discovery of one group version
	MapKind        // a RESTMapper lookup
	CachedMapper   // makes a mapper or discovery client that remembers its answers
	StaticMapper   // makes a mapper from a list of answers
	ResetMapper

	// Setting up.

	NewManager // Arg is the options
	NewCluster
	NewClient
	NewCache
	StartManager
	CachedClient // of a manager or cluster, as are the next three
	LiveReader
	ManagerCache
	ManagerScheme
	IndexField
	GetInformer // Arg is the object
	NewBuilder
	For
	Owns
	Watches // Text is "metadata" or "raw" for those forms
	EventFilter
	BuilderOptions
	BuilderOther
	Complete      // Arg is the reconciler
	NewController // Arg is the options
	Watch
	KindSource // Arg is the object
	ChannelSource
	WithPredicates
	MapHandler // Func maps an object to requests
	PredicateAnd
	PredicateOr
	PredicateNot
	PredicateFunc // Func judges an object
	NewScheme
	SchemeBuilder
	SchemeRegister
	SchemeBuild
	KnownTypes
	FieldSelector // Arg is the key, or a set of them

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
	CacheSync // Arg is the context or stop channel

	// Contexts and clocks.

	Background
	WithDeadline
	DerivedContext // Arg is the parent
	Done
	ContextErr
	Clock

	// Errors.

	NewError
	Errorf // Arg is the format
	WrapError
	JoinErrors
	Aggregate
	TestError   // Text is the reason tested for
	IgnoreError // Text is the reason ignored
	ErrorAs
	ErrorIs
	ErrorText
	Terminal

	// Objects.

	Getter // of metadata field Text
	Setter
	SetEntry // changes one entry of metadata field Text, in the object Arg
	ChangeFinalizer
	HasFinalizer
	SetOwner // Arg is the owned object; Text is "controller" for a controller reference
	ControllerRef
	ControllerOf
	SetKind
	WithKind
	DeepCopy
	DeepCopyInto
	MergeFrom
	SetCondition  // changes the list that Arg points to
	FindCondition // gives nothing for an empty list
	MutateArg     // changes what Arg refers to
	Equal         // compares its last two arguments
	IsZero
	PassThrough // returns Arg, or something that stands for it
	PointerTo
	Format // builds a string
	Flag   // a command-line flag or an environment variable
	Log
)

// Style is the family of a client.
type Style uint8

// The styles.
const (
	RuntimeClient Style = iota + 1
	Clientset           // typed or dynamic: always live, and it returns the object
	Lister
)

// Call describes a library call. Argument numbers count the receiver as 0; -1 is the last argument.
type Call struct {
	Role Role
	Arg  int
	Func int
	// Bound is set for a wait or retry that gives up by itself.
	Bound bool
	Text  string
	// Verb, Style and Status describe a Request.
	Verb   string
	Style  Style
	Status bool
}

var unknownCall = &Call{}

// Classify says what an instruction calls. It never returns nil. The caller leaves out first-party
// functions whose bodies it has.
func Classify(function *summary.Func, in *summary.Instr) *Call {
	if in.Op != summary.Call && in.Op != summary.Invoke {
		return unknownCall
	}
	if call := Lookup(in.Name); call != unknownCall {
		return call
	}
	args := make([]*summary.Type, len(in.Args))
	for i, arg := range in.Args {
		args[i] = function.Instrs[arg].Type
	}
	if call := bySignature(in, args); call != nil {
		return call
	}
	return unknownCall
}

// Lookup describes the function of that name. It never returns nil.
func Lookup(name string) *Call {
	if call, ok := table[untyped(withoutMajorVersion(name))]; ok {
		return call
	}
	if isLogging(name) {
		return logCall
	}
	return unknownCall
}

// withoutMajorVersion lets one row serve every major version of a module on GitHub.
func withoutMajorVersion(name string) string {
	if !strings.HasPrefix(name, "github.com/") {
		return name
	}
	if at := strings.LastIndex(name, "/v"); at >= 0 && len(name) > at+3 && name[at+3] == '.' {
		return name[:at] + name[at+3:]
	}
	return name
}

var logCall = &Call{Role: Log}

var loggers = []string{
	"github.com/go-logr/logr.", "k8s.io/klog", "go.uber.org/zap", "github.com/sirupsen/logrus.", "github.com/rs/zerolog",
	"log.", "log/slog.", "fmt.Print", "fmt.Fprint", "k8s.io/client-go/tools/record.", "k8s.io/client-go/tools/events.",
	"k8s.io/apimachinery/pkg/util/runtime.HandleError", "github.com/prometheus/client_golang/", runtimeRoot + "/pkg/log.",
}

func isLogging(name string) bool {
	for _, prefix := range loggers {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// EndsProcess reports whether the function never returns.
func EndsProcess(name string) bool {
	_, last := summary.SplitName(name)
	return name == "os.Exit" || isLogging(name) && !strings.Contains(name, "zerolog") &&
		(strings.HasPrefix(last, "Fatal") || strings.HasPrefix(last, "Exit") || strings.HasPrefix(last, "Panic") || last == "FlushAndExit")
}

// IsObjectAccessor reports whether the method is one that API types get from their embedded metadata.
func IsObjectAccessor(name string) bool { return strings.HasPrefix(name, metaV1) }

// IsRead reports whether a Request changes nothing.
func (c *Call) IsRead() bool { return c.Verb == "get" || c.Verb == "list" || c.Verb == "watch" }

// Mutates reports whether the call changes what its argument Arg refers to.
func (c *Call) Mutates() bool {
	switch c.Role {
	case Request:
		return c.Style == RuntimeClient && c.Verb != "delete" && c.Verb != "deletecollection"
	case CreateOrUpdate, Setter, SetEntry, ChangeFinalizer, SetOwner, DeepCopyInto, SetCondition, MutateArg:
		return true
	}
	return false
}

// IsLogger reports whether a type belongs to a logging library.
func IsLogger(t *summary.Type) bool { return isLogging(t.Named) }
