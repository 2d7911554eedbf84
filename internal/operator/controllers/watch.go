package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/operator/managers"
	"github.com/opvet/opvet/internal/summary"
)

// FollowsControllerOnly reports whether a watch enqueues nothing but an object's controller.
func (m *Model) FollowsControllerOnly(w *Watch) bool {
	if w.Role == Owns {
		// An option that is not understood may be MatchEveryOwner.
		options := m.Origins(w.call.Arg(-1).Select(flow.Elem))
		return !w.EveryOwner && !slices.ContainsFunc(options, func(option flow.Origin) bool {
			return option.Role() != library.WithPredicates && !library.Has(option.Instr().Name, library.WatchOption)
		})
	}
	return code.Every(m.Origins(w.Handler), func(handler flow.Origin) bool {
		if handler.Op() == summary.Call && library.IsOwnerHandler(handler.Instr().Name) {
			return code.Every(m.Origins(handler.Arg(-1).Select(flow.Elem)), func(option flow.Origin) bool {
				return option.Instr().Name == library.OnlyControllerOwner
			})
		}
		flags := m.AllOrigins(handler.Select(flow.Field("IsController")))
		return library.IsOwnerHandler(handler.Type().Named) &&
			code.Every(flags, func(flag flow.Origin) bool { return flag.Op() == summary.Const })
	})
}

// WatchManager returns the manager whose cache certainly serves a watch, or nil.
func (m *Model) WatchManager(c *Controller, w *Watch) *managers.Manager {
	if !w.Object.Valid() {
		return nil
	}
	for _, index := range w.Object.Frame.Func.Uses(w.Object.Index) {
		if source := w.Object.Frame.At(index); source.Role() == library.KindSource {
			return m.Managers.OfClients(m.Origins(source.Arg(1 - source.Library().Arg).Whole()))
		}
	}
	at := slices.IndexFunc(c.Made.Args(), func(arg flow.Ref) bool { return library.IsManager(arg.Instr().Type) })
	if at < 0 {
		return nil
	}
	if managers, all := m.Managers.ManagersOf(c.Made.Arg(at)); all && len(managers) == 1 {
		return managers[0]
	}
	return nil
}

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
	// At declares it. If a dependency does so, it is the project's call that leads there.
	At    flow.Ref
	Role  WatchRole
	Kinds kinds.Set
	// Object is the example of what is watched, and Handler the event handler. Either may be zero.
	Object, Handler flow.Value
	// Predicates must all pass an event. Each may stand for several, as the elements of a slice do.
	Predicates []flow.Value
	// Primary is set when an event enqueues its own object.
	Primary bool
	// EveryOwner is set for Owns with MatchEveryOwner.
	EveryOwner bool
	// Once is set for a Channel that is filled before the controller starts, and never again.
	Once bool

	// FromInformer is set for a handler that is added to an informer. It has InformerHandlers, which
	// decide what is enqueued, in place of Predicates.
	FromInformer bool

	call         flow.Ref
	takesFilters bool
	handlers     map[string]flow.Callees
	resync       Timer
}

// watchesAt describes the watches that a For, Owns, Watches or Watch call adds.
func (m *Model) watchesAt(at flow.Ref) []*Watch {
	call, args := at.Library(), at.Args()
	if call.Text == library.Informers {
		return m.informerWatches(at)
	}
	base := Watch{At: inProject(at), call: at, Role: Watches, takesFilters: call.Role != library.Watch}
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
		base.Object, base.Kinds = subject.Whole(), m.Kinds.Of(subject.Whole())
		watches = []*Watch{&base}
	} else {
		watches = m.sources(base, subject.Whole())
	}
	for _, w := range watches {
		if onlyMetadata {
			w.Kinds = w.Kinds.InForm(kinds.Metadata)
		}
		w.Primary = w.Role == For || w.Role != Channel && code.Every(m.Concrete(w.Handler), enqueuesOwnObject)
	}
	return watches
}

func enqueuesOwnObject(handler flow.Origin) bool {
	return library.IsSelfHandler(handler.Type()) || library.Has(handler.Instr().Name, library.SelfHandler)
}

func (m *Model) watchOptions(w *Watch, options flow.Ref) (onlyMetadata bool) {
	for _, option := range m.Origins(options.Select(flow.Elem)) {
		switch name := option.Instr().Name; {
		case option.Role() == library.WithPredicates:
			w.Predicates = append(w.Predicates, option.Arg(0).Select(flow.Elem))
		case library.Has(name, library.WatchOption):
			onlyMetadata = onlyMetadata || library.Detail(name, library.WatchOption) == "metadata"
			w.EveryOwner = w.EveryOwner || library.Detail(name, library.WatchOption) == "every-owner"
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
			w.Role, w.Once = Channel, origin.Instr().IsCall() && isFilledOnce(origin.Arg(0))
		case m.startsTimer(base.At, origin):
			w.Role = Channel
		}
		if w.Role != Channel {
			w.Kinds = kinds.Set{Open: true}
		}
		if w.Object.Valid() {
			w.Kinds = m.Kinds.Of(w.Object)
		} else if library.Has(origin.Type().Named, library.InformerSource) {
			w.Kinds = m.Kinds.OfInformer(origin.Select(flow.Field("Informer")))
			if !w.Handler.Valid() {
				w.Handler = origin.Select(flow.Field("Handler"))
				w.Predicates = append(slices.Clone(w.Predicates), origin.Select(flow.Field("Predicates"), flow.Elem))
			}
		}
		watches = append(watches, &w)
	}
	return watches
}

// startsTimer reports whether a source is of a type of the project's, and works by the clock once it is started.
func (m *Model) startsTimer(watch flow.Ref, source flow.Origin) bool {
	if !source.IsConcrete() || !m.InProject(source.Type().Named) {
		return false
	}
	return slices.ContainsFunc(m.Methods(watch, source, "Start").Frames, func(start *flow.Frame) bool {
		return m.OnTimers()[start.Func]
	})
}

// isFilledOnce reports whether a channel is made where it is watched, and only that function sends on it.
func isFilledOnce(channel flow.Ref) bool {
	for channel.Instr().Op == summary.Convert { // to a channel that only receives
		channel = channel.Arg(0)
	}
	others := slices.DeleteFunc(code.Users(channel), func(use flow.Ref) bool {
		return use.Instr().Op == summary.Send && len(use.Loops()) == 0
	})
	return channel.Instr().Op == summary.Make && len(others) == 1 && len(code.Users(channel)) > 1
}
