package library

import "github.com/opvet/opvet/internal/summary"

// Style is the family of a client.
type Style uint8

// The styles.
const (
	RuntimeClient Style = iota + 1
	Clientset           // typed or dynamic: always live, and it returns the object
	Lister
)

// Timing is when a call runs the functions that it is given.
type Timing uint8

// The timings.
const (
	Unstated    Timing = iota
	AtOnce             // before it returns
	Later              // whenever what it returns, or its receiver, is used
	InGoroutine        // beside the caller
)

// Call describes a library call. Argument numbers count the receiver as 0; -1 is the last argument.
type Call struct {
	Role Role
	// Inert tells a function that is known to have no effect from one that no row names.
	Inert bool
	// ByUser is set if the row is the user's. That counts even where the source is at hand.
	ByUser bool
	// Takes is the least number of arguments that the row makes sense with.
	Takes int
	Arg   int
	Func  int
	Runs  Timing
	// Bound is set for a wait or retry that gives up by itself.
	Bound bool
	Text  string

	// Verb and the fields up to Helper describe a Request.
	Verb  string
	Style Style
	// Status is set for a request to any subresource. Text names that, unless the client does.
	Status bool
	// Kind is set, as in "Deployment.apps", if the call always acts on that kind.
	Kind string
	// REST is set for the start of a request that further calls put together. It has no object, and
	// counts as one to a subresource.
	REST bool
	// Apply is set for a method that always makes a server-side apply.
	Apply bool
	// Helper is set for the method of a patch helper. Its receiver comes from a Snapshot call, and it
	// sends what has changed since: one patch to the object and one to its status.
	Helper bool

	operands map[string]int
	traits   map[Trait]string
}

var unknownCall = &Call{}

// Classify says what an instruction calls. It never returns nil. The caller leaves out first-party
// functions whose bodies it has.
func Classify(function *summary.Func, in *summary.Instr) *Call {
	if in.Op != summary.Call && in.Op != summary.Invoke {
		return unknownCall
	}
	listed := Lookup(in.Name)
	if len(in.Args) < listed.Takes {
		return unknownCall // another version of the function
	}
	if listed.hasEffect() {
		return listed
	}
	args := make([]*summary.Type, len(in.Args))
	for i, arg := range in.Args {
		args[i] = function.Instrs[arg].Type
	}
	if call := bySignature(in, args); call != nil {
		return call
	}
	return listed
}

// hasEffect reports whether a row states the call's effect, if only that it has none.
func (c *Call) hasEffect() bool { return c.Role != None || c.Inert }

// Operand returns the number of the argument that the row gives under a key, such as "timeout".
func (c *Call) Operand(key string) (number int, ok bool) {
	number, ok = c.operands[key]
	return number, ok
}

// IsRead reports whether a Request changes nothing.
func (c *Call) IsRead() bool { return c.Verb == "get" || c.Verb == "list" || c.Verb == "watch" }

// Mutates reports whether the call changes what its argument Arg refers to.
func (c *Call) Mutates() bool {
	switch c.Role {
	case Request:
		// A patch helper sends copies, so the server's answer does not reach the object.
		return c.Style == RuntimeClient && !c.Helper && c.Verb != "delete" && c.Verb != "deletecollection"
	case CreateOrUpdate, Setter, SetEntry, ChangeFinalizer, SetOwner, DeepCopyInto, SetCondition, MutateArg:
		return true
	}
	return false
}
