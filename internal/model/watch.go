package model

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// WatchRole is how a watch is declared.
type WatchRole string

// The roles.
const (
	For     WatchRole = "for"
	Owns    WatchRole = "owns"
	Watches WatchRole = "watches"
	// Channel is a source that the program itself feeds. It has no kinds.
	Channel WatchRole = "channel"
)

// Watch is one source of events.
type Watch struct {
	At    flow.Ref
	Role  WatchRole
	Kinds Kinds
	// Object is the example of what is watched, and Handler the event handler. Either may be zero.
	Object, Handler flow.Value
	// Predicates must all pass an event. Each may stand for several, as the elements of a slice do.
	Predicates []flow.Value
	// Primary is set when an event enqueues its own object.
	Primary bool
	// EveryOwner is set for Owns with MatchEveryOwner.
	EveryOwner bool

	takesFilters bool
}

// watchesAt describes the watches that a For, Owns, Watches or Watch call adds.
func (m *Model) watchesAt(at flow.Ref) []*Watch {
	call, args := at.Library(), at.Args()
	base := Watch{At: at, Role: Watches, takesFilters: call.Role != library.Watch}
	switch {
	case call.Role == library.For:
		base.Role = For
	case call.Role == library.Owns:
		base.Role = Owns
	case len(args) > 3:
		base.Handler = args[2].Whole()
	}
	onlyMetadata := call.Text == "metadata"
	if call.Role == library.Watch && len(args) > 3 {
		base.Predicates = []flow.Value{args[3].Select(flow.Elem)}
	} else if len(args) > 2 {
		onlyMetadata = m.watchOptions(&base, at.Arg(-1)) || onlyMetadata
	}
	// WatchesRawSource lost the builder's filters when it lost its handler argument.
	base.takesFilters = base.takesFilters && len(args) > 2
	var watches []*Watch
	if subject := at.Subject(); subject.Instr().Type.Is(summary.Object) {
		base.Object, base.Kinds = subject.Whole(), m.KindsOf(subject.Whole())
		watches = []*Watch{&base}
	} else {
		watches = m.sources(base, subject.Whole())
	}
	for _, w := range watches {
		if onlyMetadata {
			w.Kinds = w.Kinds.inForm(Metadata)
		}
		handlers := m.Concrete(w.Handler)
		w.Primary = w.Role == For || w.Role != Channel && len(handlers) > 0 && !slices.ContainsFunc(handlers, func(h flow.Origin) bool {
			return !library.IsSelfHandler(h.Type())
		})
	}
	return watches
}

func (m *Model) watchOptions(w *Watch, options flow.Ref) (onlyMetadata bool) {
	for _, option := range m.Origins(options.Select(flow.Elem)) {
		switch name := option.Instr().Name; {
		case option.Role() == library.WithPredicates:
			w.Predicates = append(w.Predicates, option.Arg(0).Select(flow.Elem))
		case name == library.OnlyMetadata:
			onlyMetadata = true
		case name == library.MatchEveryOwner:
			w.EveryOwner = true
		default:
			w.Predicates = append(w.Predicates, option.Value) // it may be one, and is not understood
		}
	}
	return onlyMetadata
}

// sources gives a watch for each source that a value may be.
func (m *Model) sources(base Watch, source flow.Value) (watches []*Watch) {
	for _, origin := range m.Origins(source) {
		w := base
		switch named := origin.Type().Named; {
		case origin.Role() == library.KindSource:
			w.Object = origin.Subject().Whole()
			if args := origin.Args(); len(args) > 3 {
				w.Handler, w.Predicates = args[2].Whole(), append(slices.Clone(w.Predicates), args[3].Select(flow.Elem))
			}
		case named == library.SourceKind:
			w.Object = origin.Select(flow.Field("Type"))
		case origin.Role() == library.ChannelSource, named == library.SourceChannel:
			w.Role = Channel
		}
		if w.Role != Channel {
			w.Kinds = Kinds{Open: true}
		}
		if w.Object.Valid() {
			w.Kinds = m.KindsOf(w.Object)
		}
		watches = append(watches, &w)
	}
	return watches
}
