// Package opmap is the picture of an operator that `opvet map` prints.
package opmap

import "github.com/opvet/opvet/internal/summary"

// Unit is what opvet understood of one package: a whole binary if it is a main package, otherwise
// the controllers that it sets up.
type Unit struct {
	Package     string
	Binary      bool
	Controllers []Controller
	// Entries and Informers are known of a binary only.
	Entries   []Entry
	Informers []Informer
	// Unlinked are types that implement reconcile.Reconciler but belong to no controller found.
	Unlinked   []Reconciler
	Unresolved []Unresolved
}

// Reconciler is a first-party type, or function, that reconciles.
type Reconciler struct {
	Name string // "import/path.Type"
	Pos  summary.Pos
}

// Controller is a reconciler with the watches that feed it.
type Controller struct {
	// Reconcilers has the outermost first; the rest are the ones that it wraps.
	Reconcilers []Reconciler
	SetUp       summary.Pos
	Watches     []Watch
	Timers      []Requeue
	Reads       []Access
	Writes      []Access
	Requeues    []Requeue
	Unresolved  []Unresolved
}

// Entry is code outside the controllers that makes requests.
type Entry struct {
	Role          string // "webhook", "runnable", "HTTP handler", "event handler", "start-up" or "function"
	Name          string // "import/path.Type.Method"
	Pos           summary.Pos
	Reads, Writes []Access
}

// Informer is a copy of all of a kind's objects, within its scope and selectors, that a binary keeps.
type Informer struct {
	Kind, Form string
	Scope      string // such as "all namespaces"
	Selector   string // empty for none
	Cause      string // "watch", "read", "index" or "lister"
	Pos        summary.Pos
}

// Watch is one source of events.
type Watch struct {
	Role      string // "for", "owns", "watches" or "channel"
	Kind      string // "Deployment.apps", "Secret"; empty if unknown or a channel
	Form      string // "typed", "metadata" or "unstructured"
	Predicate string // such as "Or(GenerationChanged, isReady)"; empty for none
	// Primary is set if an event enqueues its own object.
	Primary bool
	// IgnoresStatus is set if a change of nothing but the status certainly starts no run.
	IgnoresStatus bool
	Pos           summary.Pos
}

// Access is all of a controller's reads, or writes, of one kind through one sort of client.
type Access struct {
	Kind, Form string
	Verbs      []string
	Client     string // "cached", "live" or "unknown"; empty for writes
	Watched    bool
	Pos        summary.Pos // the first of them
}

// Requeue is one place that asks for another reconcile, or a timer.
type Requeue struct {
	How string // such as "after 30s", "after a computed delay" or "rate-limited"
	Pos summary.Pos
}

// Unresolved is a blind spot: checks stay quiet about whatever depends on it.
type Unresolved struct {
	What string
	Pos  summary.Pos
}
