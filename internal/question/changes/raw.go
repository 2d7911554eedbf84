package changes

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/kubernetes"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/summary"
)

// StatusPatches lists the hand-written patches of the root package's functions that set a status, and go to the
// object itself.
func (m *Questions) StatusPatches() []StatusSent {
	return m.statusesSent(func(patch flow.Ref) (set flow.Ref, hasMore bool) {
		if m.followsStatusWrite(patch) {
			return set, false
		}
		for _, body := range m.Requests.RawBodies(patch) {
			if at, more := m.statusInBody(body); at.Valid() {
				return at, more
			}
		}
		return set, false
	})
}

// followsStatusWrite reports whether a patch comes after a write to the status of its kind in the same function,
// as a fallback for a CRD without the subresource does.
func (m *Questions) followsStatusWrite(patch flow.Ref) bool {
	function := patch.Frame.Func
	return slices.ContainsFunc(function.Notable, func(index int) bool {
		write := patch.Frame.At(index)
		isEarlier := write != patch && write.Role() == library.Request && function.Precedes(index, patch.Index)
		return isEarlier && m.Requests.Subresource(write) == kubernetes.StatusKey &&
			slices.ContainsFunc(m.Requests.KindsOf(write).List, m.Requests.KindsOf(patch).Has)
	})
}

// statusInBody returns the constant that puts a status at the top of a patch's text.
func (m *Questions) statusInBody(body flow.Value) (set flow.Ref, hasMore bool) {
	for _, origin := range m.Origins(body) {
		switch in := origin.Instr(); {
		case in.Op == summary.Const:
			if fields := kubernetes.FieldsPatched(in.Name); slices.Contains(fields, kubernetes.StatusKey) {
				return origin.Ref, len(fields) > 1
			}
		case origin.Role() == library.Format && len(in.Args) > 1: // fmt.Sprintf(`{"status":{"phase":%q}}`, phase)
			set, hasMore = m.statusInBody(origin.Arg(0).Whole())
		case in.Op == summary.Call && library.Has(in.Name, library.Marshals): // json.Marshal(map[string]any{"status": ...})
			set, hasMore = m.statusKeyOf(origin.Arg(0))
		}
		if set.Valid() {
			break
		}
	}
	return set, hasMore
}

func (m *Questions) statusKeyOf(document flow.Ref) (set flow.Ref, hasMore bool) {
	for _, key := range m.Origins(document.Select(flow.Key)) {
		if key.Op() == summary.Const && key.Instr().Name == kubernetes.StatusKey {
			set = key.Ref
		} else {
			hasMore = true
		}
	}
	return set, hasMore
}
