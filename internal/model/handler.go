package model

import (
	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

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
		if parameter := callback.At(i); !callback.Args[i].Valid() && (parameter.Type().Is(summary.Object) || library.EventOf(parameter.Type()) != "") {
			return parameter, true
		}
	}
	return flow.Ref{}, false
}

// GoType returns the Type.Named of the kind's objects in its form.
func (k Kind) GoType() string {
	switch k.Form {
	case Metadata:
		return library.Metadata
	case Unstructured:
		return library.Unstructured
	}
	return k.Type
}
