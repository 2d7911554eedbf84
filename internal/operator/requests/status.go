package requests

import (
	"github.com/opvet/opvet/internal/frontend/program"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/operator/kinds"
)

// HasStatusSubresource reports whether a kind certainly has a status subresource: its definition says
// so, or the root package writes to it.
func (m *Model) HasStatusSubresource(kind kinds.Kind) bool {
	has, known := m.Kinds.HasSubresource(kind, "status")
	if definition, _ := m.Kinds.Definition(kind); has || known && (kind.IsBuiltIn() || definition.FromCRD) {
		return has
	}
	return m.statusWritten()[kind]
}

// LacksStatusSubresource reports whether a kind certainly has none, so that its status is a field like any other.
func (m *Model) LacksStatusSubresource(kind kinds.Kind) bool {
	_, known := m.Kinds.HasSubresource(kind, "status")
	return known && !m.HasStatusSubresource(kind)
}

func (m *Model) statusWritten() map[kinds.Kind]bool {
	type key struct{}
	return code.Memo(m.Code, key{}, func() map[kinds.Kind]bool {
		written := map[kinds.Kind]bool{}
		for at := range code.Sites(m.Local(program.Writes), library.Request) {
			if at.Library().Status && m.Subresource(at) == "status" {
				if kind, ok := m.KindsOf(at).One(); ok {
					written[kind] = true
				}
			}
		}
		return written
	})
}
