package model

import (
	"slices"

	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
)

// isCustomResource tells a kind from those of aggregated API servers, whose status writes may keep metadata.
func (m *Model) isCustomResource(kind Kind) bool {
	decl := m.Decl(kind.Type)
	return decl != nil && len(decl.Markers) > 0
}

// HasStatusSubresource reports whether a kind certainly has a status subresource: it is built in
// and has one, its type is marked so, or the root package writes to it.
func (m *Model) HasStatusSubresource(kind Kind) bool {
	if kind.IsBuiltIn() {
		return library.HasStatusSubresource(kind.Group, kind.Name)
	}
	if decl := m.Decl(kind.Type); decl != nil && slices.Contains(decl.Markers, "subresource:status") {
		return true
	}
	for at := range Sites(m.Local(program.Writes), library.Request) {
		if at.Library().Status && m.Subresource(at) == "status" {
			if written, ok := m.RequestKinds(at).One(); ok && written == kind {
				return true
			}
		}
	}
	return false
}

// NameOf names for a message the kind of an object, which may not be known.
func NameOf(kinds Kinds) string {
	if kind, ok := kinds.One(); ok {
		return kind.Name
	}
	return "object"
}
