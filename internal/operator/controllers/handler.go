package controllers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// DeleteHandler is a function that an informer may call with a tombstone.
type DeleteHandler struct {
	// At hands it to the informer, and Object is its parameter.
	At, Object flow.Ref
	// Filters decide whether a tombstone reaches it.
	Filters []flow.Callees
}

// DeleteHandlers lists the delete callbacks and filters of client-go informers.
func (m *Model) DeleteHandlers() (handlers []DeleteHandler) {
	add := func(at flow.Ref, callees flow.Callees, filters []flow.Callees) {
		for _, frame := range callees.Frames {
			handlers = append(handlers, DeleteHandler{at, frame.At(frame.Func.Params - 1), filters})
		}
	}
	for _, field := range append([]summary.Field{library.InformerFilter}, library.DeleteCallbacks...) {
		for at, function := range m.FieldValues(field) {
			var filters []flow.Callees
			if field != library.InformerFilter {
				filters = m.filtersBefore(at)
			}
			add(at, m.Callbacks(at, function, flow.Handed), filters)
		}
	}
	for _, f := range m.Program.Root.Funcs {
		for _, index := range f.Notable {
			if in := &f.Instrs[index]; in.Op == summary.Box && library.TakesTombstones(in.Type) {
				at := m.Root(f).At(index)
				add(at, m.Methods(at, flow.Origin{Value: at.Arg(0).Whole()}, "OnDelete"), m.filtersBefore(at.Arg(0)))
			}
		}
	}
	return handlers
}

// filtersBefore lists the filters that may be given the handler which an instruction makes or fills.
func (m *Model) filtersBefore(handler flow.Ref) (filters []flow.Callees) {
	if handler.Instr().Op == summary.Store {
		handler = handler.Frame.At(handler.Frame.Func.Base(handler.Instr().Args[0]))
	}
	isHandler := func(at flow.Ref) bool { return at.Site() == handler.Site() }
	for at, filtered := range m.FieldValues(library.FilteredHandler) {
		if !slices.ContainsFunc(m.AllOrigins(filtered), func(origin flow.Origin) bool {
			return isHandler(origin.Ref) || slices.ContainsFunc(slices.Collect(origin.Route()), isHandler)
		}) {
			continue
		}
		filter := flow.Callees{Open: true}
		if at.Instr().Op == summary.Composite {
			filter = m.Callbacks(at, at.Select(flow.Field(library.InformerFilter.Name)), flow.Handed)
		}
		filters = append(filters, filter)
	}
	return filters
}

// EventTypes are the events that a watch on a kind delivers.
var EventTypes = []string{"Create", "Update", "Delete"}

// HandlerFunctions lists the first-party functions that turn a watch's events into requests.
func (m *Model) HandlerFunctions(w *Watch) (frames []*flow.Frame) {
	for _, handler := range m.Concrete(w.Handler) {
		if handler.Role() == library.MapHandler {
			frames = append(frames, m.Callbacks(w.At, handler.Arg(0).Whole(), flow.Handed).Frames...)
		} else if !handler.IsConcrete() {
			continue
		}
		for _, event := range EventTypes {
			if library.IsHandlerFuncs(handler.Type()) {
				frames = append(frames, m.Callbacks(w.At, handler.Select(flow.Field(event+"Func")), flow.Handed).Frames...)
			} else if handler.IsConcrete() {
				frames = append(frames, m.Methods(w.At, handler, event).Frames...)
			}
		}
	}
	return frames
}

// EventParameter returns the parameter through which a predicate or handler gets its event or object.
func EventParameter(callback *flow.Frame) (flow.Ref, bool) {
	for i := callback.Func.Params - 1; i >= 0; i-- {
		parameter := callback.At(i)
		isEvent := parameter.Type().Is(summary.Object) || library.EventOf(parameter.Type()) != ""
		if isEvent && !callback.Args[i].Valid() {
			return parameter, true
		}
	}
	return flow.Ref{}, false
}

// ObjectHandlers lists the functions to which an instruction has a cache's objects delivered.
func (m *Model) ObjectHandlers(at flow.Ref) (frames []*flow.Frame) {
	in := at.Instr()
	var functions []flow.Ref
	switch role := at.Role(); {
	case role == library.MapHandler, role == library.PredicateFunc, role == library.IndexField:
		functions = []flow.Ref{at.Arg(-1)}
	case in.Op == summary.Composite && in.Owner == library.InformerFuncs:
		for i, field := range in.Fields {
			if field != "DeleteFunc" {
				functions = append(functions, at.Arg(i))
			}
		}
	case in.Op == summary.Store && at.Arg(0).Instr().Owner == library.InformerFuncs:
		if at.Arg(0).Instr().Name != "DeleteFunc" {
			functions = []flow.Ref{at.Arg(1)}
		}
	case in.Op == summary.Box && library.TakesTombstones(in.Type):
		for _, name := range []string{"OnAdd", "OnUpdate"} {
			frames = append(frames, m.Methods(at, flow.Origin{Value: at.Arg(0).Whole()}, name).Frames...)
		}
	}
	for _, function := range functions {
		frames = append(frames, m.Callbacks(at, function.Whole(), flow.Handed).Frames...)
	}
	return frames
}
