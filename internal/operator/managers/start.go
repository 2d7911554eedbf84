package managers

import (
	"slices"

	"github.com/opvet/opvet/internal/engine/flow"
	"github.com/opvet/opvet/internal/knowledge/library"
	"github.com/opvet/opvet/internal/operator/code"
	"github.com/opvet/opvet/internal/summary"
)

// StartAfter returns the call that starts the manager, if the instruction is certainly over by then
// and nothing else may have started the cache.
func (m *Model) StartAfter(at flow.Ref, manager *Manager) (start flow.Ref) {
	for _, call := range m.managerStarts() {
		if !m.mayStart(call, manager) || code.RootOf(call.Frame) != code.RootOf(at.Frame) {
			continue
		}
		mine, theirs := code.Parting(at, call)
		isWaitedFor := mine.Valid() && at.Frame.Blocks(mine.Frame) && mine.Instr().Mode == summary.Now
		switch {
		case mine.Frame != theirs.Frame:
			return flow.Ref{} // two callbacks, in an order that is not known
		case mine.Frame.Func.Precedes(theirs.Index, mine.Index):
			return flow.Ref{}
		case mine.Frame.Func.Precedes(mine.Index, theirs.Index) && isWaitedFor:
			start = call
		}
	}
	return start
}

// mayStart reports whether the Start of a manager or a cache may start this manager's cache.
func (m *Model) mayStart(call flow.Ref, manager *Manager) bool {
	if isOfManager := call.Library().Text == ""; isOfManager {
		return slices.Contains(m.PossibleManagers(call.Arg(0)), manager)
	}
	// extra, err := cache.New(config, options); go extra.Start(ctx)
	isSeparate := func(cache flow.Origin) bool { return cache.Role() == library.NewCache }
	return len(m.OriginsOfAll(manager.Setting("NewCache", nil))) > 0 || !code.Every(m.Origins(call.Arg(0).Whole()), isSeparate)
}

func (m *Model) managerStarts() []flow.Ref {
	type key struct{}
	return code.Memo(m.Code, key{}, func() (calls []flow.Ref) {
		for call := range code.Sites(m.FromMain(), library.StartManager) {
			// The Start of the project's own cache is for the manager to call.
			if !code.IsHandedAs(call, library.IsCache) {
				calls = append(calls, call)
			}
		}
		return calls
	})
}
