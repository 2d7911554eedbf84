// Package filters asks what the predicates and handlers of a watch do with an event.
package filters

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/eval"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
	"github.com/opvet/opvet/internal/question/progress"
)

// Questions are this package's questions about one operator.
type Questions struct {
	*code.Code
	*operator.Operator
}

// About returns the questions about an operator.
func About(o *operator.Operator) *Questions { return &Questions{o.Code, o} }

// Event is something that happens to an object.
type Event struct {
	// Type is "Create", "Update", "Delete" or "Generic".
	Type string
	Kind kinds.Kind
	// Old and New are the object's contents. Only an update has Old.
	Old, New *eval.Val
}

// AnyEvent returns an event about whose objects nothing is known.
func (m *Questions) AnyEvent(eventType string, kind kinds.Kind) Event {
	return Event{eventType, kind, m.Machine.Symbol("old content", 0), m.Machine.Symbol("new content", 0)}
}

// Update returns an update of the given parts, with the resourceVersion and the generation that the server
// gives it. A part is a field of the object, such as "Status", or of its metadata, such as "Labels".
func (m *Questions) Update(kind kinds.Kind, changed ...string) Event {
	machine := m.Machine
	event := Event{Type: "Update", Kind: kind, Old: progress.About(m.Operator).Content("object", progress.Object{})}
	event.New = event.Old
	for _, part := range changed {
		value := machine.Symbol("new "+part, 0)
		if library.IsMetadataField(part) {
			value = machine.Pointer("new "+part, 0)
		}
		event.New = machine.Set(event.New, value, progress.PathOf(part)...)
	}
	event = m.counting(event, "ResourceVersion", 1, 2)
	switch {
	case kind.HasNoGeneration():
		return m.counting(event, "Generation", 0, 0)
	case slices.ContainsFunc(changed, func(part string) bool { return m.raisesGeneration(kind, part) }):
		return m.WithNewGeneration(event)
	}
	return m.counting(event, "Generation", 1, 1)
}

func (m *Questions) raisesGeneration(kind kinds.Kind, part string) bool {
	switch {
	case part == library.StatusField:
		return !kind.IsBuiltIn() && m.Requests.LacksStatusSubresource(kind)
	case part == "DeletionTimestamp", !library.IsMetadataField(part):
		return true
	}
	return kind.GenerationRisesWith(part)
}

// ContentUpdate returns an update of everything but the metadata.
func (m *Questions) ContentUpdate(kind kinds.Kind) Event {
	machine, event := m.Machine, m.Update(kind, library.SpecField)
	metadata := machine.Select(event.New, code.MetadataField)
	event.New = machine.Set(machine.Symbol("new content", 0), metadata, code.MetadataField)
	return event
}

// WithNewGeneration returns the update as it would be if it raised the generation.
func (m *Questions) WithNewGeneration(event Event) Event {
	return m.counting(event, "Generation", 1, 2)
}

func (m *Questions) counting(event Event, field string, before, after int64) Event {
	event.Old = m.Machine.Set(event.Old, m.Machine.Number(before), progress.PathOf(field)...)
	event.New = m.Machine.Set(event.New, m.Machine.Number(after), progress.PathOf(field)...)
	return event
}
